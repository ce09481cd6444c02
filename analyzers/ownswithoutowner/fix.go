package ownswithoutowner

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/wiring"
)

// makeController changes the one call whose owner is of the controller's own kind, if its object is new and so has
// no other controller. Blocking the owner's deletion would take a further right, so that stays off.
func makeController(pass *wiring.Pass, controller inventory.Controller, goType string) []analysis.SuggestedFix {
	calls := callsWithOwnKind(pass, controller, goType)
	if len(calls) != 1 || !code.IsZero(calls[0].Last()) || !isNewAt(calls[0]) {
		return nil
	}
	syntax, _ := pass.Syntax(calls[0].Pos())[0].(*ast.CallExpr)
	if syntax == nil {
		return nil
	}
	name, ok := syntax.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	end := syntax.Args[2].End()
	return []analysis.SuggestedFix{{Message: "Set a controller reference", TextEdits: []analysis.TextEdit{
		{Pos: name.Sel.Pos(), End: name.Sel.End(), NewText: []byte("SetControllerReference")},
		{Pos: end, End: end, NewText: fmt.Appendf(nil, ", %s.WithBlockOwnerDeletion(false)", types.ExprString(name.X))},
	}}}
}

// callsWithOwnKind returns the controller's calls in this package that give a type an owner of the kind in its For.
func callsWithOwnKind(pass *wiring.Pass, controller inventory.Controller, goType string) (calls []code.Call) {
	for _, fn := range pass.Functions() {
		for call := range code.Calls(fn) {
			if !isPlainSetter(call) || len(call.Args) != 5 || api.TypeOf(call.Arg(2)) != goType {
				continue
			}
			isOfController := func(owner inventory.Owner) bool { return pass.Pos(owner.Place) == call.Pos() }
			ownKind := inventory.Watch{How: "For", What: model.BareName(api.TypeOf(call.Arg(1)))}
			if slices.ContainsFunc(controller.Owners, isOfController) && slices.Contains(controller.Watches, ownKind) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

func isPlainSetter(call code.Call) bool { return call.Is(api.ControllerUtil, "SetOwnerReference") }

// isNewAt reports whether the call's object is a literal that has at most been given plain owners.
func isNewAt(call code.Call) bool {
	object, isLiteral := code.Resolve(call.Arg(2)).(*ssa.Alloc)
	if !isLiteral || object.Parent() != call.Parent() {
		return false
	}
	for other := range code.Calls(call.Parent()) {
		takes := slices.ContainsFunc(other.Args, func(arg ssa.Value) bool { return arg != nil && code.Resolve(arg) == object })
		if takes && !isPlainSetter(other) && !code.Precedes(call.CallInstruction, other.CallInstruction) {
			return false
		}
	}
	return true
}
