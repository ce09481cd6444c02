package wiring

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file holds the questions about configs that more than one rule asks.

// WritePos returns where a write is reported: at its assignment, or at the call that leads to it.
func (p *Pass) WritePos(write *summary.Event) token.Pos {
	pos := p.Flow.Local(write.Pos)
	if assignment := p.Assignment(write); assignment != nil {
		return assignment.Pos()
	}
	return pos
}

// Assignment returns the statement that a write is, or nil if a call makes it.
func (p *Pass) Assignment(write *summary.Event) *ast.AssignStmt {
	if write.Pos != write.Origin || write.Owner == "" {
		return nil
	}
	for _, node := range p.Syntax(p.Flow.Local(write.Pos)) {
		if statement, ok := node.(ast.Stmt); ok {
			assignment, _ := statement.(*ast.AssignStmt)
			return assignment
		}
	}
	return nil
}

// ConfigGetter returns the path to the call in body that gave it a pointer to a config, innermost
// node first. A call that takes a config may only hand that one back, and is no getter.
func (p *Pass) ConfigGetter(body *flow.FuncInfo, pointer domain.Ref) ([]ast.Node, bool) {
	for _, hop := range pointer.Hops() {
		path := p.Syntax(p.Flow.Local(hop.Pos))
		i := slices.IndexFunc(path, func(node ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			return ok && domain.Pos(call.Lparen) == hop.Pos
		})
		if i < 0 || domain.Pos(functionPos(path)) != body.Pos {
			continue
		}
		signature, ok := p.TypesInfo.TypeOf(path[i].(*ast.CallExpr).Fun).Underlying().(*types.Signature)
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
	switch function, _ := InnermostFunction(path); function := function.(type) {
	case *ast.FuncLit:
		return function.Pos()
	case *ast.FuncDecl:
		return function.Name.Pos()
	}
	return token.NoPos
}
