package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
)

// This file says which namespaces the predicates of a controller let through.

// tenancyByPredicates judges those on the controller's own kind.
func (c *collector) tenancyByPredicates(w *worker) Tenancy {
	if !c.hasPredicates(w) {
		return ManyNamespaces
	}
	n := namespaceTest{c.origins, func(o origin.Origin) bool {
		return o.Class != origin.Constant && strings.HasSuffix("."+o.Text, ".Namespace")
	}}
	below := func(frames []*link.Frame) []*link.Frame { return slices.Collect(link.Below(frames)) }
	drops := func(frames []*link.Frame, s origin.Supposition) bool {
		return len(frames) > 0 && !slices.ContainsFunc(frames, s.MayReturnTrue)
	}
	tenancy := ManyNamespaces
	filters, understood := filtersBeside(w), map[*link.Frame]bool{}
	for _, predicate := range c.predicatesOf(w) {
		creates, updates := c.filtersOf(predicate)
		admitted, isKnown := n.admitted(func(s origin.Supposition) bool { return drops(creates, s) && drops(updates, s) })
		if admitted == OneNamespace {
			return OneNamespace
		}
		if isKnown {
			tenancy = max(tenancy, admitted)
		}
		// One that judges no creation lets every object in. One that drops those of a fixed namespace leaves all the others.
		for _, frame := range slices.Concat(creates, updates) {
			filters = append(filters, frame)
			understood[frame] = isKnown || creates == nil || drops([]*link.Frame{frame}, n.supposing(true))
		}
	}
	others := slices.DeleteFunc(filters, func(frame *link.Frame) bool { return understood[frame] })
	isTested, isKnown := c.origins.Search(below(others), origin.Comparisons, func(operands [][]origin.Origin) bool {
		return slices.ContainsFunc(slices.Concat(operands...), n.isOwn)
	})
	if isTested || !isKnown || n.testsIn(below(others)) != nil {
		return SomeNamespaces
	}
	return tenancy
}

// predicatesOf returns those that each event of a controller's own kind must pass.
func (c *collector) predicatesOf(w *worker) (predicates []*link.Object) {
	add := func(predicate *link.Object, _ cond.Cond) { predicates = appendNew(predicates, predicate) }
	for _, source := range w.sources {
		if source.Name() == "WithEventFilter" {
			predicates = append(predicates, source.Argument(1)...)
		}
	}
	c.optionsIn(w.own.call, func(option *link.Object, _ cond.Cond) {
		made, _ := c.unboxed([]*link.Object{option})
		for _, o := range made {
			if o.Call != nil && o.Call.Name() == "WithPredicates" {
				c.optionsIn(o.Call, add)
			}
		}
	})
	for i := 0; i < len(predicates); i++ {
		if and := conjunctionOf(predicates[i]); and != nil {
			c.optionsIn(and, add)
		}
	}
	return predicates
}

// filtersOf returns the functions with which a predicate judges a creation, and an update.
func (c *collector) filtersOf(predicate *link.Object) (creates, updates []*link.Frame) {
	for _, method := range link.FramesOf([]*link.Object{predicate}) {
		if strings.HasSuffix(method.Name, ".Create") {
			creates = append(creates, method)
		} else if strings.HasSuffix(method.Name, ".Update") {
			updates = append(updates, method)
		}
	}
	values, _ := c.unboxed([]*link.Object{predicate})
	for _, o := range values {
		functions := func(field string) []*link.Frame { return link.FramesOf(c.t.Content(c.t.Field(o, field))) }
		creates, updates = append(creates, functions("CreateFunc")...), append(updates, functions("UpdateFunc")...)
		if o.Call != nil && strings.HasSuffix(o.Call.Name(), "PredicateFuncs") {
			filters := link.FramesOf(o.Call.Argument(1))
			creates, updates = append(creates, filters...), append(updates, filters...)
		}
	}
	return creates, updates
}

// filtersBeside returns the functions of all the predicates that the function which sets a controller up may make.
func filtersBeside(w *worker) (filters []*link.Frame) {
	for frame := range link.Below([]*link.Frame{w.own.call.Frame}) {
		for _, call := range frame.Calls {
			if slices.Contains([]string{"NewPredicateFuncs", "WithPredicates", "WithEventFilter"}, call.Name()) {
				filters = append(filters, link.FramesOf(call.Argument(1))...)
			}
		}
	}
	return filters
}

// conjunctionOf returns the call of And that has made a predicate, or nil. And is generic, so the linker spells its result out.
func conjunctionOf(predicate *link.Object) *link.Call {
	if predicate.Frame == nil {
		return nil
	}
	for _, call := range predicate.Frame.Calls {
		isAnd := call.Name() == "And" && call.Given(0) != nil
		if isAnd && slices.Contains(call.Frame.Objects(call.Given(0).Arg(0)), predicate) {
			return call
		}
	}
	return nil
}
