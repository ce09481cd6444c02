package deadpredicate

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/object"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

// names has an entry for each function, method and package variable that lets an update through only if its
// generation has changed.
type names map[string][]bool

func (n names) has(name string) bool {
	return n[name] != nil || strings.HasPrefix(name, kube.RuntimePkg+"predicate.") && strings.HasSuffix(name, "GenerationChangedPredicate.Update")
}

var generationTests = rulefact.NewPackageFact("deadpredicate", func(pass *wiring.Pass, imported map[string][]bool) map[string][]bool {
	all := names(maps.Clone(imported))
	for known := -1; known < len(all); { // one may call another
		known = len(all)
		for _, fn := range pass.Functions() {
			if takesUpdate(fn) && all.decides(fn) {
				all[code.NameOf(fn)] = []bool{true}
			}
		}
	}
	for _, name := range pass.Pkg.Scope().Names() {
		declared, isType := pass.Pkg.Scope().Lookup(name).(*types.TypeName)
		if !isType {
			continue
		}
		promoted, _, _ := types.LookupFieldOrMethod(declared.Type(), true, nil, "Update")
		if method, ok := promoted.(*types.Func); ok && all.has(model.FuncName(method)) {
			all[pass.Pkg.Path()+"."+name+".Update"] = []bool{true}
		}
	}
	for _, name := range object.PredicateVariables(pass, all.has) {
		all[name] = []bool{true}
	}
	maps.DeleteFunc(all, func(name string, _ []bool) bool { return imported[name] != nil })
	return all
})

func takesUpdate(fn *ssa.Function) bool {
	if len(fn.Params) == 0 || fn.Signature.Results().Len() != 1 {
		return false
	}
	return strings.HasSuffix(model.TypeName(fn.Params[len(fn.Params)-1].Type()), "UpdateEvent")
}

// decides reports whether a function can return true, and only if two generations differ.
func (n names) decides(fn *ssa.Function) (needs bool) {
	for instruction := range code.Instructions(fn) {
		if exit, ok := instruction.(*ssa.Return); ok && !code.IsZero(exit.Results[0]) {
			if needs = n.needsGeneration(exit.Results[0], exit.Block(), 0); !needs {
				return false
			}
		}
	}
	return needs
}

// needsGeneration reports whether an answer that is given in a block can be true only if two generations differ.
func (n names) needsGeneration(answer ssa.Value, block *ssa.BasicBlock, depth int) bool {
	const maxDepth = 3
	if n.showsChange(answer, true) {
		return true
	}
	for branch, taken := range code.Branches(block) {
		if n.showsChange(branch.Cond, branch.Block().Succs[0] == taken) {
			return true
		}
	}
	phi, ok := answer.(*ssa.Phi)
	if !ok || depth > maxDepth || !slices.ContainsFunc(phi.Edges, func(edge ssa.Value) bool { return !code.IsZero(edge) }) {
		return false
	}
	for i, edge := range phi.Edges {
		if !code.IsZero(edge) && !n.needsGeneration(edge, phi.Block().Preds[i], depth+1) {
			return false
		}
	}
	return true
}

// showsChange reports whether two generations differ if a test has this outcome.
func (n names) showsChange(test ssa.Value, outcome bool) bool {
	if call, ok := code.CallOf(test); ok {
		return outcome && n.has(call.Name)
	}
	comparison, ok := test.(*ssa.BinOp)
	if !ok || !isGeneration(comparison.X) || !isGeneration(comparison.Y) {
		return false
	}
	return code.IsEquality(comparison) && outcome == (comparison.Op == token.NEQ)
}

func isGeneration(v ssa.Value) bool {
	call, isCall := code.CallOf(v)
	return isCall && call.Method == "GetGeneration" || strings.HasSuffix(code.PathOf(v).Fields, "ObjectMeta.Generation.")
}
