package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
)

// This file has what the questions on a reconciler's data share.

// Work says what a binary's reconcilers do with the data of their objects.
type Work struct {
	Finalizers Finalizers `json:"finalizers"`
	// Deeds are what another binary's finding may take for undone, as in report.Absence.
	Deeds []string `json:"deeds,omitempty"`
}

// A Statement is a place, with the calls that lead to it from main.
type Statement struct {
	Place report.Position   `json:"place"`
	Path  []report.Position `json:"path,omitempty"`
}

func (c *collector) statementAt(site link.Site) Statement {
	return Statement{placeOf(site), c.pathTo(site)}
}

// An ObjectField is a part of an API object, such as "Spec.Selector". Kind is empty where the object is not known.
type ObjectField struct {
	GoType string      `json:"goType,omitempty"`
	Kind   string      `json:"kind,omitempty"`
	Scope  kinds.Scope `json:"scope,omitempty"`
	Field  string      `json:"field"`
	// IsBuiltin says that the kind is one of Kubernetes' own.
	IsBuiltin bool `json:"isBuiltin,omitempty"`
}

// A worker is a registered controller, with all the frames that its reconciler leads to.
type worker struct {
	roots  []*link.Frame
	frames []*link.Frame
	has    map[*link.Frame]bool
	// sources are the calls on its builder, and own is the watch of the kind that it is for, if that is known.
	sources []*link.Call
	own     *found
}

func (c *collector) addWork() {
	for _, registration := range c.t.Calls(api.Registers) {
		if !c.t.When(registration.Site).IsNever() {
			c.workers = append(c.workers, c.workerOf(registration))
		}
	}
	c.addSetUps()
	if c.addFinalizerChanges(c.workers); c.t.Exhausted {
		c.Finalizers.Added = nil
	}
}

// judgedWorkers returns none for a binary that was cut short, where no finding would be sure.
func (i *Inventory) judgedWorkers() []*worker {
	if i.IsCutShort {
		return nil
	}
	return i.c.workers
}

func (c *collector) workerOf(registration *link.Call) *worker {
	w := &worker{roots: c.framesOf(c.reconcilersOf(registration)), has: map[*link.Frame]bool{}, sources: c.sourcesOf(registration)}
	for frame := range link.Below(w.roots) {
		w.has[frame], w.frames = true, append(w.frames, frame)
	}
	for i, f := range c.found {
		if f.Via != api.ViaWatch || f.call == nil || f.call.Name() != "For" || !slices.Contains(w.sources, f.call) {
			continue
		}
		if w.own != nil && w.own.Resource != f.Resource { // one function sets up the controllers of several kinds
			w.own = nil
			break
		}
		w.own = &c.found[i]
	}
	return w
}

// fieldOf describes an origin that is a field. A reconciler's request stands for the object that it names.
func (c *collector) fieldOf(o origin.Origin, w *worker) ObjectField {
	goType := o.Type
	if goType == api.ReconcileRequest {
		if goType = ""; w != nil && w.own != nil {
			goType = w.own.GoType
		}
	}
	kind, _ := c.t.KindOf(goType)
	isBuiltin := kind.HasGroup && kinds.IsBuiltinGroup(kind.Group)
	return ObjectField{GoType: goType, Kind: kind.Name, Scope: kind.Scope, Field: o.Text, IsBuiltin: isBuiltin}
}

// namespaceArgument returns the value that holds the namespace of a request for one object, and the path to it there.
func (c *collector) namespaceArgument(call *link.Call) (statement, holder origin.Value, path []string, ok bool) {
	if cause := call.Cause(); cause != nil { // a helper such as CreateOrUpdate makes it
		call = cause
	}
	statement, ok = c.origins.At(call.Site)
	op := call.Callee.Op
	switch {
	case !ok:
	case op.Via == api.ViaClientset:
		// The namespace is given to the call that makes the client.
		for _, client := range call.Argument(0) {
			if maker := client.Call; maker != nil && maker.Callee != nil && maker.Callee.Op.Namespace > 0 {
				made, isOwn := c.origins.At(maker.Site)
				if isOwn {
					return statement, made.Arg(maker.Callee.Op.Namespace), nil, true
				}
			}
		}
	case op.Key > 0:
		return statement, statement.Arg(op.Key), []string{"Namespace"}, true
	case op.Object > 0 && !call.Sends("List", "DeleteAllOf", "Watch"):
		return statement, statement.Arg(op.Object), []string{"Namespace"}, true
	}
	return origin.Value{}, origin.Value{}, nil, false
}

// callsTo returns the project's own calls of a frame, and whether there may be others.
func (c *collector) callsTo(frame *link.Frame) (calls []origin.Value, hasOthers bool) {
	for _, edge := range frame.Callers {
		site := edge.Site
		if cause := edge.Cause(); cause != nil && (edge.Op != graph.Escape || cause.Step() != api.Registers) {
			site = cause.Site // a callback runs during the call that it is given to
		}
		if call, ok := c.origins.At(site); ok && !slices.Contains(calls, call) {
			calls = append(calls, call)
		} else if !ok {
			hasOthers = true
		}
	}
	return calls, hasOthers || frame.IsRoot
}

// isAssigned reports whether the program itself assigns to a field of an object that it has fetched.
func (c *collector) isAssigned(field origin.Origin) bool {
	isToField := func(change origin.Change) bool { return change.Path == field.Text }
	return field.Object != nil && slices.ContainsFunc(c.origins.Changes(field.Object), isToField)
}
