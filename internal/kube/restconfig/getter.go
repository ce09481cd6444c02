package restconfig

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// Getter returns the path to the call in body that gave it a pointer to a config, innermost
// node first. A call that takes a config may only hand that one back, and is no getter.
func Getter(pass *analysis.Pass, body *flow.FuncInfo, pointer domain.Ref) ([]ast.Node, bool) {
	for _, hop := range pointer.Hops() {
		path := code.Syntax(pass.Files, token.Pos(hop.Pos))
		i := slices.IndexFunc(path, func(node ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			return ok && domain.Pos(call.Lparen) == hop.Pos
		})
		if i < 0 || domain.Pos(functionPos(path)) != body.Pos {
			continue
		}
		signature, ok := pass.TypesInfo.TypeOf(path[i].(*ast.CallExpr).Fun).Underlying().(*types.Signature)
		if ok && hasConfig(signature.Results()) && !hasConfig(signature.Params()) {
			return path[i:], true
		}
	}
	return nil, false
}

func hasConfig(variables *types.Tuple) bool {
	for v := range variables.Variables() {
		if model.TypeName(v.Type()) == kube.RESTConfig {
			return true
		}
	}
	return false
}

// functionPos returns the position of the innermost function of a path, as a FuncInfo has it.
func functionPos(path []ast.Node) token.Pos {
	switch function, _ := code.InnermostFunction(path); function := function.(type) {
	case *ast.FuncLit:
		return function.Pos()
	case *ast.FuncDecl:
		return function.Name.Pos()
	}
	return token.NoPos
}
