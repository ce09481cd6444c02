package install

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/report"
)

const module = "example.com/acme/shop"

// codeOf stands for the analysis of main packages that talk to a server, given by their directories.
func codeOf(root string, dirs ...string) Code {
	result := &driver.Result{Sources: map[string]driver.Source{}}
	for _, dir := range dirs {
		pkg, at := path.Join(module, dir), filepath.Join(root, dir)
		result.Packages, result.Sources[pkg] = append(result.Packages, pkg), driver.Source{Dir: at, Module: module, Files: []string{"main.go"}}
		result.Binaries = append(result.Binaries, &inventory.Binary{Package: pkg, Main: report.Position{File: filepath.Join(at, "main.go")}, Calls: 1})
	}
	return Code{Result: result, Root: root, Whole: true, Rules: []string{InstallBroken, UnknownFlag}}
}

func foundAndRendered(t *testing.T, dir string) []*Install {
	installs := Discover(dir)
	NewRenderer(t.Context(), dir, "").Render(installs)
	return installs
}

func checked(t *testing.T, dir string, binaries []string) ([]Status, []driver.Finding) {
	t.Helper()
	code := codeOf(dir, binaries...)
	statuses, err := Check(code, foundAndRendered(t, dir))
	if err != nil {
		t.Fatal(err)
	}
	return statuses, code.Findings
}

