package code

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ast/astutil"
)

// Syntax returns the nodes around a position in one of some files, innermost first.
func Syntax(files []*ast.File, pos token.Pos) []ast.Node {
	for _, file := range files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			path, _ := astutil.PathEnclosingInterval(file, pos, pos)
			return path
		}
	}
	return nil
}

// StartOf moves a position from the bracket or colon, where SSA puts it, to the start of its
// expression, unless that is on another line.
func StartOf(fset *token.FileSet, files []*ast.File, pos token.Pos) token.Pos {
	line := func(pos token.Pos) int { return fset.PositionFor(pos, false).Line }
	path := Syntax(files, pos)
	if len(path) == 0 {
		return pos
	}
	start := pos
	switch node := path[0].(type) {
	case *ast.CallExpr:
		start = node.Pos()
		if method, ok := node.Fun.(*ast.SelectorExpr); ok && line(start) != line(pos) {
			start = method.Sel.Pos()
		}
	case *ast.CompositeLit, *ast.KeyValueExpr:
		start = node.Pos()
	}
	if line(start) != line(pos) {
		return pos
	}
	return start
}

// InnermostFunction returns the first function declaration or literal on a path from Syntax, or nil.
func InnermostFunction(path []ast.Node) (function ast.Node, signature *ast.FuncType) {
	for _, node := range path {
		switch node := node.(type) {
		case *ast.FuncLit:
			return node, node.Type
		case *ast.FuncDecl:
			return node, node.Type
		}
	}
	return nil, nil
}

// Statements returns the statements of a block or a clause, and nil for any other node.
func Statements(node ast.Node) []ast.Stmt {
	switch node := node.(type) {
	case *ast.BlockStmt:
		return node.List
	case *ast.CaseClause:
		return node.Body
	case *ast.CommClause:
		return node.Body
	}
	return nil
}
