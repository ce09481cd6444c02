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
	// Claims say as data what Message says in words. A rule that can say only one thing of a line needs none.
	Claims []Claim
	// Causes are set for a finding on a whole binary: the project's last statement on the way to its cause, and then the
	// calls that lead there from main. The command moves the finding to the first of these that it lints.
	Causes []Position
	// Remote is a fix that may lie in another package, so only the command offers it. There it replaces Fixes.
	Remote *RemoteFix
	// Absence is set if another binary can refute the finding.
	Absence *Absence
}

// A Claim is one thing that a finding says is wrong. Baselines store claims, so a Defect keeps its name for good, and
// a Subject holds no line number.
type Claim struct {
	// Defect tells apart the things that one rule can say, as "unsent" and "unwatched" do for a channel.
	Defect string `json:"defect"`
	// Subject is what has the defect, in words that the message has too: a field, a flag, or a verb and its resource.
	Subject string `json:"subject,omitempty"`
}

// Installed is the Defect of a claim whose Subject is an install that the finding holds for.
const Installed = "installed"

// Claims returns a claim for each subject, or one with none.
func Claims(defect string, subjects ...string) (claims []Claim) {
	if len(subjects) == 0 {
		return []Claim{{Defect: defect}}
	}
	for _, subject := range subjects {
		claims = append(claims, Claim{defect, subject})
	}
	return claims
}

// A RemoteFix is a set of edits that belong together.
type RemoteFix struct {
	Message string
	Edits   []RemoteEdit
}

// A RemoteEdit replaces Old, which stands at a position and may be empty, with New.
type RemoteEdit struct {
	At       Position
	Old, New string
}

// A Hop is one step of a trace. It has Pos in the package being analysed, and Elsewhere outside it.
type Hop struct {
	Pos       token.Pos
	Elsewhere token.Position
	Message   string
}
