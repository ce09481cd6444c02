package object

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/wiring"
)

// A List is a call of controller-runtime's List or DeleteAllOf that has options.
type List struct {
	Syntax *ast.CallExpr
	// Subject is the one API object, or reconciler's request, that the options are written in terms of, if there is one.
	// Its name means it at the call, and it is assigned only where it is declared.
	Subject     *types.Var
	SubjectType string
}

// Lists returns those of a package of the project.
func Lists(pass *wiring.Pass) (lists []List) {
	if !pass.Facts.IsDeveloped && pass.Pkg.Name() != "main" {
		return nil
	}
	for _, file := range pass.Files {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || len(call.Args) < 3 {
				continue
			}
			callee, ok := typeutil.Callee(pass.TypesInfo, call).(*types.Func)
			if ok && slices.Contains([]string{"ListOption", "DeleteAllOfOption"}, api.OptionOf(callee.Signature())) {
				lists = append(lists, listAt(pass, call))
			}
		}
	}
	return lists
}

func listAt(pass *wiring.Pass, call *ast.CallExpr) List {
	path := pass.Syntax(call.Lparen)
	values := assignmentsIn(pass.TypesInfo, path[len(path)-2])
	var seen, subjects []*types.Var
	for queue := slices.Clone(call.Args[2:]); len(queue) > 0; queue = queue[1:] {
		for node := range ast.Preorder(queue[0]) {
			name, _ := node.(*ast.Ident)
			variable, ok := pass.TypesInfo.Uses[name].(*types.Var)
			if !ok || slices.Contains(seen, variable) {
				continue
			}
			if seen = append(seen, variable); hasNamespace(variable.Type()) && variable.Name() != "ObjectMeta" {
				subjects = append(subjects, variable)
			} else if !variable.IsField() {
				queue = append(queue, values[variable]...)
			}
		}
	}
	if len(subjects) != 1 {
		return List{Syntax: call}
	}
	subject, declarations := subjects[0], 1
	if subject.Kind() != types.LocalVar {
		declarations = 0
	}
	_, meant := pass.Pkg.Scope().Innermost(call.Pos()).LookupParent(subject.Name(), call.Pos())
	if meant != types.Object(subject) || len(values[subject]) > declarations || mayBeBlank(pass.TypesInfo, path, call) {
		return List{Syntax: call}
	}
	return List{call, subject, model.TypeName(subject.Type())}
}

func hasNamespace(t types.Type) bool {
	field, _, _ := types.LookupFieldOrMethod(t, true, nil, "Namespace")
	_, isField := field.(*types.Var)
	return isField && (api.IsObject(t) || model.TypeName(t) == api.ReconcileRequest)
}

// assignmentsIn returns the expressions that a declaration assigns to each of its variables.
func assignmentsIn(info *types.Info, declaration ast.Node) map[*types.Var][]ast.Expr {
	values := map[*types.Var][]ast.Expr{}
	add := func(target ast.Expr, i int, given []ast.Expr) {
		name, _ := target.(*ast.Ident)
		if variable, ok := info.ObjectOf(name).(*types.Var); ok && len(given) > 0 {
			values[variable] = append(values[variable], given[min(i, len(given)-1)])
		}
	}
	for node := range ast.Preorder(declaration) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for i, target := range node.Lhs {
				add(target, i, node.Rhs)
			}
		case *ast.ValueSpec:
			for i, name := range node.Names {
				add(name, i, node.Values)
			}
		}
	}
	return values
}

// mayBeBlank reports whether a call lies behind a test of an error, where an object that was not found has no namespace.
func mayBeBlank(info *types.Info, path []ast.Node, call *ast.CallExpr) bool {
	for _, outer := range path {
		branch, ok := outer.(*ast.IfStmt)
		if !ok || call.Pos() < branch.Body.Pos() {
			continue
		}
		for node := range ast.Preorder(branch.Cond) {
			if value, ok := node.(ast.Expr); ok && info.TypeOf(value) != nil && code.IsError(info.TypeOf(value)) {
				return true
			}
		}
	}
	return false
}
