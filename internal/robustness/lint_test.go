package robustness

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
)

const (
	fixtures     = "../../testdata/current"
	fixturesPath = "fixtures.example/current/"
)

// lint runs all rules, unless cfg names some, and fails the test if any code was not analysed.
func lint(tb testing.TB, cfg driver.Config) *driver.Result {
	tb.Helper()
	result := lintBroken(tb, cfg)
	for _, e := range result.Errors {
		tb.Errorf("%s was not analysed: %s", e.Package, e.Message)
	}
	return result
}

// lintBroken is lint for code that may not compile.
func lintBroken(tb testing.TB, cfg driver.Config) *driver.Result {
	tb.Helper()
	if cfg.Analyzers == nil {
		cfg.Analyzers = analyzers.Of(analyzers.All())
	}
	driver.TuneGC()
	cfg.Env = []string{"GOWORK=off"}
	result, err := driver.Run(tb.Context(), cfg)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// places lists findings as "package/file:line rule", sorted.
func places(findings []driver.Finding) []string {
	var all []string
	for _, f := range findings {
		all = append(all, fmt.Sprintf("%s/%s:%d %s", f.Package, filepath.Base(f.File), f.Line, f.Rule))
	}
	slices.Sort(all)
	return all
}

// newModule writes files into a temporary module that has the fixtures' path and requirements.
func newModule(tb testing.TB, files map[string]string) string {
	tb.Helper()
	dir := tb.TempDir()
	write := func(name string, data []byte) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	for _, name := range []string{"go.mod", "go.sum", "hardgo/sinks/sinks.go", "tenant/v1/types.go"} {
		data, err := os.ReadFile(filepath.Join(fixtures, name))
		if err != nil {
			tb.Fatal(err)
		}
		write(name, data)
	}
	for name, text := range files {
		write(name, []byte(text))
	}
	return dir
}
