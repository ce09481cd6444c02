package inventory

import (
	"iter"
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// A steadyRun is the reconcile that a write of a stamp causes: it meets no error, and nothing else has changed.
type steadyRun struct {
	*collector
	*worker
	stamp origin.Change
	saves []origin.Value
	// isStamped says that the tests which are being judged come after the stamp.
	isStamped bool
	steps     int
}

// maxSteps bounds the functions that are looked into for one stamp.
const maxSteps = 200

// written returns where such a run writes the stamp, if it surely makes and writes it.
func (r *steadyRun) written() (report.Position, bool) {
	if r.saves == nil {
		return report.Position{}, false
	}
	save, ok := r.climb(r.stamp.Value, origin.Value{})
	if !ok || r.isStampUndone() {
		return report.Position{}, false
	}
	return placeOf(save.Site()), true
}

// climb follows a statement out to the reconciler. save is the write that follows it in a callee, if one does.
func (r *steadyRun) climb(statement, save origin.Value) (origin.Value, bool) {
	r.isStamped = false
	if r.steps++; r.steps > maxSteps || !origin.Reaches(origin.Value{Frame: statement.Frame}, []origin.Value{statement}, r.judge) {
		return origin.Value{}, false
	}
	if r.followsCreation(statement) {
		return origin.Value{}, false
	}
	if r.isStamped = true; save.ID == 0 {
		save = r.saveAfter(statement)
	}
	if slices.Contains(r.roots, statement.Frame) {
		return save, save.ID != 0
	}
	for _, call := range r.sureCallsTo(statement.Frame) {
		if save, ok := r.climb(call, save); ok {
			return save, true
		}
	}
	return origin.Value{}, false
}

func (r *steadyRun) sureCallsTo(frame *link.Frame) []origin.Value {
	calls, _ := r.callsTo(frame)
	return slices.DeleteFunc(calls, func(call origin.Value) bool { return !r.has[call.Frame] || !slices.Contains(r.callees(call), frame) })
}

// callees returns the function that a call surely runs: its only target, or what it hands to a library that retries.
func (r *steadyRun) callees(call origin.Value) []*link.Frame {
	if targets, isOpaque := origin.Targets(call); !isOpaque && len(targets) == 1 {
		return targets
	}
	if !api.Retries(call.Term().Text) || call.Term().Reg == 0 {
		return nil
	}
	escapes := call.Frame.CallAt(call.Term().Reg).Escapes()
	if len(escapes) == 0 {
		return nil
	}
	return escapes[len(escapes)-1].Targets
}

// saveAfter returns a write that surely follows a statement, or the start of a function, before that function returns.
func (r *steadyRun) saveAfter(statement origin.Value) (first origin.Value) {
	var later []origin.Value
	for call := range origin.Values(statement.Frame, graph.Invocation) {
		save := r.saveBy(call)
		if save.ID == 0 || call == statement {
			continue
		}
		isDeferred := call.Term().Index == 1
		if isDeferred && origin.Reaches(origin.Value{Frame: call.Frame}, []origin.Value{call}, r.judge) {
			return save
		}
		if later = append(later, call); origin.Reaches(statement, later, r.judge) {
			return save
		}
	}
	return origin.Value{}
}

// saveBy returns the write that a call is, or surely leads to.
func (r *steadyRun) saveBy(call origin.Value) origin.Value {
	if slices.Contains(r.saves, call) {
		return call
	}
	for _, callee := range r.callees(call) {
		if callee.Body() != nil && anyBelow([]*link.Frame{callee}, r.saves) {
			if r.steps++; r.steps <= maxSteps {
				return r.saveAfter(origin.Value{Frame: callee})
			}
		}
	}
	return origin.Value{}
}

// isStampTested reports whether the reconciler looks at the stamp that it has left, as one that spaces out its writes does.
func (r *steadyRun) isStampTested() (is, isKnown bool) {
	isStamp := func(o origin.Origin) bool { return o.IsWithin(r.stamp.Path) && o.Type == r.own.GoType }
	tests := func(frame *link.Frame) iter.Seq[origin.Value] { return slices.Values(origin.Tests(frame)) }
	return r.origins.Search(r.frames, tests, func(operands [][]origin.Origin) bool {
		return slices.ContainsFunc(slices.Concat(operands...), isStamp)
	})
}

// isStampUndone reports whether the reconciler also gives the stamp's field another value, as one does that compares
// without the time or puts the old time back, or whether it deletes its own object.
func (r *steadyRun) isStampUndone() bool {
	field := r.stamp.Arg(0).Term().Text
	for _, frame := range r.frames {
		for other := range origin.Values(frame, graph.Assignment) {
			if field != graph.AnyElement && origin.Selects(other.Arg(0), field) && !r.isCurrentTime(other.Arg(1)) {
				return true
			}
		}
	}
	return slices.ContainsFunc(r.found, func(f found) bool {
		return f.call.Sends("Delete") && f.Resource == r.own.Resource && r.has[f.site.Frame.Base()]
	})
}

// followsCreation reports whether a function always makes a Create before a statement. In the next run, that fails.
func (r *steadyRun) followsCreation(statement origin.Value) bool {
	for _, call := range statement.Frame.Calls {
		creation, ok := r.origins.At(call.Site)
		isBefore := ok && call.Sends("Create") && creation.ID < statement.ID
		if isBefore && origin.Reaches(origin.Value{Frame: statement.Frame}, []origin.Value{creation}, r.judge) {
			return true
		}
	}
	return false
}

// judge says which way a test goes in such a run.
func (r *steadyRun) judge(test origin.Test, isAvoidable bool) origin.Way {
	plain, isNegated := origin.Plain(test)
	if holds, isKnown := r.outcomeOf(plain); isKnown && holds != isNegated {
		return origin.IfTrue
	} else if isKnown {
		return origin.IfFalse
	}
	// A step that runs only now and then may ask for a requeue. That is no state of rest.
	if isAvoidable && origin.Selects(plain.Value, "Requeue", "RequeueAfter") {
		return origin.Either
	}
	if slices.ContainsFunc(r.origins.Influences(test.Value), r.mayChange) {
		return origin.Both
	}
	return origin.Either
}

// outcomeOf knows the tests that open most reconcilers, and that of whether the status has changed.
func (r *steadyRun) outcomeOf(test origin.Test) (holds, isKnown bool) {
	if test.Term().Form == graph.Selection {
		origins := r.origins.Of(test.Value, test.Stack)
		isOther := func(o origin.Origin) bool { return !o.IsWithin("DeletionTimestamp") }
		return false, len(origins) > 0 && !slices.ContainsFunc(origins, isOther)
	}
	if test.Term().Form != graph.Outcome {
		return false, false
	}
	name := test.Arg(0).Term().Text
	if holds, isKnown = api.AtRest(name); isKnown || !api.ComparesDeeply(name) {
		return holds, isKnown
	}
	comparesStatus := func(o origin.Origin) bool {
		holdsStatus := o.Text == "Status" || o.Text == ""
		return o.Class == origin.Field && o.Type == r.own.GoType && holdsStatus
	}
	return false, r.isStamped && slices.ContainsFunc(r.origins.Of(test.Value, test.Stack), comparesStatus)
}

// mayChange reports whether something can differ between a run and the next, though nobody edits the object.
func (r *steadyRun) mayChange(o origin.Origin) bool {
	switch o.Class {
	case origin.Field:
		isOwn := r.fieldOf(o, r.worker).GoType == r.own.GoType
		isSteady := o.IsWithin("Spec") || o.IsWithin("Name") || o.IsWithin("Namespace")
		return !isOwn || r.isAssigned(o) || !isSteady
	case origin.Library:
		return !api.IsRepeatable(o.Text)
	case origin.Shared:
		return r.has[o.At.Frame] && !r.has[o.Object.Frame]
	}
	return o.Class == origin.Lost
}
