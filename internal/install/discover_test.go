package install

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/kubevet/kubevet/internal/manifest"
)

const whole = workload + "---\n" + binding

func discovered(dir string) (paths []string) {
	for _, in := range Discover(dir) {
		path := strings.TrimPrefix(in.Path, dir+"/")
		if in.OnlyRoles {
			path += " (roles)"
		}
		paths = append(paths, path)
	}
	return paths
}

func TestDiscover(t *testing.T) {
	dir := tempTree(t, files{
		"charts/a/Chart.yaml": chartYAML, "charts/a/templates/a.yaml": workload, "charts/a/charts/sub/Chart.yaml": chartYAML,
		"charts/crds/Chart.yaml": chartYAML, "charts/crds/templates/a.yaml": binding,
		"config/manager/kustomization.yaml": "resources: [a.yaml]", "config/manager/a.yaml": whole,
		"config/default/kustomization.yaml": "resources: [../manager]", "config/manifests/kustomization.yaml": "resources: [../default]",
		"config/extra/kustomization.yaml": "{kind: Component, resources: [a.yaml]}", "config/extra/a.yaml": workload,
		"config/unused/kustomization.yaml": "resources: [never-generated.yaml]",
		"dist/install.yaml":                whole, "deploy/a.yaml": workload, "deploy/b.yaml": binding,
		"deploy/v1.2.0/all.yaml": whole, "test/all.yaml": whole,
		"hack/metrics/kustomization.yaml": "resources: [a.yaml]", "hack/metrics/a.yaml": binding,
	})
	if got, want := discovered(dir), []string{"charts/a", "config/default", "deploy", "dist/install.yaml", "charts/crds (roles)"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func asUTF16(text string) string {
	data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text)))
	return string(data)
}

// Each of these is found at the path "it", and renders its one workload from the file that is named.
func TestWhatPeopleShip(t *testing.T) {
	const (
		usesLibrary = `{{ include "pod" . }}`
		library     = `{{ define "pod" }}` + workload + `{{ end }}`
	)
	subchart := strings.Replace(chartYAML, "name: a", "name: b", 1)
	for name, test := range map[string]struct {
		files
		links  files
		source string
	}{
		"Job": {files: files{"it/a.yaml": strings.NewReplacer("apps/", "batch/", "Deployment", "Job").Replace(workload), "it/b.yaml": binding}, source: "it/a.yaml"},
		"umbrella": {
			files:  files{"it/Chart.yaml": chartYAML, "it/charts/b/Chart.yaml": subchart, "it/charts/b/templates/a.yaml": workload},
			source: "it/charts/b/templates/a.yaml",
		},
		"packaged subchart": {
			files:  files{"it/Chart.yaml": chartYAML, "it/charts/b-1.0.0.tgz": archive(t, files{"b/Chart.yaml": subchart, "b/templates/a.yaml": workload})},
			source: "it/charts/b-1.0.0.tgz",
		},
		"library by file://": {files: files{
			"it/Chart.yaml": chartYAML + "dependencies: [{name: b, version: '*', repository: 'file://../lib'}]", "it/templates/a.yaml": usesLibrary,
			"lib/Chart.yaml": subchart + "type: library", "lib/templates/_pod.tpl": library,
		}, source: "it/templates/a.yaml"},
		"requirements.yaml": {files: files{
			"it/Chart.yaml": strings.Replace(chartYAML, "v2", "v1", 1), "it/requirements.yaml": "dependencies: [{name: b, alias: c, repository: 'file://../.b'}]",
			"docs/Chart.yaml": subchart, "docs/templates/a.yaml": workload,
		}, links: files{".b": "docs"}, source: ".b/templates/a.yaml"},
		"later Kubernetes": {files: files{
			"it/Chart.yaml":       chartYAML + "kubeVersion: '>=1.99.0-0'",
			"it/templates/a.yaml": `{{ if semverCompare ">=1.99" .Capabilities.KubeVersion.Version }}` + "\n" + workload + "{{ end }}",
		}, source: "it/templates/a.yaml"},
		"linked chart": {
			files: files{"docs/c/Chart.yaml": chartYAML, "docs/c/templates/a.yaml": workload}, links: files{"it": "docs/c"}, source: "it/templates/a.yaml",
		},
		"linked template": {
			files: files{"it/Chart.yaml": chartYAML, "pod.txt": workload}, links: files{"it/templates/a.yaml": "../../pod.txt"}, source: "it/templates/a.yaml",
		},
		"directory of transformers": {files: files{
			"it/kustomization.yaml": "{resources: [a.yaml], transformers: [t]}", "it/a.yaml": workload, "it/t/kustomization.yaml": "resources: [p.yaml]",
			"it/t/p.yaml": "{apiVersion: builtin, kind: PrefixTransformer, metadata: {name: p}, prefix: p-, fieldSpecs: [{path: metadata/name}]}",
		}, source: "it/a.yaml"},
		"roles in a folder": {files: files{"it/a.yaml": workload, "it/rbac/b.yaml": binding}, source: "it/a.yaml"},
		"UTF-16":            {files: files{"it/a.yaml": asUTF16(workload), "it/b.yaml": asUTF16(binding)}, source: "it/a.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := tempTree(t, test.files)
			for name, target := range test.links {
				link(t, target, filepath.Join(dir, name))
			}
			if got := discovered(dir); !slices.Contains(got, "it") {
				t.Fatalf("found %q", got)
			}
			in := rendered(t, dir, Install{Path: "it"})
			if launches := launchesIn(in); len(launches) != 1 || launches[0].workload.File != filepath.Join(dir, test.source) {
				t.Errorf("got %+v, %v", in.objects, in.Err)
			}
		})
	}
}

func TestAChartMayHaveAnyName(t *testing.T) {
	for _, name := range []string{"embedding-operator", "load-test", "olm-bridge"} {
		dir := tempTree(t, files{name + "/Chart.yaml": chartYAML, name + "/templates/a.yaml": workload})
		if got := discovered(dir); !slices.Equal(got, []string{name}) {
			t.Errorf("found %q, want %s", got, name)
		}
	}
}

func TestWhatIsPastALimitIsUnchecked(t *testing.T) {
	contents := files{"large.yaml": whole}
	for i := range MaxFound {
		contents[fmt.Sprintf("more/%02d.yaml", i)] = whole
	}
	dir := tempTree(t, contents)
	if err := os.Truncate(filepath.Join(dir, "large.yaml"), manifest.MaxSize+1); err != nil {
		t.Fatal(err)
	}
	statuses, _ := checked(t, dir, nil)
	var causes []string
	for _, status := range statuses {
		for _, u := range status.Unchecked {
			if u.Workload == "" {
				causes = append(causes, u.Install+": "+cmp.Or(u.Cause, "no cause"))
			}
		}
	}
	want := []string{"large.yaml: large.yaml: it is larger than 64 MiB", "more/19.yaml: only the first 20 installs are rendered"}
	if !slices.Equal(causes, want) {
		t.Errorf("got %q, want %q", causes, want)
	}
}
