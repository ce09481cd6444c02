package driver

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/report"
)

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

func (a *analyses) position(pos token.Pos) Position {
	p := a.run.fset.Position(pos)
	return Position{p.Filename, p.Line, p.Column}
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
		hash := sha256.Sum256(text)
		fix.Edits = append(fix.Edits, Edit{
			File: file.Name(), Start: file.Offset(edit.Pos), End: file.Offset(end),
			NewText: string(edit.NewText), FileHash: hex.EncodeToString(hash[:]),
		})
	}
	return fix, true
}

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
		return pos < n.End() && (n.Pos() <= pos || doc != nil && doc.Pos() <= pos)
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
