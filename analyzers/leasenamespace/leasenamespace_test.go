package leasenamespace

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/fixture"
)

func TestFixtures(t *testing.T) { fixture.Run(t, New(), "current") }

func TestDefaultsAreWarningsThatCanBeLeftOut(t *testing.T) {
	findings := fixture.Findings(t, "current", []*analysis.Analyzer{New()}, nil, "./leasenamespace/routes")
	var hardCoded []string
	for _, f := range findings {
		if isDefault := strings.Contains(f.Message, "defaults to"); isDefault != (f.Severity == "warning") {
			t.Errorf("severity %s for %q", f.Severity, f.Message)
		} else if !isDefault {
			hardCoded = append(hardCoded, f.Message)
		}
	}
	if len(hardCoded) == 0 || len(hardCoded) == len(findings) {
		t.Fatalf("%d of %d findings are hard-coded; want both kinds", len(hardCoded), len(findings))
	}

	rule := New()
	if err := rule.Flags.Set("defaults", "false"); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range fixture.Findings(t, "current", []*analysis.Analyzer{rule}, nil, "./leasenamespace/routes") {
		got = append(got, f.Message)
	}
	if !slices.Equal(got, hardCoded) {
		t.Errorf("with defaults=false:\n%q\nwant\n%q", got, hardCoded)
	}
}

func TestTraceRunsFromDeclarationToLock(t *testing.T) {
	findings := fixture.Findings(t, "current", []*analysis.Analyzer{New()}, nil, "./leasenamespace/chain/app")
	if len(findings) != 1 {
		t.Fatalf("got %d findings, want 1", len(findings))
	}
	trace := findings[0].Trace
	file := func(hop driver.Hop) string { return filepath.Base(hop.File) }
	if len(trace) < 3 || file(trace[0]) != "defaults.go" || file(trace[1]) != "options.go" || file(trace[len(trace)-1]) != "server.go" {
		t.Errorf("trace is %v; want defaults.go, options.go, and last server.go", trace)
	}
}
