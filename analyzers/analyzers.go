// Package analyzers lists kubevet's rules.
package analyzers

import "golang.org/x/tools/go/analysis"

// A Rule is an analyzer with the way kubevet runs it unless told otherwise.
type Rule struct {
	Analyzer *analysis.Analyzer
	// Default says whether the rule is on by default.
	Default bool
	// Severity is the highest severity of its findings: "error" or "warning". Each diagnostic
	// carries its own as its Category.
	Severity string
}

// All returns the rules in the order of the manual. Each call makes new analyzers, so setting
// the flags of one affects no other caller.
func All() []Rule {
	return nil
}
