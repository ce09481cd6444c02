package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
)

// This file says whether a controller makes a request only for the objects of one namespace, among which names are unique.

// servesOneNamespace reports whether its cache, a predicate or its reconciler keeps other objects from leading to a request.
func (c *collector) servesOneNamespace(w *worker, request found) bool {
	if w.own == nil {
		return false
	}
	isOpen := func(f found) bool {
		isFixed := f.Namespace.Source == cond.Pod || f.Namespace.Source == cond.Constant && !f.IsEverywhere()
		return f.call == w.own.call && !isFixed
	}
	return !slices.ContainsFunc(c.found, isOpen) || c.filtersOthers(w) || c.skipsOthers(w, request)
}

// elsewhere supposes that an object's namespace differs from any that comes from no object.
func (c *collector) elsewhere(isItsNamespace func(origin.Origin) bool) origin.Supposition {
	isOther := func(o origin.Origin) bool { return !isItsNamespace(o) }
	isOfObject := func(o origin.Origin) bool { return o.Sort == origin.Field || o.Sort == origin.Lost }
	return func(test origin.Test) (holds, isKnown bool) {
		term := test.Term()
		if term.Form != graph.Comparison || term.Text == graph.OfErrors || len(term.Args) != 2 {
			return false, false
		}
		for side := range 2 {
			if !origin.Selects(test.Arg(side), "Namespace") && test.Arg(side).Term().Form != graph.Parameter {
				continue
			}
			own := c.origins.Of(test.Arg(side), test.Stack)
			isOwn := len(own) > 0 && !slices.ContainsFunc(own, isOther)
			if isOwn && isOneValue(test.Arg(1-side)) && !slices.ContainsFunc(c.origins.Of(test.Arg(1-side), test.Stack), isOfObject) {
				return false, true
			}
		}
		return false, false
	}
}

// isOneValue is false for each of a list's or a map's entries in turn, and for whether a map has a key.
func isOneValue(v origin.Value) bool {
	return v.Term().Form != graph.Selection || v.Term().Text != graph.AnyElement && v.Term().Text != graph.Presence
}

// skipsOthers reports whether the reconciler, for an object elsewhere, comes to no call that leads to a request.
func (c *collector) skipsOthers(w *worker, request found) bool {
	supposed := c.elsewhere(func(o origin.Origin) bool {
		return o.IsWithin("Namespace") && c.fieldOf(o, w).GoType == w.own.GoType
	})
	goal, _ := c.origins.At(request.call.Site)
	leadsThere := func(call origin.Value) bool { return leadsToAny(call, []origin.Value{goal}) }
	return !slices.ContainsFunc(w.roots, func(root *link.Frame) bool {
		return root.Body() == nil || slices.ContainsFunc(supposed.Statements(root, graph.Invocation), leadsThere)
	})
}

// filtersOthers reports whether a predicate on the controller's own kind drops the events of objects elsewhere.
func (c *collector) filtersOthers(w *worker) bool {
	var predicates []*link.Object
	for _, source := range w.sources {
		if source.Name() == "WithEventFilter" {
			predicates = append(predicates, source.Argument(1)...)
		}
	}
	c.optionsIn(w.own.call, func(option *link.Object, _ cond.Cond) {
		made, _ := c.unboxed([]*link.Object{option})
		for _, o := range made {
			if o.Call != nil && o.Call.Name() == "WithPredicates" {
				c.optionsIn(o.Call, func(predicate *link.Object, _ cond.Cond) { predicates = append(predicates, predicate) })
			}
		}
	})
	return c.anyDropsOthers(predicates)
}

func (c *collector) anyDropsOthers(predicates []*link.Object) bool {
	supposed := c.elsewhere(func(o origin.Origin) bool {
		return o.Sort != origin.Constant && strings.HasSuffix("."+o.Text, ".Namespace")
	})
	drop := func(frames []*link.Frame) bool {
		return len(frames) > 0 && !slices.ContainsFunc(frames, supposed.MayReturnTrue)
	}
	for i := 0; i < len(predicates); i++ {
		values, _ := c.unboxed(predicates[i : i+1])
		if drop(methodsNamed(predicates[i], "Create")) && drop(methodsNamed(predicates[i], "Update")) {
			return true
		}
		for _, o := range values {
			functions := func(field string) []*link.Frame { return link.FramesOf(c.t.Content(c.t.Field(o, field))) }
			switch {
			case conjunctionOf(o) != nil:
				c.optionsIn(conjunctionOf(o), func(part *link.Object, _ cond.Cond) { predicates = appendNew(predicates, part) })
			case o.Call == nil:
				if drop(functions("CreateFunc")) && drop(functions("UpdateFunc")) {
					return true
				}
			case strings.HasSuffix(o.Call.Name(), "PredicateFuncs") && drop(link.FramesOf(o.Call.Argument(1))):
				return true
			}
		}
	}
	return false
}

func methodsNamed(value *link.Object, name string) []*link.Frame {
	return slices.DeleteFunc(link.FramesOf([]*link.Object{value}), func(frame *link.Frame) bool {
		return !strings.HasSuffix(frame.Name, "."+name)
	})
}

// conjunctionOf returns the call of And that has made a predicate, or nil. And is generic, so the linker spells its result out.
func conjunctionOf(predicate *link.Object) *link.Call {
	if predicate.Frame == nil {
		return nil
	}
	for _, call := range predicate.Frame.Calls {
		if call.Name() != "And" || call.Given(0) == nil {
			continue
		}
		if slices.Contains(call.Frame.Objects(call.Given(0).Arg(0)), predicate) {
			return call
		}
	}
	return nil
}
