package lostconfig

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/wiring"
)

// isRedaction reports whether a write hides a credential, and is meant for no client: it wipes a
// secret, or the config is printed afterwards.
func isRedaction(pass *wiring.Pass, write *flow.Event, field kube.ConfigField) bool {
	if field.Role() != kube.RoleIdentity {
		return false
	}
	assignment := pass.Assignment(write)
	// The flow does not follow byte slices, so nil is read from the source.
	wipes := write.Args[1].IsZero() ||
		assignment != nil && slices.ContainsFunc(assignment.Rhs, func(e ast.Expr) bool { return pass.TypesInfo.Types[e].IsNil() })
	return wipes && field.IsSecret() || assignment != nil && isPrintedAfter(pass, assignment)
}

// isPrintedAfter reports whether the variable that an assignment writes through is later given whole
// to fmt or a logger. The flow does not follow such arguments.
func isPrintedAfter(pass *wiring.Pass, assignment *ast.AssignStmt) bool {
	config, path := variableOf(pass.TypesInfo, assignment.Lhs[0]), pass.Syntax(assignment.Pos())
	for node := range ast.Preorder(path[len(path)-2]) {
		call, ok := node.(*ast.CallExpr)
		if !ok || call.Pos() < assignment.End() || !prints(typeutil.Callee(pass.TypesInfo, call)) {
			continue
		}
		for _, arg := range call.Args {
			if name, ok := arg.(*ast.Ident); ok && config != nil && pass.TypesInfo.Uses[name] == config {
				return true
			}
		}
	}
	return false
}

func prints(callee types.Object) bool {
	return callee != nil && callee.Pkg() != nil && (callee.Pkg().Path() == "fmt" || kube.IsLogger(callee.Pkg().Path()))
}

// variableOf returns the variable at which a chain of selectors begins, or nil.
func variableOf(info *types.Info, e ast.Expr) types.Object {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return variableOf(info, e.X)
	case *ast.Ident:
		return info.Uses[e]
	}
	return nil
}
