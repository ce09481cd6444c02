package ssabuild

import (
	"go/ast"
	"go/token"
)

// maxBranches bounds those of a function, for its package's variables to be lifted.
const maxBranches = 4000

// findGiant returns where a declaration has more than maxBranches branches, or token.NoPos. To lift
// variables into registers, go/ssa does work of a function's blocks times its variables, or times its
// blocks again. So such a package is built without lifting, and its variables are objects like any other.
func findGiant(files []*ast.File) token.Pos {
	for _, file := range files {
		for _, decl := range file.Decls {
			if int(decl.End()-decl.Pos()) > maxBranches*len("for{}") && countBranches(decl) > maxBranches {
				return decl.Pos()
			}
		}
	}
	return token.NoPos
}

func countBranches(decl ast.Decl) (count int) {
	for node := range ast.Preorder(decl) {
		switch node.(type) {
		case *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt, *ast.CaseClause, *ast.CommClause:
			count++
		}
	}
	return count
}
