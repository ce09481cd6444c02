package wiring

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// Syntax returns the nodes around a position of this package, innermost first.
func (p *Pass) Syntax(pos token.Pos) []ast.Node { return code.Syntax(p.Files, pos) }

// IsPrivate reports whether no other package can use a name that this one declares.
func (p *Pass) IsPrivate(name string) bool { return !token.IsExported(name) || p.Pkg.Name() == "main" }

// WritePos returns where a write is reported: at its assignment, or at the call that leads to it.
func (p *Pass) WritePos(write *summary.Event) token.Pos {
	pos := p.Flow.Local(write.Pos)
	if assignment := p.Assignment(write); assignment != nil {
		return assignment.Pos()
	}
	return pos
}

// Assignment returns the statement that a write is, or nil if a call makes it.
func (p *Pass) Assignment(write *summary.Event) *ast.AssignStmt {
	if write.Pos != write.Origin || write.Owner == "" {
		return nil
	}
	for _, node := range p.Syntax(p.Flow.Local(write.Pos)) {
		if statement, ok := node.(ast.Stmt); ok {
			assignment, _ := statement.(*ast.AssignStmt)
			return assignment
		}
	}
	return nil
}

// InsertAfter returns the edit that puts a new statement on the line after another, whose comment
// stays with it. There is none if the statement is part of a header, as of an if.
func (p *Pass) InsertAfter(statement ast.Stmt, text string) (analysis.TextEdit, bool) {
	path := p.Syntax(statement.Pos())
	i := slices.Index(path, ast.Node(statement))
	if i < 0 || !slices.Contains(code.Statements(path[i+1]), statement) {
		return analysis.TextEdit{}, false
	}
	position := func(pos token.Pos) token.Position { return p.Fset.PositionFor(pos, false) }
	end, list := statement.End(), code.Statements(path[i+1])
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
