package inventory_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/fixture"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// A shape is a main package that is extreme in one way. At any size it deletes a Secret, watches Pods and asks for nothing else.
type shape struct {
	name string
	size int
	// each is declared once for each number, and item is repeated in place of ITEMS in the statements.
	each, item, statements string
}

const (
	shapeFrame = `package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	var c client.Client = mgr.GetClient()
	b := ctrl.NewControllerManagedBy(mgr)
	STATEMENTS
	_ = c.Delete(context.TODO(), &corev1.Secret{})
	_ = b.For(&corev1.Pod{}).Complete(nil)
}
`
	decorator = `
type wrapper# struct{ client.Client }

func wrap#(c client.Client) client.Client { return &wrapper#{c} }

func (w *wrapper#) Delete(ctx context.Context, o client.Object, options ...client.DeleteOption) error {
	println(#)
	return w.Client.Delete(ctx, o, options...)
}
`
	builderStep = `
func step#(b *ctrl.Builder) *ctrl.Builder { return b.Watches(&corev1.Pod{}, nil).Named("step#") }
`
)

var shapes = []shape{
	{"decorators-in-a-chain", 30, decorator, "c = wrap#(c)\n", "ITEMS"},
	{"decorators-in-a-loop", 30, decorator, "wrap#,", "for _, wrap := range []func(client.Client) client.Client{ITEMS} { c = wrap(c) }"},
	{"steps-in-a-chain", 10, builderStep, "b = step#(b)\n", "ITEMS"},
	{"steps-in-a-loop", 10, builderStep, "step#,", "for _, step := range []func(*ctrl.Builder) *ctrl.Builder{ITEMS} { b = step(b) }"},
}

func (s shape) generate(size int) string {
	repeated := func(text string) string {
		var all strings.Builder
		for i := range size {
			all.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(i)))
		}
		return all.String()
	}
	return strings.Replace(shapeFrame, "STATEMENTS", strings.Replace(s.statements, "ITEMS", repeated(s.item), 1), 1) + repeated(s.each)
}

type cost struct {
	// run is that of the whole analysis, with the dependencies in the cache. The others are of linking and collecting alone.
	run, time time.Duration
	bytes     uint64
}

// measure takes a binary's inventory again, and returns the least that this costs.
func measure(pass *wiring.Pass) (least cost) {
	least.time = time.Hour
	for range 5 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		start := time.Now()
		pass.LinkedBinary()
		least.time = min(least.time, time.Since(start))
		runtime.ReadMemStats(&after)
		least.bytes = after.TotalAlloc - before.TotalAlloc
	}
	return least
}

// A meter takes the inventories of programs, in a module that has the fixtures' requirements.
type meter struct {
	testing.TB
	dir, cache string
	runs       int
}

func newMeter(tb testing.TB, cache string) *meter {
	m := &meter{TB: tb, dir: tb.TempDir(), cache: cache}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(fixture.Dir(tb, "current"), name))
		if err != nil {
			tb.Fatal(err)
		}
		m.write(name, string(text))
	}
	return m
}

func (m *meter) write(name, text string) {
	if err := os.WriteFile(filepath.Join(m.dir, name), []byte(text), 0o666); err != nil {
		m.Fatal(err)
	}
}

// lint runs an analyzer on a shape, checks the inventory and returns the time that the analysis took.
func (m *meter) lint(s shape, size int, analyzer *analysis.Analyzer) time.Duration {
	m.runs++
	m.write("main.go", s.generate(size)+fmt.Sprintf("const run = %d\n", m.runs)) // so that it is new to the cache
	driver.TuneGC()
	result, err := driver.Run(m.Context(), driver.Config{Dir: m.dir, Env: []string{"GOWORK=off"}, CacheDir: m.cache, Analyzers: []*analysis.Analyzer{analyzer}})
	if err != nil || len(result.Errors) > 0 || len(result.Binaries) != 1 {
		m.Fatalf("%s at size %d: got %+v, %v", s.name, size, result, err)
	}
	var got []string
	for _, r := range result.Binaries[0].Requests {
		got = append(got, fmt.Sprint(r.Resource, r.Verbs))
	}
	slices.Sort(got)
	got, unresolved := slices.Compact(got), result.Binaries[0].Unresolved
	if !slices.Equal(got, []string{"pods [list watch]", "secrets [delete]"}) || len(unresolved) > 0 {
		m.Errorf("%s at size %d: got %q, and unresolved %v", s.name, size, got, unresolved)
	}
	return result.Stats.Analysis
}

func (m *meter) add(total *cost, s shape, size int) {
	total.run += m.lint(s, size, facts.Analyzer)
	m.lint(s, size, wiring.NewRule("meter", "// Package meter measures the inventory.\npackage meter", func(pass *wiring.Pass) {
		if pass.Binary() != nil {
			least := measure(pass)
			total.time, total.bytes = total.time+least.time, total.bytes+least.bytes
		}
	}))
}

func TestManyDecoratorsAndSteps(t *testing.T) {
	m := newMeter(t, driver.DefaultCacheDir())
	for _, s := range shapes {
		m.lint(s, s.size, facts.Analyzer)
	}
}

// BenchmarkGrowth reports by what factor cost grows when a program has ten times the decorators or steps:
// the time of a run, and the time and the allocated memory of its inventory.
func BenchmarkGrowth(b *testing.B) {
	m := newMeter(b, b.TempDir())
	m.add(new(cost), shapes[0], 1) // fills the cache
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			var small, large cost
			for m.TB = b; b.Loop(); {
				m.add(&small, s, s.size)
				m.add(&large, s, 10*s.size)
			}
			b.ReportMetric(float64(large.run)/float64(small.run), "run-growth")
			b.ReportMetric(float64(large.time)/float64(small.time), "time-growth")
			b.ReportMetric(float64(large.bytes)/float64(small.bytes), "alloc-growth")
			b.ReportMetric(large.time.Seconds()/float64(b.N), "s/large")
		})
	}
}
