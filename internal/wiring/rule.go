package wiring

import (
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/report"
)

// A Pass is one rule's view of one package.
type Pass struct {
	*analysis.Pass
	Flow *flow.Result

	result   *Result
	findings []report.Finding
}

// NewRule makes the analyzer of a rule. docFile is the text of the rule's doc.go.
func NewRule(name, docFile string, check func(*Pass)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       name,
		Doc:        report.Doc(docFile),
		URL:        report.URL(name),
		Requires:   []*analysis.Analyzer{Analyzer},
		ResultType: reflect.TypeFor[report.Silenced](),
		Run: func(pass *analysis.Pass) (any, error) {
			p := &Pass{Pass: pass, result: pass.ResultOf[Analyzer].(*Result)}
			if p.run(check); len(p.findings) == 0 {
				return report.Silenced(nil), nil
			}
			return report.Emit(pass, p.findings, p.result.ignores()), nil
		},
	}
}

func (p *Pass) run(check func(*Pass)) {
	p.result.rules.Lock()
	defer p.result.rules.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			p.result.Failures = append(p.result.Failures, fmt.Sprintf("internal error in rule %s: %v", p.Analyzer.Name, cause))
		}
	}()
	if p.Flow = p.result.analysed(); p.Flow != nil {
		check(p)
	}
}

// Report adds a finding. One cause gives one finding, so a second at the same place is dropped.
func (p *Pass) Report(finding report.Finding) {
	finding.Pos = p.startOf(finding.Pos)
	if finding.Pos.IsValid() && !slices.ContainsFunc(p.findings, func(f report.Finding) bool { return f.Pos == finding.Pos }) {
		p.findings = append(p.findings, finding)
	}
}

// startOf moves a position from the bracket or colon, where SSA puts it, to the start of its
// expression, unless that is on another line.
func (p *Pass) startOf(pos token.Pos) token.Pos {
	path := p.Syntax(pos)
	if len(path) == 0 {
		return pos
	}
	start := pos
	switch node := path[0].(type) {
	case *ast.CallExpr:
		start = node.Pos()
		if method, ok := node.Fun.(*ast.SelectorExpr); ok && p.line(start) != p.line(pos) {
			start = method.Sel.Pos()
		}
	case *ast.CompositeLit, *ast.KeyValueExpr:
		start = node.Pos()
	}
	if p.line(start) != p.line(pos) {
		return pos
	}
	return start
}

func (p *Pass) line(pos token.Pos) int { return p.Fset.PositionFor(pos, false).Line }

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

// Where gives a position as "file.go:12", or in another package as "directory/file.go:12", for messages.
func (p *Pass) Where(pos domain.Pos) string {
	return where(p.Flow.Position(pos), p.Flow.Local(pos).IsValid())
}

func where(position token.Position, isLocal bool) string {
	name := filepath.Base(position.Filename)
	if position.IsValid() && !isLocal {
		directory, _, _ := strings.Cut(filepath.Base(filepath.Dir(position.Filename)), "@") // no module version
		name = directory + "/" + name
	}
	return fmt.Sprintf("%s:%d", name, position.Line)
}
