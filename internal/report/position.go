package report

import (
	"cmp"
	"go/ast"
	"go/token"
)

// A Position is a place in a file that outlives a token.FileSet, so facts, the cache and every format can hold it.
// File is absolute. Line and Column, which counts bytes, start at 1.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// PositionOf drops the offset, which means nothing once the file is edited.
func PositionOf(p token.Position) Position { return Position{p.Filename, p.Line, p.Column} }

// Token is the inverse of PositionOf.
func (p Position) Token() token.Position {
	return token.Position{Filename: p.File, Line: p.Line, Column: p.Column}
}

// Compare orders positions by file, line and column.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// In returns the position in one of some files, or token.NoPos.
func (p Position) In(fset *token.FileSet, files []*ast.File) token.Pos {
	for _, file := range files {
		if f := fset.File(file.FileStart); f.Name() == p.File && p.Line > 0 && p.Line <= f.LineCount() {
			return f.LineStart(p.Line) + token.Pos(p.Column-1)
		}
	}
	return token.NoPos
}
