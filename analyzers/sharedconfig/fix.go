package sharedconfig

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/wiring"
)

// copyFirst copies the config where the loan is put in a local variable. There is no fix if the
// function makes no other use of that variable: the write would then be lost.
func (l *loan) copyFirst(pass *wiring.Pass) []analysis.SuggestedFix {
	call := l.path[0].(*ast.CallExpr)
	assignment, ok := l.path[1].(*ast.AssignStmt)
	if !ok || len(assignment.Rhs) != 1 {
		return nil
	}
	variable, ok := assignment.Lhs[0].(*ast.Ident)
	if !ok || !isUsedWhole(pass, l.path[len(l.path)-2], variable) {
		return nil
	}
	name, edits, ok := importRest(pass, l.path[len(l.path)-1].(*ast.File), call.Pos())
	if !ok {
		return nil
	}
	list := code.Statements(l.path[2])
	i := slices.Index(list, ast.Stmt(assignment))
	if i < 0 {
		return nil
	}
	// CopyConfig panics on nil, so the copy waits for the checks that come before the first use.
	following, object := list[i+1:], pass.TypesInfo.ObjectOf(variable)
	use := slices.IndexFunc(following, func(s ast.Stmt) bool { return mentionsOf(pass, s, object).uses > 0 })
	if use < 0 {
		return nil
	}
	after := ast.Stmt(assignment)
	for _, statement := range following[:use] {
		if mayLeave(statement) {
			after = statement
		}
	}
	succeeded := len(assignment.Lhs) > 1 && slices.ContainsFunc(following[:use], func(s ast.Stmt) bool {
		return leavesOn(pass, s, assignment.Lhs[len(assignment.Lhs)-1])
	})
	neverNil := (succeeded || isLibraryGetter(pass, call)) && mentionsOf(pass, l.path[2], object).nilTests == 0
	switch {
	case !neverNil && !dereferences(pass, following[use], object):
		return nil
	case len(assignment.Lhs) == 1 && (neverNil || after == assignment):
		edits = append(edits, insert(call.Pos(), name+".CopyConfig("), insert(call.End(), ")"))
	default:
		edit, _ := pass.InsertAfter(after, fmt.Sprintf("%s = %s.CopyConfig(%[1]s)", variable.Name, name))
		edits = append(edits, edit)
	}
	return []analysis.SuggestedFix{{Message: "Write to a copy of the config", TextEdits: edits}}
}

// isLibraryGetter reports whether a manager or a cluster is asked for its config, which it always has.
func isLibraryGetter(pass *wiring.Pass, call *ast.CallExpr) bool {
	getter := typeutil.Callee(pass.TypesInfo, call)
	return getter != nil && getter.Pkg() != nil && strings.HasPrefix(getter.Pkg().Path(), "sigs.k8s.io/controller-runtime/")
}

// mentions counts the appearances of a variable.
type mentions struct{ uses, nilTests int }

func mentionsOf(pass *wiring.Pass, within ast.Node, variable types.Object) (m mentions) {
	names := func(e ast.Node) bool {
		name, ok := e.(*ast.Ident)
		return ok && pass.TypesInfo.Uses[name] == variable
	}
	comparesWithNil := func(x, y ast.Expr) bool { return names(x) && pass.TypesInfo.Types[y].IsNil() }
	ast.Inspect(within, func(node ast.Node) bool {
		if test, ok := node.(*ast.BinaryExpr); ok && (comparesWithNil(test.X, test.Y) || comparesWithNil(test.Y, test.X)) {
			m.nilTests++
			return false
		}
		if names(node) {
			m.uses++
		}
		return true
	})
	return m
}

// dereferences reports whether a statement panics when the variable is nil, whatever else holds.
func dereferences(pass *wiring.Pass, statement ast.Stmt, variable types.Object) bool {
	var selected ast.Expr
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		selected = statement.Lhs[0]
	case *ast.ExprStmt:
		if call, ok := statement.X.(*ast.CallExpr); ok {
			selected = call.Fun // the methods of a config read its fields
		}
	}
	_, selects := selected.(*ast.SelectorExpr)
	return selects && mentionsOf(pass, selected, variable).uses > 0
}

// mayLeave reports whether the statement after this one may be skipped.
func mayLeave(statement ast.Stmt) bool {
	switch statement.(type) {
	case *ast.AssignStmt, *ast.DeclStmt, *ast.IncDecStmt:
		return false
	}
	return true
}

// isUsedWhole reports whether a local variable is used other than to select a field or method.
func isUsedWhole(pass *wiring.Pass, function ast.Node, variable *ast.Ident) bool {
	object, uses := pass.TypesInfo.ObjectOf(variable), 0
	if object == nil || object.Parent() == pass.Pkg.Scope() {
		return false
	}
	ast.Inspect(function, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			_, ofVariable := selector.X.(*ast.Ident)
			return !ofVariable
		}
		if name, ok := node.(*ast.Ident); ok && name.Pos() > variable.Pos() && pass.TypesInfo.Uses[name] == object {
			uses++
		}
		return true
	})
	return uses > 0
}

// leavesOn reports whether a statement tests a result, and returns on that branch.
func leavesOn(pass *wiring.Pass, statement ast.Stmt, result ast.Expr) bool {
	test, isIf := statement.(*ast.IfStmt)
	name, isName := result.(*ast.Ident)
	isPlainIf := isIf && test.Else == nil && len(test.Body.List) > 0
	if !isPlainIf || !isName {
		return false
	}
	_, returns := test.Body.List[len(test.Body.List)-1].(*ast.ReturnStmt)
	failed := types.ExprString(test.Cond)
	testsFailure := failed == name.Name+" != nil" || failed == "!"+name.Name
	return returns && testsFailure && pass.TypesInfo.ObjectOf(name) != nil
}

// importRest returns the name of package rest at pos, and the edit that imports it if the file does not.
func importRest(pass *wiring.Pass, file *ast.File, pos token.Pos) (name string, edits []analysis.TextEdit, ok bool) {
	path := strings.TrimSuffix(kube.RESTConfig, ".Config")
	lookup := func(name string) types.Object {
		_, object := pass.Pkg.Scope().Innermost(pos).LookupParent(name, pos)
		return object
	}
	for _, spec := range file.Imports {
		if imported := pass.TypesInfo.PkgNameOf(spec); imported != nil && imported.Imported().Path() == path {
			return imported.Name(), nil, lookup(imported.Name()) == imported
		}
	}
	if len(file.Imports) == 0 || lookup("rest") != nil {
		return "", nil, false
	}
	return "rest", []analysis.TextEdit{addImport(file, path)}, true
}

// addImport puts a path before the first import of a module that sorts after it, or after the last
// from its host, or else in a group of its own.
func addImport(file *ast.File, path string) analysis.TextEdit {
	quoted, group := strconv.Quote(path), file.Decls[0].(*ast.GenDecl)
	if !group.Lparen.IsValid() {
		return insert(group.Pos(), "import "+quoted+"\n")
	}
	host, _, _ := strings.Cut(path, "/")
	edit := insert(group.Rparen, "\n\t"+quoted+"\n")
	for _, spec := range group.Specs {
		spec := spec.(*ast.ImportSpec)
		switch other, _ := strconv.Unquote(spec.Path.Value); {
		case other > path && !kube.IsStandard(other):
			return insert(spec.Pos(), quoted+"\n\t")
		case strings.HasPrefix(other, host+"/") && spec.Comment == nil:
			edit = insert(spec.End(), "\n\t"+quoted)
		}
	}
	return edit
}

func insert(pos token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
}
