package wiring

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ast/astutil"
)

// Syntax returns the nodes around a position of this package, innermost first.
func (p *Pass) Syntax(pos token.Pos) []ast.Node {
	for _, file := range p.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			path, _ := astutil.PathEnclosingInterval(file, pos, pos)
			return path
		}
	}
	return nil
}

// IsPrivate reports whether no other package can use a name that this one declares.
func (p *Pass) IsPrivate(name string) bool { return !token.IsExported(name) || p.Pkg.Name() == "main" }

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
