package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/origin"
)

// A variation says what an operand is in the turns of the loops around its test.
type variation uint8

const (
	oneValue variation = iota
	eachElement
	mayVary
)

// variationOf follows an operand back to the list that it is an element of, or to where it enters the loops from outside.
func variationOf(test origin.Test, v origin.Value) variation {
	if !isRepeated(test.Value, test.Stack) {
		return oneValue
	}
	for stack, seen := test.Stack, map[origin.Value]bool{}; v.ID != 0 && !seen[v]; {
		seen[v] = true
		switch term := v.Term(); {
		case term.Form == graph.Selection && term.Text == graph.AnyElement:
			if isRepeated(v, stack) {
				return eachElement
			}
			return mayVary
		case term.Form == graph.Selection, term.Form == graph.Alias:
			v = v.Arg(0)
		case term.Form == graph.Allocation:
			v = onlyContent(v)
		case term.Form == graph.Parameter && stack != nil:
			v, stack = stack.Call.Arg(int(term.Index)), stack.Outer
		case term.Form == graph.Captured && stack != nil: // it may be the variable of a caller's loop
			return mayVary
		case term.Form == graph.Parameter, term.Form == graph.Captured, term.Form == graph.PackageVariable, !isRepeated(v, stack):
			return oneValue
		}
	}
	return mayVary
}

// isRepeated reports whether a value, or one of the calls that lead to it, lies in a loop.
func isRepeated(v origin.Value, stack *origin.Stack) bool {
	return origin.IsInLoop(v) || stack != nil && isRepeated(stack.Call, stack.Outer)
}

// onlyContent returns what is assigned to a variable as a whole, if its function does so in one place.
func onlyContent(variable origin.Value) origin.Value {
	stores := slices.DeleteFunc(slices.Collect(origin.Values(variable.Frame, graph.Assignment)), func(store origin.Value) bool {
		return store.Arg(0) != variable
	})
	if len(stores) != 1 {
		return origin.Value{}
	}
	return stores[0].Arg(1)
}
