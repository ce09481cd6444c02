package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// A Stamp is a statement that puts the current time in the object that a controller is for, on each reconcile that
// succeeds and finds nothing changed. The object is then written, and the controller sees every such write.
type Stamp struct {
	Statement
	Kind  string `json:"kind"`
	Field string `json:"field"`
	// Written is where it is sent to the server, and Watched where the controller asks to be woken by that.
	Written report.Position `json:"written"`
	Watched report.Position `json:"watched"`
}

func (c *collector) addStamps(w *worker) {
	if w.own == nil || w.own.GoType == "" || c.hasPredicates(w) {
		return
	}
	var writes []found
	var variables []*link.Object
	for _, f := range c.found {
		isSave := f.Via == api.ViaRuntime && f.call.Sends("Update", "Patch") && f.call.Cause() == nil && f.Cache != Cached
		if isSave && f.GoType == w.own.GoType && w.has[f.site.Frame.Base()] && f.Cluster != Other {
			writes = append(writes, f)
			for _, variable := range c.objectsSent(f) {
				variables = appendNew(variables, variable)
			}
		}
	}
	for _, variable := range variables {
		for _, change := range c.origins.Changes(variable) {
			isListed := slices.ContainsFunc(c.Stamps, func(s Stamp) bool { return s.Place == placeOf(change.Site()) })
			if isListed || !w.has[change.Frame] || !c.isOwnObject(variable) || !c.isCurrentTime(change.Arg(1)) {
				continue
			}
			run := steadyRun{collector: c, worker: w, stamp: change, saves: c.savesOf(writes, variable, change.Path)}
			if written, ok := run.written(); ok {
				c.Stamps = append(c.Stamps, Stamp{c.statementAt(change.Site()), w.own.Kind, change.Path, written, w.own.Place})
			}
		}
	}
}

// hasPredicates reports whether anything may keep an update of a controller's own kind from waking it.
func (c *collector) hasPredicates(w *worker) (has bool) {
	c.optionsIn(w.own.call, func(*link.Object, cond.Cond) { has = true })
	return has || slices.ContainsFunc(w.sources, func(call *link.Call) bool { return call.Name() == "WithEventFilter" })
}

func (c *collector) objectsSent(f found) []*link.Object {
	objects, _ := c.unboxed(f.call.Argument(f.call.Callee.Op.Object))
	return objects
}

// isOwnObject reports whether a variable is fetched from the server, or is handed to the reconciler.
func (c *collector) isOwnObject(variable *link.Object) bool {
	return variable.IsPassed() || isFetched(variable)
}

// isCurrentTime reports whether a value surely holds the time of its making, to the second.
func (c *collector) isCurrentTime(v origin.Value) bool {
	var isNow, isFormatted, hasSeconds bool
	for _, o := range c.origins.Of(v, nil) {
		isNow = isNow || o.Sort == origin.Library && o.IsCertain && api.TellsTime(o.Text)
		isFormatted = isFormatted || o.Sort == origin.Library && o.Text == "time.Time.Format"
		hasSeconds = hasSeconds || o.Sort == origin.Constant && strings.Contains(o.Text, "05")
	}
	return isNow && (hasSeconds || !isFormatted)
}

// savesOf returns the requests that store a field of a variable.
func (c *collector) savesOf(writes []found, variable *link.Object, field string) (saves []origin.Value) {
	changed := origin.Origin{Sort: origin.Field, Text: field}
	for _, f := range writes {
		isOfStatus := f.Name == f.Whole().Name+"/status"
		stores := isOfStatus && changed.IsWithin("Status") || f.Resource == f.Whole() && changed.IsWithin("Annotations")
		if save, ok := c.origins.At(f.call.Site); ok && stores && slices.Contains(c.objectsSent(f), variable) {
			saves = appendNew(saves, save)
		}
	}
	return saves
}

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
	if !ok || r.isStampTested() {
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
		if r.leadsToSave(callee) {
			if r.steps++; r.steps <= maxSteps {
				return r.saveAfter(origin.Value{Frame: callee})
			}
		}
	}
	return origin.Value{}
}

func (r *steadyRun) leadsToSave(frame *link.Frame) bool {
	for below := range link.Below([]*link.Frame{frame}) {
		if slices.ContainsFunc(r.saves, func(save origin.Value) bool { return save.Frame == below }) {
			return frame.Body() != nil
		}
	}
	return false
}

// isStampTested reports whether the reconciler looks at the stamp that it has left, as one that spaces out its writes does.
func (r *steadyRun) isStampTested() bool {
	isStamp := func(o origin.Origin) bool { return o.IsWithin(r.stamp.Path) && o.Type == r.own.GoType }
	for _, frame := range r.frames {
		for _, test := range origin.Tests(frame) {
			if slices.ContainsFunc(slices.Concat(r.origins.Compared(test)...), isStamp) {
				return true
			}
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
		return false, len(origins) > 0 && !slices.ContainsFunc(origins, func(o origin.Origin) bool { return !o.IsWithin("DeletionTimestamp") })
	}
	if test.Term().Form != graph.Outcome {
		return false, false
	}
	name := test.Arg(0).Term().Text
	if holds, isKnown = api.AtRest(name); isKnown || !api.ComparesDeeply(name) {
		return holds, isKnown
	}
	comparesStatus := func(o origin.Origin) bool {
		return o.Sort == origin.Field && o.Type == r.own.GoType && (o.Text == "Status" || o.Text == "")
	}
	return false, r.isStamped && slices.ContainsFunc(r.origins.Of(test.Value, test.Stack), comparesStatus)
}

// mayChange reports whether something can differ between a run and the next, though nobody edits the object.
func (r *steadyRun) mayChange(o origin.Origin) bool {
	switch o.Sort {
	case origin.Field:
		isOwn := r.fieldOf(o, r.worker).GoType == r.own.GoType
		return !isOwn || !o.IsWithin("Spec") && !o.IsWithin("Name") && !o.IsWithin("Namespace")
	case origin.Library:
		return !api.IsRepeatable(o.Text)
	case origin.Shared:
		return r.has[o.At.Frame] && !r.has[o.Object.Frame]
	}
	return o.Sort == origin.Lost
}
