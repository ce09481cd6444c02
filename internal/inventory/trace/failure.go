package trace

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// This file has the zero that a function returns beside an error. It is always in doubt: the call may never fail, and
// a test that is not followed may stop the zero on its way. So a role covers it, and no finding rests on it.

// zeroOfFailure depends on data too, so that it does not look certain to a question that takes doubts to pass.
var zeroOfFailure = []Alt{{
	Value: cond.Text(""), isZero: true, isOfFailure: true,
	When: cond.Sometimes.And(cond.On(cond.Doubt, "the code goes on with the empty result of a failed call")),
}}

// IsOfFailure reports whether it is only what a failed call leaves.
func (a Alt) IsOfFailure() bool { return a.isOfFailure }

// errorInPod returns the error of a call that reads the pod's own files. That read does not fail, but a helper may for other reasons.
func (t *Tracer) errorInPod(call *link.Call, index int) []Alt {
	var fails cond.Cond
	for result := range index {
		fails = fails.Or(t.failsWithZero(call, result))
	}
	return Union(Only(cond.Text("")), Under(Unknown, fails.And(zeroOfFailure[0].When)))
}

// failsWithZero returns the condition under which the functions of a call give an empty string beside an error.
func (t *Tracer) failsWithZero(call *link.Call, index int) (when cond.Cond) {
	for _, c := range append(slices.Clip(call.Rows), call) {
		if len(c.Targets) > maxSources {
			return cond.Always
		}
		for _, target := range c.Targets {
			for _, reg := range target.Returns() {
				when = when.Or(t.exitsWithZero(target.At(reg), index))
			}
		}
	}
	return when
}

func (t *Tracer) exitsWithZero(exit link.Site, index int) (when cond.Cond) {
	value := exit.Arg(len(exit.Args)/2 + index)
	if exit.Flags&graph.Failing == 0 || value == 0 {
		return nil
	}
	for _, alt := range t.Values(exit.Frame, value) {
		if alt.Text() == "" {
			when = when.Or(alt.When)
		}
	}
	return when.And(t.guard(exit.Frame, exit.Guard))
}

// zeroIn returns what a cell holds before anything is assigned to it. It may be in a struct that comes beside an error.
func (t *Tracer) zeroIn(cell *link.Object) []Alt {
	if root := cell.Root(); root.Class == link.Variable && root.Flags&graph.Failing != 0 {
		return Under(zeroOfFailure, t.guard(root.Frame, root.Guard))
	}
	return zero
}
