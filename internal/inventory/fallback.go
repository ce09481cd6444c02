package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// markFallbacks finds the writes of a status whose failure leads to a write of the whole object. A program that supports
// CRDs with and without that subresource tries the one, and then the other.
func (c *collector) markFallbacks() {
	isChange := func(f found) bool { return f.Via != api.ViaOwner && f.call != nil && isWrite(f.Verbs[0]) }
	wholeWrites := map[Resource][]origin.Value{}
	for _, f := range c.found {
		if isChange(f) && f.Resource == f.Whole() {
			if write, ok := c.origins.At(f.call.Site); ok {
				wholeWrites[f.Resource] = appendNew(wholeWrites[f.Resource], write)
			}
		}
	}
	for i, f := range c.found {
		if !strings.HasSuffix(f.Name, "/status") || !isChange(f) || wholeWrites[f.Whole()] == nil {
			continue
		}
		if write, ok := c.origins.At(f.call.Site); ok {
			c.found[i].HasFallback = slices.ContainsFunc(onFailureOf(write), func(call origin.Value) bool {
				return leadsToAny(call, wholeWrites[f.Whole()])
			})
		}
	}
}

// onFailureOf returns the calls in a function that are made only if one of its others returns an error.
func onFailureOf(call origin.Value) []origin.Value {
	isItsError := func(v origin.Value) bool { return v.Term().Form == graph.Outcome && v.Arg(0) == call }
	succeeds := origin.Supposition(func(test origin.Test) (holds, isKnown bool) {
		switch term := test.Term(); {
		case term.Form == graph.Comparison && term.Text == graph.OfErrors:
			return true, isItsError(test.Arg(0)) && test.Arg(1).Term().Form == graph.Literal
		case term.Form == graph.Outcome && term.Text == graph.Boolean: // such as IsNotFound
			_, isLibrarys := origin.Targets(test.Arg(0))
			return false, isLibrarys && isItsError(test.Arg(0).Arg(1))
		}
		return false, false
	})
	usual := succeeds.Statements(call.Frame, graph.Invocation)
	all := slices.Collect(origin.Values(call.Frame, graph.Invocation))
	return slices.DeleteFunc(all, func(other origin.Value) bool { return slices.Contains(usual, other) })
}

// leadsToAny reports whether a call is one of some, or runs a function that may make one.
func leadsToAny(call origin.Value, goals []origin.Value) bool {
	if slices.Contains(goals, call) || call.Term().Reg == 0 {
		return slices.Contains(goals, call)
	}
	made := call.Frame.CallAt(call.Term().Reg)
	next := slices.Clone(made.Targets)
	for _, part := range slices.Concat(made.Rows, made.Escapes()) {
		next = append(next, part.Targets...)
	}
	for frame := range link.Below(next) {
		if slices.ContainsFunc(goals, func(goal origin.Value) bool { return goal.Frame == frame.Base() }) {
			return true
		}
	}
	return false
}
