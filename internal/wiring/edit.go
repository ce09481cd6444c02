package wiring

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// InsertAfter returns the edit that puts a new statement on the line after another, whose comment
// stays with it. There is none if the statement is part of a header, as of an if.
func (p *Pass) InsertAfter(statement ast.Stmt, text string) (analysis.TextEdit, bool) {
	path := p.Syntax(statement.Pos())
	i := slices.Index(path, ast.Node(statement))
	if i < 0 || !slices.Contains(Statements(path[i+1]), statement) {
		return analysis.TextEdit{}, false
	}
	position := func(pos token.Pos) token.Position { return p.Fset.PositionFor(pos, false) }
	end, list := statement.End(), Statements(path[i+1])
	next := path[i+1].End() - 1
	if n := slices.Index(list, statement) + 1; n < len(list) {
		next = list[n].Pos()
	}
	if next >= end && position(next).Line == position(end).Line {
		return analysis.TextEdit{Pos: end, End: end, NewText: []byte("; " + text)}, true
	}
	file := p.Fset.File(end)
	line := position(end).Line
	for _, group := range path[len(path)-1].(*ast.File).Comments {
		for _, comment := range group.List {
			if comment.Pos() >= end && position(comment.Pos()).Line == line {
				line = position(comment.End()).Line
			}
		}
	}
	start, indent := file.LineStart(line+1), strings.Repeat("\t", position(statement.Pos()).Column-1)
	return analysis.TextEdit{Pos: start, End: start, NewText: []byte(indent + text + "\n")}, true
}
