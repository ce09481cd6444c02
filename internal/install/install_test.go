package install

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
)

const (
	workload  = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\nspec: {template: {spec: {containers: [{name: a, image: a}]}}}\n"
	binding   = "apiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\nmetadata: {name: a}\n"
	chartYAML = "apiVersion: v2\nname: a\nversion: 1.0.0\n"
)

func tempTree(t testing.TB, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func rendered(t testing.TB, dir string, in Install) *Install {
	in.Path = filepath.Join(dir, in.Path)
	NewRenderer(t.Context(), dir, "").Render([]*Install{&in})
	return &in
}

func TestDiscover(t *testing.T) {
	dir := tempTree(t, map[string]string{
		"charts/a/Chart.yaml": chartYAML, "charts/a/templates/a.yaml": workload, "charts/a/charts/sub/Chart.yaml": chartYAML,
		"charts/crds/Chart.yaml": chartYAML, "charts/crds/templates/a.yaml": binding,
		"config/manager/kustomization.yaml": "resources: [a.yaml]", "config/manager/a.yaml": workload + "---\n" + binding,
		"config/default/kustomization.yaml": "resources: [../manager]", "config/manifests/kustomization.yaml": "resources: [../default]",
		"config/extra/kustomization.yaml": "{kind: Component, resources: [a.yaml]}", "config/extra/a.yaml": workload,
		"dist/install.yaml": workload + "---\n" + binding, "deploy/a.yaml": workload, "deploy/b.yaml": binding,
		"deploy/v1.2.0/all.yaml": workload + "---\n" + binding, "test/all.yaml": workload + "---\n" + binding,
	})
	var got []string
	for _, in := range Discover(dir) {
		got = append(got, strings.TrimPrefix(in.Path, dir+"/"))
	}
	if want := []string{"charts/a", "config/default", "deploy", "dist/install.yaml"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestChartThatNeedsItsReleaseProcess(t *testing.T) {
	dir := tempTree(t, map[string]string{
		"-a/Chart.template.yaml": "apiVersion: v2\nname: --debug\nversion: VERSION\ndependencies: [{name: b, version: 1.0.0, repository: 'oci://b.invalid'}]\n",
		"-a/templates/a.yaml":    strings.Replace(workload, "image: a", "image: {{ quote .Values.image }}", 1),
	})
	in := rendered(t, dir, Install{Path: "-a", Set: map[string]any{"image": "--a,b=c"}})
	if in.Err != nil || in.objects[0].Pod().Containers[0].Image != "--a,b=c" || in.objects[0].File != filepath.Join(dir, "-a/templates/a.yaml") {
		t.Fatalf("got %+v, %v", in.objects, in.Err)
	}
	if entries, _ := os.ReadDir(in.Path); len(entries) != 2 {
		t.Errorf("the chart's directory now has %v", entries)
	}
}

func TestNothingIsFetchedOrRun(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	const plugin = "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: 'URL/a.yaml'}"
	for name, files := range map[string]map[string]string{
		"resource":      {"kustomization.yaml": "resources: ['URL/a.yaml']"},
		"in a base":     {"kustomization.yaml": "Resources: [b]", "b/kustomization.yaml": "resources: ['URL/a.git//b']"},
		"patch":         {"kustomization.yaml": "patches: [{path: 'URL/a.yaml'}]"},
		"alias":         {"kustomization.yaml": "commonAnnotations: {a: &a 'URL/a.yaml'}\ncrds: [*a]"},
		"generator":     {"kustomization.yaml": "configMapGenerator: [{name: a, files: ['a=URL/a']}]"},
		"plugin":        {"kustomization.yaml": "transformers: [p.yaml]", "p.yaml": plugin},
		"inline plugin": {"kustomization.yaml": "transformers:\n  - |\n    " + plugin + "\n"},
		"helm":          {"kustomization.yaml": "helmCharts: [{name: a, repo: 'URL'}]"},
		"function": {
			"kustomization.yaml": "generators: [p.yaml]",
			"p.yaml":             "{apiVersion: a/v1, kind: A, metadata: {name: a, annotations: {config.kubernetes.io/function: 'exec: {path: /bin/true}'}}}",
		},
	} {
		for file, text := range files {
			files[file] = strings.ReplaceAll(text, "URL", server.URL)
		}
		if in := rendered(t, tempTree(t, files), Install{Named: true}); in.Err == nil || strings.Contains(in.Err.Cause, "PATH") {
			t.Errorf("%s: got %v, want a refusal", name, in.Err)
		}
	}
	schema := tempTree(t, map[string]string{"Chart.yaml": chartYAML, "templates/a.yaml": workload, "values.schema.json": `{"$ref": "` + server.URL + `/a.json"}`})
	if in := rendered(t, schema, Install{}); in.Err != nil || requests.Load() > 0 {
		t.Errorf("%d requests were made; the chart gave %v", requests.Load(), in.Err)
	}
}

// Each install takes in the directory "common", which lies beside the project's.
func TestReadsStayInTheRepository(t *testing.T) {
	for name, test := range map[string]struct{ file, text, link, target string }{
		"link in a chart": {"Chart.yaml", chartYAML, "templates", "../common/templates"},
		"link among YAML": {"a.yaml", binding, "b.yaml", "../common/a.yaml"},
		"base":            {file: "kustomization.yaml", text: "resources: [../common]"},
		"link to a base":  {"kustomization.yaml", "resources: [b]", "b", "../common"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := tempTree(t, map[string]string{
				"project/" + test.file: test.text, "common/templates/a.yaml": workload, "common/a.yaml": workload, "common/kustomization.yaml": "resources: [a.yaml]",
			})
			project := filepath.Join(dir, "project")
			if test.link != "" {
				if err := os.Symlink(test.target, filepath.Join(project, test.link)); err != nil {
					t.Fatal(err)
				}
			}
			for _, in := range []Install{{}, {Named: true}} {
				if err := rendered(t, project, in).Err; err == nil || !strings.Contains(err.Error(), "out of the repository") {
					t.Errorf("named %t: got %v, want a refusal", in.Named, err)
				}
			}
			if err := rendered(t, project, Install{Named: true, Trusted: true}).Err; err != nil {
				t.Errorf("named on the command line: %v", err)
			}
			if err := os.Mkdir(filepath.Join(dir, ".git"), 0o777); err != nil {
				t.Fatal(err)
			}
			if err := rendered(t, project, Install{Named: true}).Err; err != nil {
				t.Errorf("in one repository: %v", err)
			}
		})
	}
}

func TestTimeLimit(t *testing.T) {
	dir := tempTree(t, map[string]string{"Chart.yaml": chartYAML, "templates/a.yaml": "{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}"})
	r, in := NewRenderer(t.Context(), dir, ""), &Install{Path: dir}
	r.timeLimit = 300 * time.Millisecond
	if r.Render([]*Install{in}); in.Err == nil || !strings.Contains(in.Err.Error(), "did not finish") {
		t.Errorf("got %v", in.Err)
	}
}

// BenchmarkGrowth reads and judges 200 workloads with their roles, and then ten times as many.
func BenchmarkGrowth(b *testing.B) {
	const unit = `---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: N}, spec: {template: {spec: {serviceAccountName: N, containers: [{name: a, image: tool}]}}}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: N}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: N}, roleRef: {kind: Role, name: N}, subjects: [{kind: ServiceAccount, name: N}]}
`
	cost := func(n int) (seconds, allocated float64) {
		var text strings.Builder
		for i := range n {
			text.WriteString(strings.ReplaceAll(unit, ": N", fmt.Sprint(": n", i)))
		}
		dir := tempTree(b, map[string]string{"all.yaml": text.String(), "tool/main.go": "package main\n"})
		place := inventory.Place{File: filepath.Join(dir, "tool/main.go"), Line: 1, Column: 1}
		request := inventory.Request{Resource: inventory.Resource{Name: "pods"}, Verbs: []string{"get", "delete"}, Cluster: inventory.Own, Place: place}
		result := &driver.Result{
			Packages: []string{"tool"}, Sources: map[string]driver.Source{"tool": {Dir: filepath.Dir(place.File)}},
			Binaries: []*inventory.Binary{{Package: "tool", Main: place, Calls: 1, Requests: []inventory.Request{request}}},
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		start := time.Now()
		if _, err := Check(Code{Result: result, Root: dir, Whole: true, Rules: []string{RBACDenied}}, []*Install{rendered(b, dir, Install{Path: "all.yaml"})}); err != nil || result.Findings == nil {
			b.Fatalf("no finding, and %v", err)
		}
		runtime.ReadMemStats(&after)
		return time.Since(start).Seconds(), float64(after.TotalAlloc - before.TotalAlloc)
	}
	var small, large [2]float64
	for b.Loop() {
		for n, total := range map[int]*[2]float64{200: &small, 2000: &large} {
			seconds, allocated := cost(n)
			total[0], total[1] = total[0]+seconds, total[1]+allocated
		}
	}
	b.ReportMetric(large[0]/small[0], "time-ratio")
	b.ReportMetric(large[1]/small[1], "memory-ratio")
}
