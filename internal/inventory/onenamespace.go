package inventory

import (
	"slices"
	"strings"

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

// A candidate is what the namespace is compared with.
type candidate struct {
	// name is the same for two that come from the same places.
	name string
	// constants are the namespaces that it surely stands for, and nil if those are not known.
	constants []string
	// isSingle says that it is one value, as against each element of a list.
	isSingle bool
}

// supposing returns the supposition that the namespace is, or is not, each fixed one.
func (n namespaceTest) supposing(isEqual bool) origin.Supposition {
	return n.supposingEach(func(candidate) bool { return isEqual })
}

func (n namespaceTest) supposingEach(isEqual func(candidate) bool) origin.Supposition {
	isOfObject := func(o origin.Origin) bool { return o.Class == origin.Field || o.Class == origin.Lost }
	return func(test origin.Test) (holds, isKnown bool) {
		if term := test.Term(); term.Form != graph.Comparison || term.Text == graph.OfErrors || isLookup(test.Value) {
			return false, false
		}
		for i := range 2 {
			own, other := test.Arg(i), test.Arg(1-i)
			if n.is(own, test.Stack) && !slices.ContainsFunc(n.origins.Of(other, test.Stack), isOfObject) {
				return isEqual(n.candidateOf(test, other, isKey(own.Term()))), true
			}
		}
		return false, false
	}
}

// candidateOf describes the fixed operand of a test, which is a namespace, a key, or a key as text.
func (n namespaceTest) candidateOf(test origin.Test, v origin.Value, isWholeKey bool) candidate {
	var path, constants, others []string
	if isWholeKey {
		path = []string{"Namespace"}
	}
	for _, o := range n.origins.Of(v, test.Stack, path...) {
		if namespace, _, _ := strings.Cut(o.Text, "/"); o.Class == origin.Constant {
			constants = appendNew(constants, namespace)
		} else if o.Class != origin.Shared {
			others = appendNew(others, o.Text)
		}
	}
	fields, varies := fieldsTo(v), variationOf(test, v)
	slices.Sort(constants)
	if others == nil && (len(constants) == 1 || varies == eachElement) {
		return candidate{strings.Join(constants, " "), constants, len(constants) == 1}
	}
	isSingle := varies == oneValue && !slices.Contains(fields, graph.AnyElement)
	return candidate{name: strings.Join(slices.Concat(constants, others, fields, []string{"?"}), " "), isSingle: isSingle}
}

// fieldsTo returns the fields and elements that are selected on the way to a value, last first.
func fieldsTo(v origin.Value) (fields []string) {
	for ; v.Term().Form == graph.Alias || v.Term().Form == graph.Selection; v = v.Arg(0) {
		if v.Term().Form == graph.Selection {
			fields = append(fields, v.Term().Text)
		}
	}
	return fields
}

// admitted counts the namespaces that some tests let through. drops says whether they stop an object under a supposition.
// isKnown is false unless they stop every object that equals none of the candidates.
func (n namespaceTest) admitted(drops func(origin.Supposition) bool) (tenancy Tenancy, isKnown bool) {
	var candidates []candidate
	if !drops(n.supposingEach(func(c candidate) bool {
		if !slices.ContainsFunc(candidates, func(known candidate) bool { return known.name == c.name && known.isSingle == c.isSingle }) {
			candidates = append(candidates, c)
		}
		return false
	})) {
		return SomeNamespaces, false
	}
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
		return drops(n.supposingEach(func(other candidate) bool { return other.name == c.name }))
	})
	var constants []string
	for _, c := range candidates {
		constants = append(constants, c.constants...)
	}
	slices.Sort(constants)
	switch {
	case len(slices.Compact(constants)) > 1:
		return ManyNamespaces, true
	case len(candidates) == 1 && candidates[0].isSingle:
		return OneNamespace, true
	}
	return SomeNamespaces, true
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

// tenancyByReconciler judges the tests of the namespace that a request lies behind.
func (c *collector) tenancyByReconciler(w *worker, request found) Tenancy {
	n := namespaceTest{c.origins, func(o origin.Origin) bool { return o.IsWithin("Namespace") && c.fieldOf(o, w).GoType == w.own.GoType }}
	goal, _ := c.origins.At(request.call.Site)
	leadsThere := func(call origin.Value) bool { return leadsToAny(call, []origin.Value{goal}) }
	tenancy := ManyNamespaces
	for _, frame := range c.framesAbove(goal.Frame, w) {
		skips := func(s origin.Supposition) bool {
			return !slices.ContainsFunc(s.Statements(frame, graph.Invocation), leadsThere)
		}
		if skips(n.supposing(true)) { // the tests only leave some out, or the way to the request is not in sight
			continue
		}
		if admitted, isKnown := n.admitted(skips); isKnown {
			tenancy = max(tenancy, admitted)
		} else if slices.ContainsFunc(n.testsIn(withHelpers(frame)), func(test origin.Value) bool { return !c.isOfTwoObjects(test) }) {
			tenancy = SomeNamespaces
		}
		if tenancy == OneNamespace {
			break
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
