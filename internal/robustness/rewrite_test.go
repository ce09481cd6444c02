package robustness

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/driver"
)

const defaultSeeds, allPackages = 4, "./..."

var (
	seeds    = flag.Uint64("seeds", defaultSeeds, "how many rewrites of the fixtures to try")
	packages = flag.String("packages", allPackages, "the fixtures to rewrite, as comma-separated patterns")
)

// fragile lists the packages and functions whose findings a rewrite can hide, each with the limit that it meets. No
// rewrite may add a finding anywhere.
var fragile = map[string]string{
	"leasenamespace/scheme/app":     "a field's default counts only if the defaulting function stores it itself",
	"leasenamespace/scheme/command": "the same default",
	"leaseconfig/flags":             "a flag is unused only if its declaration spells out the variable",
	"ownerlost.aliasInLoop":         "two pointers into a slice are one only if no call comes between them",
}

// excuseOf returns the key in fragile that covers a finding, or "".
func excuseOf(f driver.Finding) string {
	pkg := strings.TrimPrefix(f.Package, fixturesPath)
	for _, key := range []string{pkg, pkg + "." + f.Declaration} {
		if fragile[key] != "" {
			return key
		}
	}
	return ""
}

// TestRewrites changes how the fixtures are written, and expects the same findings on the same lines. An excuse that
// no loss needs is a failure too.
func TestRewrites(t *testing.T) {
	cfg := driver.Config{Dir: fixtures, Patterns: strings.Split(*packages, ","), CacheDir: t.TempDir()}
	findings := lint(t, cfg).Findings
	if len(findings) == 0 {
		t.Fatal("the fixtures draw no finding")
	}
	excuses, needed, ran := map[string]string{}, map[string]bool{}, 0
	for _, f := range findings {
		excuses[places([]driver.Finding{f})[0]] = excuseOf(f)
	}
	for seed, overlay := range rewriteAll(t, cfg.Patterns) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			cfg.Overlay = overlay
			ran++
			got := places(slices.DeleteFunc(lint(t, cfg).Findings, func(f driver.Finding) bool {
				isIdle := f.Rule == "directive" && excuseOf(f) != "" // it silenced what was lost
				needed[excuseOf(f)] = needed[excuseOf(f)] || isIdle
				return isIdle
			}))
			for _, place := range without(places(findings), got) {
				if needed[excuses[place]] = true; excuses[place] == "" {
					t.Errorf("lost: %s", place)
				}
			}
			for _, place := range without(got, places(findings)) {
				t.Errorf("new: %s", place)
			}
			if t.Failed() {
				keep(t, overlay)
			}
		})
	}
	if ran >= defaultSeeds && *packages == allPackages {
		for _, key := range slices.Sorted(maps.Keys(fragile)) {
			if !needed[key] {
				t.Errorf("nothing is lost in %s: delete its excuse", key)
			}
		}
	}
}

// rewriteAll returns one overlay for each seed.
func rewriteAll(t *testing.T, patterns []string) []map[string][]byte {
	overlays := make([]map[string][]byte, *seeds)
	for seed := range overlays {
		overlays[seed] = map[string][]byte{}
	}
	var mu sync.Mutex
	rewriter := &analysis.Analyzer{Name: "rewrite", Doc: "rewrite fixtures", Run: func(pass *analysis.Pass) (any, error) {
		if pass.Pkg.Name() == "cgo" {
			return nil, nil // the analyzer sees what cgo generated, not the source
		}
		mu.Lock()
		defer mu.Unlock()
		for _, file := range pass.Files {
			for seed, overlay := range overlays {
				text, err := rewrite(pass, file, uint64(seed))
				if err != nil {
					return nil, err
				}
				overlay[pass.Fset.File(file.Pos()).Name()] = text
			}
		}
		return nil, nil
	}}
	lint(t, driver.Config{Dir: fixtures, Patterns: patterns, Analyzers: []*analysis.Analyzer{rewriter}})
	if len(overlays[0]) == 0 {
		t.Fatal("no file was rewritten")
	}
	return overlays
}

// without returns what is left of a after each element of b has cancelled one equal element.
func without(a, b []string) []string {
	rest := slices.Clone(a)
	for _, s := range b {
		if i := slices.Index(rest, s); i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		}
	}
	return rest
}

// keep saves the rewritten files, which go test retains if it is run with -artifacts.
func keep(t *testing.T, overlay map[string][]byte) {
	root, err := filepath.Abs(fixtures)
	if err != nil {
		t.Fatal(err)
	}
	for file, text := range overlay {
		name := strings.ReplaceAll(strings.TrimPrefix(file, root+string(filepath.Separator)), string(filepath.Separator), "_")
		if err := os.WriteFile(filepath.Join(t.ArtifactDir(), name), text, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Log("run with -artifacts to keep the rewritten files")
}
