// Package wiring is what a rule is written against: a Pass shows it one package as the engine and the inventory see it,
// and takes its findings. An event passes up through every caller, so the Pass also sees to it that a cause is reported once.
package wiring

import (
	"go/ast"
	"go/token"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// A Pass is one rule's view of one package.
type Pass struct {
	*analysis.Pass
	Flow  *flow.Result
	Facts *facts.Result

	findings []report.Finding
}

// NewRule makes the analyzer of a rule. docFile is the text of the rule's doc.go.
func NewRule(name, docFile string, check func(*Pass)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       name,
		Doc:        report.Doc(docFile),
		URL:        report.URL(name),
		Requires:   []*analysis.Analyzer{facts.Analyzer},
		ResultType: reflect.TypeFor[report.Outcome](),
		Run: func(pass *analysis.Pass) (any, error) {
			known := pass.ResultOf[facts.Analyzer].(*facts.Result)
			if findings := Run(pass, known, check); len(findings) > 0 {
				return report.Emit(pass, findings, known.AllIgnores()), nil
			}
			return report.Outcome{}, nil
		},
	}
}

// Run gives check its view of a package, and returns what it reports.
func Run(pass *analysis.Pass, known *facts.Result, check func(*Pass)) []report.Finding {
	p := &Pass{Pass: pass, Facts: known}
	known.Query(pass.Analyzer.Name, func(analysed *flow.Result) {
		p.Flow = analysed
		check(p)
	})
	return p.findings
}

// Report adds a finding. One cause gives one finding, so a second at the same place is dropped.
func (p *Pass) Report(finding report.Finding) {
	if inner := p.insideLiteral(finding); inner.IsValid() {
		finding.Pos, finding.Via = inner, finding.Pos
	}
	finding.Pos = code.StartOf(p.Fset, p.Files, finding.Pos)
	if finding.Pos.IsValid() && !slices.ContainsFunc(p.findings, func(f report.Finding) bool { return f.Pos == finding.Pos }) {
		p.findings = append(p.findings, finding)
	}
}

// insideLiteral returns the first hop in the body of a function literal, for a finding at the field that the literal
// is stored in. The engine runs the literal there, but a reader looks for the statement inside it.
func (p *Pass) insideLiteral(finding report.Finding) token.Pos {
	path := p.Syntax(finding.Pos)
	if len(path) == 0 {
		return token.NoPos
	}
	if field, isField := path[0].(*ast.KeyValueExpr); isField {
		literal, isLiteral := field.Value.(*ast.FuncLit)
		for _, hop := range finding.Trace {
			if isLiteral && literal.Body.Pos() < hop.Pos && hop.Pos < literal.End() {
				return hop.Pos
			}
		}
	}
	return token.NoPos
}

// ReportOneOfMany is Report for a statement that leads to many causes.
func (p *Pass) ReportOneOfMany(finding report.Finding) { p.findings = append(p.findings, finding) }

// Functions returns the SSA form of the package's functions and function literals.
func (p *Pass) Functions() []*ssa.Function { return p.Flow.Functions() }

// ModuleVersion returns the version of client-go or controller-runtime that the package is built on, or "" if that is not known.
func (p *Pass) ModuleVersion(module string) string { return p.Facts.ModuleVersion(module) }

// Trace joins lists of hops, from origin to use. Hops with no position, and repeats, are left out.
func (p *Pass) Trace(parts ...[]domain.Hop) []report.Hop {
	var trace []report.Hop
	var seen []domain.Hop
	for _, hop := range slices.Concat(parts...) {
		if hop.Pos == 0 || slices.Contains(seen, hop) {
			continue
		}
		seen = append(seen, hop)
		if local := p.Flow.Local(hop.Pos); local.IsValid() {
			trace = append(trace, report.Hop{Pos: local, Message: hop.Note()})
		} else {
			trace = append(trace, report.Hop{Elsewhere: p.Flow.Position(hop.Pos), Message: hop.Note()})
		}
	}
	return trace
}

// At is one hop, for Trace.
func At(pos domain.Pos, note string) []domain.Hop { return []domain.Hop{{Pos: pos, Subject: note}} }
