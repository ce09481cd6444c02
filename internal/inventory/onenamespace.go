package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file says whether a controller makes a request only for the objects of one namespace, among which names are unique.

// A Tenancy says in how many namespaces the objects that lead to a request may lie.
type Tenancy uint8

// The tenancies.
const (
	ManyNamespaces Tenancy = iota
	// SomeNamespaces is of a controller that tests its objects' namespace, in a way that neither shows one nor only leaves some out.
	SomeNamespaces
	OneNamespace
)

// tenancyOf asks the controller's cache, its predicates and its reconciler. The narrowest answer holds.
func (c *collector) tenancyOf(w *worker, request found) Tenancy {
	if w.own == nil {
		return ManyNamespaces
	}
	isOpen := func(f found) bool {
		isFixed := f.Namespace.Source == cond.Pod || f.Namespace.Source == cond.Constant && !f.IsEverywhere()
		return f.call == w.own.call && !isFixed
	}
	if !slices.ContainsFunc(c.found, isOpen) {
		return OneNamespace
	}
	return max(c.tenancyByPredicates(w), c.tenancyByReconciler(w, request))
}

// A namespaceTest finds the comparisons of an object's namespace with a value that comes from no object.
type namespaceTest struct {
	origins *origin.Finder
	isOwn   func(origin.Origin) bool
}

// is reports whether an operand is the namespace, or the key that holds it.
func (n namespaceTest) is(v origin.Value, stack *origin.Stack) bool {
	if v.Term().Form == graph.Outcome && v.Arg(0).Term().Text == api.ObjectKey+".String" {
		v = v.Arg(0).Arg(0)
	}
	var origins []origin.Origin
	switch term := v.Term(); {
	case isKey(term):
		origins = n.origins.Of(v, stack, "Namespace")
	case origin.Selects(v, "Namespace"), term.Form == graph.Parameter:
		origins = n.origins.Of(v, stack)
	}
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o origin.Origin) bool { return !n.isOwn(o) })
}

// isKey reports whether a value is the namespace and the name of an object, as a reconciler's request is.
func isKey(term *graph.Term) bool {
	return term.Type == api.ReconcileRequest || term.Form != graph.Literal && term.Text == graph.Key
}

// supposing returns the supposition that the namespace is, or is not, each single fixed one.
func (n namespaceTest) supposing(isEqual bool) origin.Supposition {
	isOfObject := func(o origin.Origin) bool { return o.Class == origin.Field || o.Class == origin.Lost }
	isFixed := func(v origin.Value, stack *origin.Stack) bool {
		isEntry := v.Term().Form == graph.Selection && (v.Term().Text == graph.AnyElement || v.Term().Text == graph.Presence)
		return !isEntry && !slices.ContainsFunc(n.origins.Of(v, stack), isOfObject)
	}
	return func(test origin.Test) (holds, isKnown bool) {
		if term := test.Term(); term.Form != graph.Comparison || term.Text == graph.OfErrors || len(term.Args) != 2 {
			return false, false
		}
		compares := func(own, other origin.Value) bool { return n.is(own, test.Stack) && isFixed(other, test.Stack) }
		return isEqual, compares(test.Arg(0), test.Arg(1)) || compares(test.Arg(1), test.Arg(0))
	}
}

// testsIn returns the comparisons in some frames that have the namespace as an operand.
func (n namespaceTest) testsIn(frames []*link.Frame) (tests []origin.Value) {
	for _, frame := range frames {
		for test := range origin.Comparisons(frame) {
			operands := test
			if test.Term().Form == graph.Outcome {
				operands = test.Arg(0)
			} else if isLookup(test) {
				continue
			}
			for i := range operands.Term().Args {
				if n.is(operands.Arg(i), nil) {
					tests = appendNew(tests, test)
				}
			}
		}
	}
	return tests
}

// isLookup reports whether a comparison is that of a map with its keys. A table by namespace has room for many.
func isLookup(test origin.Value) bool {
	first := test.Arg(0).Term()
	return len(test.Term().Args) == 1 || first.Form == graph.Selection && first.Text == graph.Presence
}

// areOfOneValue reports whether some tests compare with at most one constant.
func areOfOneValue(tests []origin.Value) bool {
	var constants []string
	for _, test := range tests {
		for i := range test.Term().Args {
			if operand := test.Arg(i).Term(); operand.Form == graph.Literal {
				constants = appendNew(constants, operand.Text)
			}
		}
	}
	return len(constants) <= 1
}

// tenancyByReconciler judges the tests of the namespace that a request lies behind.
func (c *collector) tenancyByReconciler(w *worker, request found) Tenancy {
	n := namespaceTest{c.origins, func(o origin.Origin) bool { return o.IsWithin("Namespace") && c.fieldOf(o, w).GoType == w.own.GoType }}
	goal, _ := c.origins.At(request.call.Site)
	leadsThere := func(call origin.Value) bool { return leadsToAny(call, []origin.Value{goal}) }
	tenancy := ManyNamespaces
	for _, frame := range c.framesAbove(goal.Frame, w) {
		skips := func(isEqual bool) bool {
			return !slices.ContainsFunc(n.supposing(isEqual).Statements(frame, graph.Invocation), leadsThere)
		}
		if skips(true) { // the tests only leave some out, or the way to the request is not in sight
			continue
		}
		switch tests := n.testsIn(withHelpers(frame)); {
		case skips(false) && areOfOneValue(tests):
			return OneNamespace
		case slices.ContainsFunc(tests, func(test origin.Value) bool { return !c.isOfTwoObjects(test) }):
			tenancy = SomeNamespaces
		}
	}
	return tenancy
}

// withHelpers returns a frame and those that it calls.
func withHelpers(frame *link.Frame) []*link.Frame {
	frames := []*link.Frame{frame}
	for _, call := range frame.Calls {
		frames = append(frames, call.Targets...)
	}
	return frames
}

// isOfTwoObjects reports whether a test compares fields with each other.
func (c *collector) isOfTwoObjects(test origin.Value) bool {
	isField := func(o origin.Origin) bool { return o.Class == origin.Field }
	fields := slices.DeleteFunc(slices.Clone(c.origins.Compared(test)), func(operand []origin.Origin) bool { return !slices.ContainsFunc(operand, isField) })
	return len(fields) > 1
}

// framesAbove returns a frame and those of a worker that lead to it, as far as they have bodies.
func (c *collector) framesAbove(frame *link.Frame, w *worker) []*link.Frame {
	frames := []*link.Frame{frame}
	for i := 0; i < len(frames); i++ {
		calls, _ := c.callsTo(frames[i])
		for _, call := range calls {
			if w.has[call.Frame] {
				frames = appendNew(frames, call.Frame)
			}
		}
	}
	return frames
}
