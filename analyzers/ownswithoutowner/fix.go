package ownswithoutowner

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

// A setter is a call that sets a plain owner reference.
type setter struct {
	At        report.Position
	OwnerKind string
	// Fix makes it a controller's. There is one only if the object is new, and so has no other controller.
	Fix *report.RemoteFix
}

// setters has those of a package and of all below it, by the Go type of the object that is owned.
var setters = rulefact.NewPackageFact("plain owners", func(pass *wiring.Pass, _ map[string][]setter) map[string][]setter {
	found := map[string][]setter{}
	if !pass.Facts.IsDeveloped && pass.Pkg.Name() != "main" {
		return nil
	}
	for _, fn := range pass.Functions() {
		for call := range code.Calls(fn) {
			if isPlainSetter(call) && len(call.Args) == 5 {
				owned := api.TypeOf(call.Arg(2))
				found[owned] = append(found[owned], setter{pass.PlaceOf(call.Pos()), model.BareName(api.TypeOf(call.Arg(1))), fixOf(pass, call)})
			}
		}
	}
	return found
})

// makeController changes the controller's one call that gives a type an owner of the kind in its For.
func makeController(pass *wiring.Pass, controller inventory.Controller, goType string) *report.RemoteFix {
	calls := slices.DeleteFunc(slices.Clone(setters.In(pass)[goType]), func(call setter) bool {
		isOfController := slices.ContainsFunc(controller.Owners, func(owner inventory.Owner) bool { return owner.Place == call.At })
		return !isOfController || !slices.Contains(controller.Watches, inventory.Watch{How: "For", What: call.OwnerKind})
	})
	if len(calls) != 1 {
		return nil
	}
	return calls[0].Fix
}

// fixOf does not block the owner's deletion, as that would take a further right.
func fixOf(pass *wiring.Pass, call code.Call) *report.RemoteFix {
	path := pass.Syntax(call.Pos())
	if len(path) == 0 || !code.IsZero(call.Last()) || !isNewAt(call) {
		return nil
	}
	syntax, _ := path[0].(*ast.CallExpr)
	if syntax == nil {
		return nil
	}
	name, ok := syntax.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	return &report.RemoteFix{Message: "Set a controller reference", Edits: []report.RemoteEdit{
		{At: pass.PlaceOf(name.Sel.Pos()), Old: name.Sel.Name, New: "SetControllerReference"},
		{At: pass.PlaceOf(syntax.Args[2].End()), New: fmt.Sprintf(", %s.WithBlockOwnerDeletion(false)", types.ExprString(name.X))},
	}}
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
