package inventory

import (
	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file reads the options of controller-runtime's managers, caches and clients.

// optionsOf returns the structs of options that a call which builds one of those is given. A cluster's are set by functions.
func (c *collector) optionsOf(builder *link.Call) (options []*link.Object) {
	if builder.Step() != api.BuildsCluster {
		return builder.Argument(2)
	}
	for _, escape := range builder.Escapes() {
		if escape.Passed() != nil {
			options = append(options, escape.Passed())
		}
	}
	return options
}

// option returns one field of each of them.
func (c *collector) option(builder *link.Call, path ...string) (cells []*link.Object) {
	for _, o := range c.optionsOf(builder) {
		cells = append(cells, c.t.Field(o, path...))
	}
	return cells
}

// eachIn visits what some fields point to, with the condition under which they do. What is only a library's default is left out.
func (c *collector) eachIn(cells []*link.Object, visit func(o *link.Object, when cond.Cond)) {
	for _, cell := range cells {
		for _, o := range c.t.Content(cell) {
			if !o.Root().IsPassed() {
				visit(o, c.t.Stored(cell, o))
			}
		}
	}
}

// isOn returns the condition under which some boolean fields are true.
func (c *collector) isOn(cells ...*link.Object) (when cond.Cond) {
	for _, cell := range cells {
		if !cell.Root().IsPassed() || len(cell.Writers) > 0 {
			when = when.Or(trace.IsTrue(c.t.Cell(cell), true))
		}
	}
	return when
}

// lacksOption returns the condition under which a field of the options that a call is given lacks something.
func (c *collector) lacksOption(builder *link.Call, lack *trace.Lack, path ...string) (when cond.Cond) {
	for _, options := range c.optionsOf(builder) {
		when = when.Or(lack.In(c.t.Field(options, path...)).And(c.t.Holds(builder.Frame, builder.Arg(2), options)))
	}
	return when
}

func (c *collector) isAnySet(cells ...*link.Object) (isSet bool) {
	c.eachIn(cells, func(*link.Object, cond.Cond) { isSet = true })
	return isSet
}

// isUnset returns the condition under which some fields are nil. doubt says what follows from that.
func (c *collector) isUnset(doubt string, cells ...*link.Object) cond.Cond {
	var isSet, isLeftOut cond.Cond
	c.eachIn(cells, func(_ *link.Object, when cond.Cond) { isSet = isSet.Or(when) })
	if len(cells) == 1 && !isSet.IsNever() {
		isLeftOut = c.t.LackingValue().In(cells[0])
	}
	return isLeftOut.Or(cond.Unless(isSet, doubt))
}

// isOff returns the condition under which a boolean field is seen to be false. It adds to the opposite of isOn, as a trace.Lack does.
func (c *collector) isOff(cell *link.Object) cond.Cond {
	if cell.IsForeign {
		return nil
	}
	return trace.BySettings(trace.IsTrue(c.t.Cell(cell), false))
}
