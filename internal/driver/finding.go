package driver

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/report"
)

// keep joins a rule's diagnostics with what its result says of each.
func (a *analyses) keep(rule string, diagnostics []analysis.Diagnostic, result any) {
	outcome, _ := result.(report.Outcome)
	withData := func(f Finding, data report.Finding) Finding {
		f.Claims, f.Remote, f.Absence = data.Claims, data.Remote, data.Absence
		if f.Causes = data.Causes; f.Causes != nil {
			f.Binaries = []Entrance{{a.node.ImportPath, f.Position}}
		}
		return f
	}
	for i, d := range diagnostics {
		f := a.finding(rule, d)
		if i < len(outcome.Reported) {
			f = withData(f, outcome.Reported[i])
		}
		a.outcome.Findings = append(a.outcome.Findings, f)
	}
	for _, data := range outcome.Open {
		f := withData(a.finding(rule, analysis.Diagnostic{Pos: data.Pos, Category: string(data.Severity), Message: data.Message}), data)
		a.outcome.Findings = append(a.outcome.Findings, f)
	}
	for _, data := range outcome.Muted {
		if data.Causes != nil {
			a.outcome.Muted = append(a.outcome.Muted, withData(Finding{Rule: rule, Severity: string(cmp.Or(data.Severity, report.Error))}, data))
		}
	}
	a.outcome.Silenced = append(a.outcome.Silenced, outcome.Silenced...)
}

func (a *analyses) finding(rule string, d analysis.Diagnostic) Finding {
	f := Finding{
		Rule:        rule,
		Severity:    cmp.Or(d.Category, string(report.Error)),
		Package:     a.node.ImportPath,
		Position:    a.position(d.Pos),
		End:         a.position(d.End),
		Message:     d.Message,
		Declaration: declarationAt(a.unit.files, d.Pos),
	}
	f.Source = line(a.text(f.File), f.Line)
	for _, related := range d.Related {
		f.Trace = append(f.Trace, Hop{a.position(related.Pos), related.Message})
	}
	for _, suggested := range d.SuggestedFixes {
		if fix, ok := a.fix(suggested); ok {
			f.Fixes = append(f.Fixes, fix)
		}
	}
	return f
}

func (a *analyses) position(pos token.Pos) report.Position {
	return report.PositionOf(a.run.fset.Position(pos))
}

// text returns the contents of one of the package's files, or nil.
func (a *analyses) text(path string) []byte {
	for _, s := range a.unit.sources {
		if s.path == path {
			return s.text
		}
	}
	return nil
}

// fix fails if an edit lies outside the files that the user wrote: in cgo's output, say.
func (a *analyses) fix(suggested analysis.SuggestedFix) (Fix, bool) {
	fix := Fix{Message: suggested.Message}
	for _, edit := range suggested.TextEdits {
		file, end := a.run.fset.File(edit.Pos), cmp.Or(edit.End, edit.Pos)
		if file == nil || end < edit.Pos || a.run.fset.File(end) != file {
			return Fix{}, false
		}
		text := a.text(file.Name())
		if text == nil || len(text) != file.Size() {
			return Fix{}, false
		}
		fix.Edits = append(fix.Edits, Edit{
			File: file.Name(), Start: file.Offset(edit.Pos), End: file.Offset(end),
			NewText: string(edit.NewText), FileHash: hashOf(text),
		})
	}
	return fix, true
}

func hashOf(text []byte) string { return fmt.Sprintf("%x", sha256.Sum256(text)) }

func line(text []byte, number int) string {
	for l := range bytes.Lines(text) {
		if number--; number == 0 {
			return string(bytes.TrimRight(l, "\r\n"))
		}
	}
	return ""
}

// declarationAt names the top-level declaration that holds pos. A doc comment counts as part of it.
func declarationAt(files []*ast.File, pos token.Pos) string {
	holds := func(doc *ast.CommentGroup, n ast.Node) bool {
		isAfterDocStart := doc != nil && doc.Pos() <= pos
		return pos < n.End() && (n.Pos() <= pos || isAfterDocStart)
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if holds(decl.Doc, decl) {
					return funcName(decl)
				}
			case *ast.GenDecl:
				if !holds(decl.Doc, decl) {
					continue
				}
				for _, spec := range decl.Specs {
					if pos < spec.End() {
						return specName(spec)
					}
				}
			}
		}
	}
	return ""
}

func funcName(decl *ast.FuncDecl) string {
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		for n := range ast.Preorder(decl.Recv.List[0].Type) {
			if receiver, ok := n.(*ast.Ident); ok {
				return receiver.Name + "." + decl.Name.Name
			}
		}
	}
	return decl.Name.Name
}

func specName(spec ast.Spec) string {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		return spec.Name.Name
	case *ast.ValueSpec:
		return spec.Names[0].Name
	}
	return ""
}
