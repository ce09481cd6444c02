package trace

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// This file has the zero that a function returns beside an error. Unless the code accepts that error by name, it is in doubt: the
// call may never fail, and a test that is not followed may stop the zero on its way. So a role covers it, and no finding rests on it.

// zeroOfFailure depends on data too, so that it does not look certain to a question that takes doubts to pass.
var zeroOfFailure = []Alt{{
	Value: cond.Text(""), isZero: true, isOfFailure: true,
	When: cond.Sometimes.And(cond.On(cond.Doubt, graph.GoesOn)),
}}

// IsOfFailure reports whether it is only what a failed call leaves.
func (a Alt) IsOfFailure() bool { return a.isOfFailure }

// errorInPod returns the error of a call that reads the pod's own files. That read does not fail, but a helper may for other reasons.
func (t *Tracer) errorInPod(call *link.Call) []Alt {
	var fails cond.Cond
	for _, helper := range call.Targets {
		fails = fails.Or(t.fails(helper))
	}
	return Union(Only(cond.Text("")), Under(Unknown, fails.And(failure)))
}

var failure = cond.Sometimes.And(cond.On(cond.Doubt, "a helper that reads the pod's files fails for another reason"))

// fails returns the condition under which a function may give an error.
func (t *Tracer) fails(frame *link.Frame) (when cond.Cond) {
	keepsErrors := false
	for _, reg := range frame.Returns() {
		exit := frame.At(reg)
		if err := exit.Arg(len(exit.Args) - 1); exit.Flags&graph.Failing != 0 && err != 0 {
			keepsErrors, when = true, when.Or(IsEmpty(t.Values(frame, err), false).And(t.guard(frame, exit.Guard)))
		}
	}
	if !keepsErrors {
		return cond.Always
	}
	return when
}

// zerosOf returns the empty strings that a call's functions give beside an error, for a result that is used even so.
func (t *Tracer) zerosOf(result link.Site) (alts []Alt) {
	call := result.Frame.CallAt(result.Arg(0))
	for _, c := range append(slices.Clip(call.Rows), call) {
		if len(c.Targets) > maxSources {
			return zeroOfFailure
		}
		for _, target := range c.Targets {
			for _, reg := range target.Returns() {
				exit, given := target.At(reg), zeroOfFailure
				if slices.Contains(strings.Fields(result.Text), exit.Text) { // the code expects this failure, so it is in no doubt
					given = Only(cond.Text(""))
				}
				alts = union(alts, Under(given, t.exitsWithZero(exit, int(result.Index))), nil)
			}
		}
	}
	return alts
}

func (t *Tracer) exitsWithZero(exit link.Site, index int) (when cond.Cond) {
	value := exit.Arg(len(exit.Args)/2 + index)
	if exit.Flags&graph.Failing == 0 || value == 0 {
		return nil
	}
	if exit.Frame.At(value).Op == graph.Const { // whether the zero is in doubt is for the caller to say
		return t.guard(exit.Frame, exit.Guard)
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