func archive(t *testing.T, contents files) string {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	entries := tar.NewWriter(zipped)
	for name, text := range contents {
		err := entries.WriteHeader(&tar.Header{Name: name, Size: int64(len(text)), Mode: 0o644})
		if _, failure := entries.Write([]byte(text)); cmp.Or(err, failure) != nil {
			t.Fatal(err, failure)
		}
	}
	if err := cmp.Or(entries.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// grantOf is a Role that lets an account get a resource, with its binding. Both have the metadata that is given.
func grantOf(resource, account, metadata string) string {
	return strings.NewReplacer("RESOURCE", resource, "ACCOUNT", account, "METADATA", metadata).Replace(`
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: RESOURCE, METADATA}
rules: [{apiGroups: [""], resources: [RESOURCE], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: RESOURCE, METADATA}
roleRef: {kind: Role, name: RESOURCE}
subjects: [{kind: ServiceAccount, name: ACCOUNT}]
`)
}

func readable(rights manifest.Rights) (resources []string) {
	for _, resource := range []string{"configmaps", "pods", "secrets", "services"} {
		if rights.Allows(manifest.Access{Verb: "get", Resource: resource, Namespace: "default"}) {
			resources = append(resources, resource)
		}
	}
	return resources
}

func chartWith(template string, more files) files {
	contents := files{"it/Chart.yaml": chartYAML, "it/templates/a.yaml": workload, "it/templates/b.yaml": template}
	for name, text := range more {
		contents[name] = text
	}
	return contents
}

func kustomizationWith(text string, more files) files {
	contents := files{"it/kustomization.yaml": text, "it/a.yaml": workload}
	for name, text := range more {
		contents[name] = text
	}
	return contents
}

func TestBrokenOrUnchecked(t *testing.T) {
	for name, test := range map[string]struct {
		files
		cause string
		// brokenIn is the file of the finding. Without one, cure is part of the advice.
		brokenIn, cure string
	}{
		"lost brace":     {files: chartWith("a: b\nc: {{ .Values.c }", nil), cause: "parse error", brokenIn: "it/templates/b.yaml"},
		"bad YAML":       {files: chartWith("a: b: c", nil), cause: "YAML parse error", brokenIn: "it/templates/b.yaml"},
		"absent mapping": {files: chartWith("a: {{ .Values.b.c }}", nil), cause: "nil pointer", brokenIn: "it/templates/b.yaml"},
		"absent include": {files: chartWith(`{{ include "b" . }}`, nil), cause: `no template "b"`, brokenIn: "it/templates/b.yaml"},
		"bad values":     {files: chartWith("", files{"it/values.yaml": "a: [\n"}), cause: "values.yaml: line", brokenIn: "it/values.yaml"},
		"required":       {files: chartWith(`{{ required "name a region" .Values.b }}`, nil), cause: "name a region", cure: `"set"`},
		"left blank":     {files: chartWith("a: b:{{ .Values.tag }}", files{"it/values.yaml": `tag: ""`}), cause: "YAML parse error", cure: `"set"`},
		"turned off": {
			files: files{"it/Chart.yaml": chartYAML, "it/templates/a.yaml": "{{ if .Values.on }}\n" + workload + "{{ end }}"}, cause: "no workload", cure: `"set"`,
		},
		"library to download": {
			files: chartWith(`{{ include "b" . }}`, files{"it/Chart.yaml": chartYAML + "dependencies: [{name: lib}]"}), cause: "no template", cure: "dependency lib",
		},
		"subchart to download": {
			files: chartWith("", files{"it/Chart.yaml": chartYAML + "dependencies: [{name: db}]"}), cause: "without db", cure: "helm dependency build",
		},
		"bad kustomization":   {files: kustomizationWith("resources: [a.yaml", nil), cause: "kustomization.yaml: line", brokenIn: "it/kustomization.yaml"},
		"empty kustomization": {files: kustomizationWith("", nil), cause: "is empty", brokenIn: "it/kustomization.yaml"},
		"chart with no name":  {files: chartWith("", files{"it/Chart.yaml": "apiVersion: v2"}), cause: "name is required", brokenIn: "it/Chart.yaml"},
		"misspelt key":        {files: kustomizationWith("resuorces: [a.yaml]", nil), cause: `"resuorces"`, brokenIn: "it/kustomization.yaml"},
		"renamed file":        {files: kustomizationWith("resources: [a.yaml, b.yaml]", nil), cause: "takes in b.yaml", brokenIn: "it/kustomization.yaml"},
		"bad resource":        {files: kustomizationWith("resources: [a.yaml, b.yaml]", files{"it/b.yaml": "a: [\n"}), cause: "it/b.yaml", brokenIn: "it/b.yaml"},
		"object twice":        {files: kustomizationWith("resources: [a.yaml, b.yaml]", files{"it/b.yaml": workload}), cause: "already registered", brokenIn: "it/b.yaml"},
		"generated file":      {files: kustomizationWith("resources: [a.yaml, b.yaml]", files{".gitignore": "b.yaml\n"}), cause: "b.yaml", cure: "generate"},
		"user's secret":       {files: kustomizationWith("{resources: [a.yaml], secretGenerator: [{envs: [.env]}]}", nil), cause: ".env", cure: "create it"},
		"newer key":           {files: kustomizationWith("{resources: [a.yaml], novelty: 1}", nil), cause: "does not know", cure: "-manifests -"},
		"bad plain YAML":      {files: files{"it.yaml": whole + "a: [\n"}, cause: "it.yaml: line", brokenIn: "it.yaml"},
		"plain template":      {files: files{"it.yaml": whole + "a: [${B}\n"}, cause: "it.yaml: line", cure: "template"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := tempTree(t, test.files)
			statuses, findings := checked(t, dir, []string{"."})
			if len(statuses) != 1 || len(statuses[0].Unchecked) == 0 {
				t.Fatalf("got %+v", statuses)
			}
			u, brokenIn := statuses[0].Unchecked[0], ""
			for _, f := range findings {
				brokenIn += strings.TrimPrefix(f.File, dir+"/")
			}
			if !strings.Contains(u.Cause, test.cause) || !strings.Contains(u.Cure, test.cure) || brokenIn != test.brokenIn {
				t.Errorf("got %+v, and findings in %q", u, brokenIn)
			}
			if strings.Contains(u.Cause, dir) || strings.Contains(u.Cause, "kubevet-") {
				t.Errorf("%q has a path that differs from one run to the next", u.Cause)
			}
		})
	}
}

func TestMisspeltRoles(t *testing.T) {
	for reference, isFault := range map[string]bool{
		"kind: Role, name: secrets": false, "kind: Role, name: secerts": true, "kind: Role, name: secret": true, "kind: ClusterRole, name: secrets": true,
		"kind: Role, name: secrets2": false, "kind: ClusterRole, name: view": false, "kind: ClusterRole, name: from-the-platform": false,
	} {
		text := workload + strings.Replace(grantOf("secrets", "default", ""), "kind: Role, name: secrets", reference, 1)
		_, findings := checked(t, tempTree(t, files{"all.yaml": text}), nil)
		if got := len(findings) == 1 && strings.Contains(findings[0].Message, "name Role secrets, which nothing binds"); got != isFault {
			t.Errorf("%s: got %+v", reference, findings)
		}
	}
}

func TestWhichRolesCount(t *testing.T) {
	const image = "image: shop"
	pod := strings.Replace(workload, "image: a", image, 1)
	hook := strings.NewReplacer("apps/", "batch/", "Deployment", "Job", "metadata: {", "metadata: {annotations: {helm.sh/hook: pre-delete}, ").Replace(pod)
	dir := tempTree(t, files{
		"it/Chart.yaml": chartYAML, "it/templates/a.yaml": pod + grantOf("pods", "default", ""),
		"it/templates/b.yaml": hook + grantOf("secrets", "default", "annotations: {helm.sh/hook: pre-delete}"),
		"roles/Chart.yaml":    chartYAML, "roles/templates/a.yaml": grantOf("services", "default", ""),
		"alternative.yaml": pod + grantOf("configmaps", "default", ""),
	})
	installs := foundAndRendered(t, dir)
	got := map[string][]string{}
	for _, r := range newChecker(codeOf(dir, "."), installs).runsIn(installs[0]) {
		got[r.workload.Kind] = readable(r.rights)
	}
	for kind, want := range map[string][]string{"Deployment": {"pods", "services"}, "Job": {"pods", "secrets", "services"}} {
		if !slices.Equal(got[kind], want) {
			t.Errorf("the %s may read %q, want %q", kind, got[kind], want)
		}
	}
}
