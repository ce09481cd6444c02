// Package incomplete tells the users of golangci-lint and gopls that a package was not analysed in
// full. Both hosts lose findings or say nothing when an analyzer returns an error, and neither
// repeats a log line when it serves a cached result, so the notice has to be a diagnostic.
package incomplete

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// New returns an analyzer that only calls Report.
func New() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     "kubevet",
		Doc:      "say when kubevet could not analyse all of a package",
		Requires: []*analysis.Analyzer{wiring.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			Report(pass)
			return nil, nil
		},
	}
}

// Report puts one notice at a package clause if the analysis failed on any function. The pass's
// analyzer must require wiring.Analyzer.
func Report(pass *analysis.Pass) {
	failures := pass.ResultOf[wiring.Analyzer].(*wiring.Result).Failures
	if len(failures) == 0 || len(pass.Files) == 0 {
		return
	}
	// Hosts hide what is reported in generated files.
	shown := slices.IndexFunc(pass.Files, func(file *ast.File) bool { return report.Reportable(pass.Fset, file) })
	first, _, _ := strings.Cut(slices.Min(failures), "\n")
	if len(failures) > 1 {
		first += fmt.Sprintf(", and %d more", len(failures)-1)
	}
	pass.Reportf(pass.Files[max(shown, 0)].Package,
		"findings may be missing from this package because of a bug in kubevet, not in your code: %s", first)
}
