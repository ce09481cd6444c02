package robustness

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/fixture"
)

// TestHardGo passes a lease namespace or a trigger channel through Go that has broken other linters.
func TestHardGo(t *testing.T) {
	packages := []string{"declarations", "generics", "literals", "loops", "methods", "recursion"}
	if hasCgo(t) {
		packages = append(packages, "cgo")
	}
	for _, name := range packages {
		t.Run(name, func(t *testing.T) { fixture.RunDir(t, "current", "hardgo/"+name, analyzers.Of(analyzers.All())...) })
	}
}

// hasCgo asks the go command, which turns cgo off where there is no C compiler.
func hasCgo(t *testing.T) bool {
	out, err := exec.CommandContext(t.Context(), "go", "env", "CGO_ENABLED").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out)) == "1"
}

// TestTypeErrors checks that code which does not compile is named, and hides no finding elsewhere.
func TestTypeErrors(t *testing.T) {
	const header = "\n\nimport \"fixtures.example/current/hardgo/sinks\"\n\n"
	broken := map[string]string{
		"undefined": `func Run() { sinks.Lock(missing("kube-system")) }`,
		"mismatch":  `func Run() { var n int = "kube-system"; sinks.Lock(n) }`,
		"badtype":   `type T struct{ T; ns Missing }; func Run() { sinks.Lock(T{ns: "kube-system"}.ns) }`,
		"syntax":    `func Run() { sinks.Lock("kube-system"`,
	}
	sound := "package sound" + header + `func Run() { sinks.Lock("kube-system") } // leasenamespace` + "\n"
	files := map[string]string{"sound/sound.go": sound}
	for name, text := range broken {
		files[name+"/"+name+".go"] = "package " + name + header + text
	}

	result := lintBroken(t, driver.Config{Dir: newModule(t, files)})
	for name := range broken {
		if !slices.ContainsFunc(result.Errors, func(e driver.PackageError) bool {
			return strings.HasSuffix(e.Package, "/"+name) && strings.Contains(e.Message, name+".go")
		}) {
			t.Errorf("no error names %s.go: %v", name, result.Errors)
		}
	}
	if got, want := places(result.Findings), bugs("sound", sound); !slices.Equal(got, want) {
		t.Errorf("got findings %q, want %q", got, want)
	}
}

// TestStandardLibrary lints a package with no files, and two that are full of unusual Go.
func TestStandardLibrary(t *testing.T) {
	patterns := []string{"iter", "sync/atomic", "unsafe"}
	result := lint(t, driver.Config{Dir: fixtures, Patterns: patterns})
	if !slices.Equal(result.Packages, patterns) || len(result.Findings) > 0 {
		t.Errorf("linted %q, with findings %q", result.Packages, places(result.Findings))
	}
}
