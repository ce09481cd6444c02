package tokenfile

import (
	"go/ast"
	"go/constant"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/wiring"
)

// isPodsOwn reports whether a token is read from the pod's own token file. The file that wins then
// holds the same account. The flow does not follow bytes, so this is read from the source.
func isPodsOwn(pass *wiring.Pass, write *summary.Event) bool {
	return events.AccessOf(write).Value.All(func(token domain.Ref) bool {
		return token.Kind == domain.Unknown && slices.ContainsFunc(append(token.Calls[:], token.Pos), func(pos domain.Pos) bool {
			call := callAround(pass.Syntax(pass.Flow.Local(pos)))
			hasOneArgument := call != nil && len(call.Args) == 1
			return namesPodToken(pass, call) || hasOneArgument && namesPodToken(pass, definition(pass, call.Args[0]))
		})
	})
}

func callAround(path []ast.Node) *ast.CallExpr {
	for _, node := range path {
		if call, ok := node.(*ast.CallExpr); ok {
			return call
		}
	}
	return nil
}

// definition returns the call from whose results a variable is declared, or nil.
func definition(pass *wiring.Pass, e ast.Expr) *ast.CallExpr {
	name, ok := e.(*ast.Ident)
	if !ok || pass.TypesInfo.Uses[name] == nil {
		return nil
	}
	for _, node := range pass.Syntax(pass.TypesInfo.Uses[name].Pos()) {
		if assignment, ok := node.(*ast.AssignStmt); ok && len(assignment.Rhs) == 1 {
			call, _ := assignment.Rhs[0].(*ast.CallExpr)
			return call
		}
	}
	return nil
}

func namesPodToken(pass *wiring.Pass, call *ast.CallExpr) bool {
	return call != nil && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		path := pass.TypesInfo.Types[arg].Value
		return path != nil && path.Kind() == constant.String && isPodTokenFile(constant.StringVal(path))
	})
}
