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
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// New returns an analyzer that calls Report after it has run the rules, unheard: the host runs them
// in any order, and some failures come up only when a rule asks.
func New(rules ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     "kubevet",
		Doc:      "say when kubevet could not analyse all of a package",
		Requires: []*analysis.Analyzer{facts.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, rule := range rules {
				if _, _, err := report.Run(pass, rule); err != nil {
					return nil, fmt.Errorf("%s: %w", rule.Name, err)
				}
			}
			Report(pass)
			return nil, nil
		},
	}
}

// Report puts one notice at a package clause if the analysis failed on any function. The rules
// must have run, and the pass's analyzer must require facts.Analyzer.
func Report(pass *analysis.Pass) {
	failures := slices.Compact(slices.Sorted(slices.Values(pass.ResultOf[facts.Analyzer].(*facts.Result).Failed())))
	if len(failures) == 0 || len(pass.Files) == 0 {
		return
	}
	// Hosts hide what is reported in generated files.
	shown := slices.IndexFunc(pass.Files, func(file *ast.File) bool { return report.Reportable(pass.Fset, file) })
	first, _, _ := strings.Cut(failures[0], "\n")
	if len(failures) > 1 {
		first += fmt.Sprintf(", and %d more", len(failures)-1)
	}
	pass.Reportf(pass.Files[max(shown, 0)].Package,
		"findings may be missing from this package because of a bug in kubevet, not in your code: %s", first)
}
