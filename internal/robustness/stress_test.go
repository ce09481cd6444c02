package robustness

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kubevet/kubevet/internal/driver"
)

// bugs lists the places at which a generated package must draw findings.
func bugs(name, text string) []string {
	var want []string
	for i, line := range strings.Split(text, "\n") {
		if _, rule, ok := strings.Cut(line, " // "); ok {
			want = append(want, fixturesPath+fmt.Sprintf("%s/%[1]s.go:%d %s", name, i+1, rule))
		}
	}
	slices.Sort(want)
	return want
}

func TestStress(t *testing.T) {
	files := map[string]string{}
	var want []string
	for _, p := range programs {
		text := p.generate(p.size)
		files[p.name+"/"+p.name+".go"] = text
		want = append(want, bugs(p.name, text)...)
	}
	got := places(lint(t, driver.Config{Dir: newModule(t, files)}).Findings)
	for _, place := range without(want, got) {
		t.Errorf("missed: %s", place)
	}
	for _, place := range without(got, want) {
		t.Errorf("false alarm: %s", place)
	}
}

// TestGiantFunctions puts a function that passes the bound on branches in each package that draws a
// finding. That may cost a few findings, and must add none.
func TestGiantFunctions(t *testing.T) {
	cfg := driver.Config{Dir: fixtures, CacheDir: t.TempDir()}
	findings := lint(t, cfg).Findings
	giant := "\nfunc _() {" + strings.Repeat("for 0 < 1 {};", 4001) + "}\n"
	cfg.Overlay = map[string][]byte{}
	grown := map[string]bool{}
	for _, f := range findings {
		text, err := os.ReadFile(f.File)
		if err != nil {
			t.Fatal(err)
		}
		if !grown[f.Package] {
			grown[f.Package], cfg.Overlay[f.File] = true, append(text, giant...)
		}
	}
	result := lint(t, cfg)
	if !strings.Contains(fmt.Sprint(result.Notes), "the bound on branches") {
		t.Error("no note names the bound")
	}
	want, got := places(findings), places(result.Findings)
	for _, place := range without(got, want) {
		t.Errorf("new: %s", place)
	}
	if lost := without(want, got); len(lost) > len(want)/10 {
		t.Errorf("lost over a tenth of the findings: %q", lost)
	}
}

// BenchmarkGrowth reports by what factor time and allocated memory grow when a program is ten times
// as large. The dependencies come from the cache, and the cost of the smallest program is subtracted.
func BenchmarkGrowth(b *testing.B) {
	cache := b.TempDir()
	for _, p := range programs {
		b.Run(p.name, func(b *testing.B) {
			var base, small, large cost
			m := meter{b: b, program: p, cache: cache}
			m.dir = newModule(b, map[string]string{p.name + "/" + p.name + ".go": p.generate(1)})
			m.add(new(cost), 1) // fills the cache
			for b.Loop() {
				m.add(&base, 1)
				m.add(&small, p.size)
				m.add(&large, 10*p.size)
			}
			b.ReportMetric(float64(large.time-base.time)/float64(small.time-base.time), "time-growth")
			b.ReportMetric(float64(large.bytes-base.bytes)/float64(small.bytes-base.bytes), "alloc-growth")
			b.ReportMetric((large.time-base.time).Seconds()/float64(b.N), "s/large")
		})
	}
}

type cost struct {
	time  time.Duration
	bytes int64
}

// A meter measures runs on one program.
type meter struct {
	b          *testing.B
	program    program
	dir, cache string
	runs       int
}

// add lints the program at a size, checks its findings and adds what that cost to total.
func (m *meter) add(total *cost, size int) {
	m.runs++
	name := m.program.name
	// The constant makes each run's text new to the cache.
	text := m.program.generate(size) + fmt.Sprintf("const run = %d\n", m.runs)
	overlay := map[string][]byte{m.dir + "/" + name + "/" + name + ".go": []byte(text)}

	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	result := lint(m.b, driver.Config{Dir: m.dir, Patterns: []string{"./" + name}, CacheDir: m.cache, Overlay: overlay})
	runtime.ReadMemStats(&after)

	total.time += result.Stats.Analysis
	total.bytes += int64(after.TotalAlloc - before.TotalAlloc)
	if got, want := places(result.Findings), bugs(name, text); !slices.Equal(got, want) {
		m.b.Errorf("at size %d: got %q, want %q", size, got, want)
	}
}
