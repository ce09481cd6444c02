package report

import "golang.org/x/tools/go/analysis"

// Run runs a rule inside another analyzer's pass, and hands its diagnostics to the caller in place
// of the host. That analyzer must require all that the rule requires.
func Run(pass *analysis.Pass, rule *analysis.Analyzer) ([]analysis.Diagnostic, Silenced, error) {
	var diagnostics []analysis.Diagnostic
	nested := *pass
	nested.Analyzer = rule
	nested.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
	result, err := rule.Run(&nested)
	outcome, _ := result.(Outcome)
	return diagnostics, outcome.Silenced, err
}
