// Package report turns a rule's findings into diagnostics that every host can show, and applies
// ignore directives to them.
package report

import (
	"go/token"

	"golang.org/x/tools/go/analysis"
)

// Severity says how sure and how harmful a finding is. It travels as a diagnostic's Category.
type Severity string

// The severities, as users write them.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Finding is one cause of one bug.
type Finding struct {
	Pos      token.Pos // in the package being analysed
	Message  string    // one line, without the rule's name
	Severity Severity  // Error if empty
	Trace    []Hop     // from origin to use
	Fixes    []analysis.SuggestedFix
	// Via is the statement that leads to Pos, if that is another. A directive there silences the finding too.
	Via token.Pos
}

// A Hop is one step of a trace. It has Pos in the package being analysed, and Elsewhere outside it.
type Hop struct {
	Pos       token.Pos
	Elsewhere token.Position
	Message   string
}
