package lostconfig

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/restconfig"
	"github.com/kubevet/kubevet/internal/wiring"
)

// isRedaction reports whether a write hides a credential, and is meant for no client: it wipes a
// secret, or the config is printed afterwards.
func isRedaction(pass *wiring.Pass, write *summary.Event, field restconfig.ConfigField) bool {
	if field.Role() != restconfig.RoleIdentity {
		return false
	}
	assignment := pass.Assignment(write)
	// The flow does not follow byte slices, so nil is read from the source.
	wipes := events.AccessOf(write).Value.IsZero() ||
		assignment != nil && slices.ContainsFunc(assignment.Rhs, func(e ast.Expr) bool { return pass.TypesInfo.Types[e].IsNil() })
	if wipes && isSecret(field) {
		return true
	}
	return assignment != nil && isPrintedAfter(pass, assignment)
}

// isPrintedAfter reports whether a whole config is given to fmt or a logger after an assignment, in
// the same declaration. The flow does not follow such arguments.
func isPrintedAfter(pass *wiring.Pass, assignment *ast.AssignStmt) bool {
	isConfig := func(arg ast.Expr) bool { return model.TypeName(pass.TypesInfo.TypeOf(arg)) == kube.RESTConfig }
	path := pass.Syntax(assignment.Pos())
	for node := range ast.Preorder(path[len(path)-2]) {
		call, ok := node.(*ast.CallExpr)
		isLaterCall := ok && call.Pos() >= assignment.End()
		if isLaterCall && prints(typeutil.Callee(pass.TypesInfo, call)) && slices.ContainsFunc(call.Args, isConfig) {
			return true
		}
	}
	return false
}

func prints(callee types.Object) bool {
	if callee == nil || callee.Pkg() == nil {
		return false
	}
	return callee.Pkg().Path() == "fmt" || kube.IsLogger(callee.Pkg().Path())
}
