package install

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
)

const (
	workload  = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\nspec: {template: {spec: {containers: [{name: a, image: a}]}}}\n"
	binding   = "apiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\nmetadata: {name: a}\n"
	chartYAML = "apiVersion: v2\nname: a\nversion: 1.0.0\n"
)

type files = map[string]string

func tempTree(t testing.TB, contents files) string {
	dir := t.TempDir()
	for name, text := range contents {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o777), os.Symlink(target, name)); err != nil {
		t.Fatal(err)
	}
}

// rendered leaves the renderer its network, so that a test shows what the scratch copy alone prevents.
func rendered(t testing.TB, dir string, in Install) *Install {
	in.Path = filepath.Join(dir, in.Path)
	r := NewRenderer(t.Context(), dir, "")
	r.keepsNetwork = true
	r.Render([]*Install{&in})
	return &in
}

func TestChartThatNeedsItsReleaseProcess(t *testing.T) {
	dir := tempTree(t, files{
		"-a/Chart.template.yaml": "apiVersion: v2\nname: --debug\nversion: VERSION\ndependencies: [{name: b, version: 1.0.0}]\n",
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

// Each install takes in the directory "common", which lies beside the project's.
func TestReadsStayInTheRepository(t *testing.T) {
	for name, test := range map[string]struct{ file, text, link, target string }{
		"link in a chart": {"Chart.yaml", chartYAML, "templates", "../common/templates"},
		"link among YAML": {"a.yaml", binding, "b.yaml", "../common/a.yaml"},
		"base":            {file: "kustomization.yaml", text: "resources: [../common]"},
		"link to a base":  {"kustomization.yaml", "resources: [b]", "b", "../common"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := tempTree(t, files{
				"project/" + test.file: test.text, "common/templates/a.yaml": workload, "common/a.yaml": workload, "common/kustomization.yaml": "resources: [a.yaml]",
			})
			project := filepath.Join(dir, "project")
			if test.link != "" {
				link(t, test.target, filepath.Join(project, test.link))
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
	dir := tempTree(t, files{"Chart.yaml": chartYAML, "templates/a.yaml": "{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}"})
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
		dir := tempTree(b, files{"all.yaml": text.String(), "tool/main.go": "package main\n"})
		place := report.Position{File: filepath.Join(dir, "tool/main.go"), Line: 1, Column: 1}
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
