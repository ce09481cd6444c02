package object

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// RetriedAt returns the call of RetryOnConflict that the object's function is a literal in, or token.NoPos.
func (o *Object) RetriedAt() token.Pos {
	if parent := o.Func.Func.Parent(); parent != nil {
		for call := range code.Calls(parent) {
			if call.Is(kube.ClientGo+"util/retry", "RetryOnConflict") && code.FunctionOf(call.Arg(2)) == o.Func.Func {
				return call.Pos()
			}
		}
	}
	return token.NoPos
}

// MayBeRenewed reports whether the function may have another resource version in the object each time that it runs.
func (o *Object) MayBeRenewed() bool {
	for range o.Func.Of(kube.Fetch) {
		return true
	}
	replaces := func(s Step) bool { return s.Action&Assign != 0 && (s.Field == "" || s.Field == "ResourceVersion") }
	if o.Atom.Root.Kind != domain.Param || o.Steps.Has(Escape, Whole) || slices.ContainsFunc(o.Steps, replaces) {
		return true
	}
	return o.Func.HasUnresolvedCalls() || assignsObject(o.Func.Func)
}

// assignsObject reports whether a function stores any object but the result of an update. The engine leaves out the
// stores on a path that fails, and those are the ones that the next attempt finds.
func assignsObject(closure *ssa.Function) bool {
	for instruction := range code.Instructions(closure) {
		store, ok := instruction.(*ssa.Store)
		if !ok || !api.IsObject(store.Val.Type()) {
			continue
		}
		result, isResult := store.Val.(*ssa.Extract)
		if !isResult {
			return true
		}
		if call, ok := code.CallOf(result.Tuple); !ok || !strings.HasPrefix(call.Method, "Update") {
			return true
		}
	}
	return false
}
