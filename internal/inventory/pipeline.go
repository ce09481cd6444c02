package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file finds the work of a controller that runs it through unread code, as a chain of handlers that a library has put together.

// addSteps adds those to the work of a loop. One step may hold a further chain.
func (c *collector) addSteps(l *loop, reach *link.Reach) {
	for entries := slices.Clone(l.entries); ; l.work = reach.From(entries, l.state) {
		known := len(entries)
		for _, step := range c.stepsBehind(l.work) {
			entries = appendNew(entries, step)
		}
		if len(entries) == known {
			return
		}
	}
}

// stepsBehind returns the functions that have gone into the values on which some frames call unread code.
func (c *collector) stepsBehind(work map[*link.Frame]bool) (steps []*link.Frame) {
	var makers []*link.Call
	addMakers := func(values []*link.Object) {
		for _, o := range values {
			// What the work makes for itself is a part of it already, and a client or an informer does not run the caller's work.
			if maker := o.Root().Call; maker != nil && !work[maker.Frame.Base()] && !isOfLibrary(maker) {
				makers = appendNew(makers, maker)
			}
		}
	}
	for _, call := range c.t.Unread {
		if work[call.Frame.Base()] && !isOfLibrary(call) {
			addMakers(c.functionsIn(call.Argument(0), 0))
		}
	}
	for i := 0; i < len(makers); i++ {
		for position := range makers[i].Args {
			given := c.functionsIn(makers[i].Argument(position), 0)
			steps = append(steps, link.FramesOf(given)...)
			addMakers(given)
		}
	}
	return steps
}

func isOfLibrary(call *link.Call) bool {
	return call.Callee != nil && api.IsLibrary(model.Qualifier(call.Callee.Name))
}
