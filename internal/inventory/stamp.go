package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// A Stamp is a statement that puts the current time in the object that a controller is for, on each reconcile that
// succeeds and finds nothing changed. The object is then written, and the controller sees every such write.
type Stamp struct {
	Statement
	Kind  string
	Field string
	// Written is where it is sent to the server, and Watched where the controller asks to be woken by that.
	Written report.Position
	Watched report.Position
	// MayBeTested says that the reconciler has too many tests to tell whether one looks at the time that it has left.
	MayBeTested bool
}

// Stamps returns those of all reconcilers.
func (i *Inventory) Stamps() (stamps []Stamp) {
	for _, w := range i.judgedWorkers() {
		stamps = i.c.appendStamps(stamps, w)
	}
	return stamps
}

func (c *collector) appendStamps(stamps []Stamp, w *worker) []Stamp {
	if w.own == nil || w.own.GoType == "" || c.hasPredicates(w) {
		return stamps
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
			isListed := slices.ContainsFunc(stamps, func(s Stamp) bool { return s.Place == placeOf(change.Site()) })
			if isListed || !w.has[change.Frame] || !c.isOwnObject(variable) || !c.isCurrentTime(change.Arg(1)) {
				continue
			}
			run := steadyRun{collector: c, worker: w, stamp: change, saves: c.savesOf(writes, variable, change.Path)}
			written, ok := run.written()
			if !ok {
				continue
			}
			if isTested, isKnown := run.isStampTested(); !isTested {
				stamps = append(stamps, Stamp{c.statementAt(change.Site()), w.own.Kind, change.Path, written, w.own.Place, !isKnown})
			}
		}
	}
	return stamps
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
	return variable.IsPassed() || variable.IsFetched()
}

// isCurrentTime reports whether a value surely holds the time of its making, to the second.
func (c *collector) isCurrentTime(v origin.Value) bool {
	isNow := func(o origin.Origin) bool { return o.Class == origin.Library && o.IsCertain && api.TellsTime(o.Text) }
	if !slices.ContainsFunc(c.origins.Certain(v), isNow) {
		return false
	}
	isFormat := func(o origin.Origin) bool { return o.Class == origin.Library && o.Text == "time.Time.Format" }
	hasSeconds := func(o origin.Origin) bool { return o.Class == origin.Constant && strings.Contains(o.Text, "05") }
	origins := c.origins.Of(v, nil)
	return slices.ContainsFunc(origins, hasSeconds) || !slices.ContainsFunc(origins, isFormat)
}

// savesOf returns the requests that store a field of a variable.
func (c *collector) savesOf(writes []found, variable *link.Object, field string) (saves []origin.Value) {
	changed := origin.Origin{Class: origin.Field, Text: field}
	for _, f := range writes {
		isOfStatus := f.Name == f.Whole().Name+"/status"
		storesAnnotation := f.Resource == f.Whole() && changed.IsWithin("Annotations")
		stores := isOfStatus && changed.IsWithin("Status") || storesAnnotation
		if save, ok := c.origins.At(f.call.Site); ok && stores && slices.Contains(c.objectsSent(f), variable) {
			saves = appendNew(saves, save)
		}
	}
	return saves
}
