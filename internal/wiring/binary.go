package wiring

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// This file serves the rules that judge a whole binary.

// Binary returns the inventory of the package, or nil if it is no main package.
func (p *Pass) Binary() *inventory.Binary { return p.Facts.Binary() }

// Inventory returns that of a main package, for the questions that take a search of their own.
func (p *Pass) Inventory() *inventory.Inventory { return p.Facts.Inventory() }

// LinkedBinary is Binary for all the code that is linked in, whether main leads to it or not.
func (p *Pass) LinkedBinary() *inventory.Binary { return p.Facts.LinkedBinary() }

// ReportRequest is ReportAt for a finding about a request.
func (p *Pass) ReportRequest(request inventory.Request, finding report.Finding) {
	if finding.Trace == nil {
		finding.Trace = []report.Hop{p.Hop(request.Place, "the request is made")}
	}
	p.ReportAt(request.Place, request.Path, finding)
}

// ReportAt reports a finding about any statement of the binary, to which path has the calls from main. The command shows it
// there. The other hosts cannot, and show it at the nearest statement of this package. Its trace must start at the cause,
// so that a directive there silences it in every host.
func (p *Pass) ReportAt(cause report.Position, path []report.Position, finding report.Finding) {
	finding.Pos, finding.Causes = p.Pkg.Scope().Lookup("main").Pos(), append(slices.Clone(path), cause)
	for _, position := range finding.Causes {
		if pos := p.Pos(position); pos.IsValid() {
			finding.Pos = code.StartOf(p.Fset, p.Files, pos)
		}
	}
	slices.Reverse(finding.Causes)
	finding.Causes = slices.DeleteFunc(finding.Causes, func(at report.Position) bool { return facts.IsReleased(at.File) })
	for _, position := range slices.Backward(path) {
		finding.Trace = append(finding.Trace, p.Hop(position, "by way of this call"))
	}
	p.ReportOneOfMany(finding)
}

// NoteAt is Note for any statement of the binary. The note lies at main, and names that statement.
func (p *Pass) NoteAt(at report.Position, text string) {
	p.Note(p.Pkg.Scope().Lookup("main").Pos(), "at "+p.WherePlace(at)+", "+text)
}

// Local returns a fix in the form that every host takes, if there is one and it edits only this package.
func (p *Pass) Local(remote *report.RemoteFix) []analysis.SuggestedFix {
	if remote == nil {
		return nil
	}
	fix := analysis.SuggestedFix{Message: remote.Message}
	for _, edit := range remote.Edits {
		pos := p.Pos(edit.At)
		if !pos.IsValid() {
			return nil
		}
		fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: pos, End: pos + token.Pos(len(edit.Old)), NewText: []byte(edit.New)})
	}
	return []analysis.SuggestedFix{fix}
}
