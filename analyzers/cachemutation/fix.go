package cachemutation

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/object"
	"github.com/kubevet/kubevet/internal/wiring"
)

// copyAfter copies a lister's object where a statement of its own gives it a name. DeepCopy of nil is nil. What is read
// from a store gets no fix: if the store is the program's own, the change is meant to last.
func copyAfter(pass *wiring.Pass, read object.CacheRead) []analysis.SuggestedFix {
	path := pass.Syntax(pass.Flow.Local(read.Arrival))
	if !read.IsOfLister || len(path) < 3 {
		return nil
	}
	assignment, isAssigned := path[1].(*ast.AssignStmt)
	block, isStatement := path[2].(*ast.BlockStmt)
	if !isAssigned || !isStatement || len(assignment.Rhs) != 1 {
		return nil
	}
	objects := slices.DeleteFunc(slices.Clone(assignment.Lhs), func(e ast.Expr) bool { return !copiesItself(pass.TypesInfo.TypeOf(e)) })
	if len(objects) != 1 {
		return nil
	}
	name, isName := objects[0].(*ast.Ident)
	file := pass.Fset.File(assignment.End())
	next := file.LineStart(min(file.PositionFor(assignment.End(), false).Line+1, file.LineCount()))
	following := block.List[slices.Index(block.List, ast.Stmt(assignment))+1:]
	isVariable := isName && name.Name != "_"
	hasNextLine := len(following) > 0 && following[0].Pos() >= next
	if !isVariable || !hasNextLine {
		return nil
	}
	indent := strings.Repeat("\t", file.PositionFor(assignment.Pos(), false).Column-1)
	return []analysis.SuggestedFix{{Message: "Copy the object", TextEdits: []analysis.TextEdit{
		{Pos: next, End: next, NewText: fmt.Appendf(nil, "%s%s = %[2]s.DeepCopy()\n", indent, name.Name)},
	}}}
}

func copiesItself(t types.Type) bool {
	if t == nil || types.IsInterface(t) {
		return false
	}
	member, _, _ := types.LookupFieldOrMethod(t, false, nil, "DeepCopy")
	method, ok := member.(*types.Func)
	return ok && method.Signature().Results().Len() == 1 && types.Identical(method.Signature().Results().At(0).Type(), t)
}
