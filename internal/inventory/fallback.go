package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// markFallbacks finds the writes of a status after whose failure the whole object may be written. A program that supports
// CRDs with and without that subresource tries the one, and then the other.
func (c *collector) markFallbacks() {
	isChange := func(f found) bool { return f.Via != api.ViaOwner && f.call != nil && isWrite(f.Verbs[0]) }
	// Only a custom kind can lack the subresource, and a search is made only for one that is written in both ways.
	statusWrites := map[Resource][]int{}
	for i, f := range c.found {
		if strings.HasSuffix(f.Name, "/status") && isChange(f) && !kinds.IsBuiltinGroup(f.Group) {
			statusWrites[f.Whole()] = append(statusWrites[f.Whole()], i)
		}
	}
	wholeWrites := map[Resource][]origin.Value{}
	for _, f := range c.found {
		if statusWrites[f.Resource] != nil && isChange(f) {
			if write, ok := c.origins.At(f.call.Site); ok {
				wholeWrites[f.Resource] = appendNew(wholeWrites[f.Resource], write)
			}
		}
	}
	for resource, writes := range wholeWrites {
		var fallsBack memo[origin.Value, bool]
		for _, i := range statusWrites[resource] {
			if write, ok := c.origins.At(c.found[i].call.Site); ok {
				c.found[i].MayFallBack = fallsBack.of(write, func() bool { return c.mayFallBack(write, writes) })
			}
		}
	}
}

// mayFallBack looks in the function of a write, and in those that call it.
func (c *collector) mayFallBack(write origin.Value, wholeWrites []origin.Value) bool {
	callers, _ := c.callsTo(write.Frame)
	return slices.ContainsFunc(append(callers, write), func(failed origin.Value) bool {
		return slices.ContainsFunc(notFoundBy(failed).CallsAfter(failed), func(call origin.Value) bool {
			return call != failed && leadsToAny(call, wholeWrites)
		})
	})
}

// notFoundBy supposes that a call fails with NotFound.
func notFoundBy(call origin.Value) origin.Supposition {
	// An error that is kept in a variable is taken to be the call's only right after it.
	isItsError := func(v, test origin.Value) bool {
		if v.Term().Form == graph.Outcome {
			return v.Arg(0) == call
		}
		return test.Term().Block == call.Term().Block
	}
	return func(test origin.Test) (holds, isKnown bool) {
		switch term := test.Term(); {
		case test.Frame != call.Frame:
		case term.Form == graph.Comparison && term.Text == graph.OfErrors:
			return false, isItsError(test.Arg(0), test.Value) && test.Arg(1).Term().Form == graph.Literal
		case term.Form == graph.Outcome && term.Text == graph.Boolean:
			asked, isOfStatus := strings.CutPrefix(test.Arg(0).Term().Text, "k8s.io/apimachinery/pkg/api/errors.Is")
			return asked == "NotFound", isOfStatus && isItsError(test.Arg(0).Arg(1), test.Value)
		}
		return false, false
	}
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
	return anyBelow(next, goals)
}

// anyBelow reports whether one of some statements lies in one of some frames, or in one that those lead to.
func anyBelow(frames []*link.Frame, statements []origin.Value) bool {
	for frame := range link.Below(frames) {
		if slices.ContainsFunc(statements, func(statement origin.Value) bool { return statement.Frame == frame.Base() }) {
			return true
		}
	}
	return false
}
