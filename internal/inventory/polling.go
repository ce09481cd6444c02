package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file finds the controllers that a timer wakes.

// pollingLoops has one for each piece of the project that is repeated for ever, that writes, and is no other loop's worker.
func (c *collector) pollingLoops(reach *link.Reach, built, others []*loop) []*loop {
	return slices.DeleteFunc(slices.Concat(c.repeatedLoops(), c.tickerLoops(slices.Concat(others, built))), func(l *loop) bool {
		work := reach.From(l.entries, l.state)
		isWorker := slices.ContainsFunc(others, func(other *loop) bool {
			return slices.ContainsFunc(other.entries, func(entry *link.Frame) bool { return work[entry] })
		})
		return isWorker || l.when.IsNever() || !c.writesIn(work)
	})
}

// repeatedLoops has the functions that the library repeats.
func (c *collector) repeatedLoops() (loops []*loop) {
	for _, call := range c.t.Unread {
		if call.Callee != nil && api.Repeats(call.Callee.Name) && isOfProject(c.Package)(call.Frame.Package) {
			state := call.Frame.Objects(call.Named("f"))
			loops = append(loops, &loop{
				name: nameAfter(call.Frame), site: call.Site, when: c.t.When(call.Site), entries: link.FramesOf(state), state: state,
			})
		}
	}
	return loops
}

// tickerLoops has what follows each read of a ticker's channel. One below another controller only waits for something.
func (c *collector) tickerLoops(others []*loop) (loops []*loop) {
	var entries []*link.Frame
	for _, other := range others {
		entries = append(entries, other.entries...)
	}
	isWork := setOf(link.Below(entries))
	anyWay := origin.Supposition(func(origin.Test) (holds, isKnown bool) { return false, false })
	for _, frame := range c.t.Frames {
		tick, ok := c.tickIn(frame)
		if !ok || isWork[frame] || slices.ContainsFunc(loops, func(l *loop) bool { return l.site.Frame.Function == frame.Function }) {
			continue
		}
		l := &loop{name: nameAfter(frame), site: tick.Site(), when: c.t.When(tick.Site())}
		for _, call := range anyWay.CallsAfter(tick) {
			targets, _ := origin.Targets(call)
			l.entries = append(l.entries, targets...)
		}
		if len(l.entries) == 1 {
			l.name = nameAfter(l.entries[0])
		}
		loops = append(loops, l)
	}
	return loops
}

// tickIn returns where a function takes the channel of a ticker, or makes one that fires once in each turn of a loop.
func (c *collector) tickIn(frame *link.Frame) (origin.Value, bool) {
	isTicker := func(o origin.Origin) bool { return o.Class == origin.Library && api.MakesTicker(o.Text) }
	for field := range origin.Values(frame, graph.Selection) {
		if field.Term().Text == api.TickerChannel && slices.ContainsFunc(c.origins.Until(field.Arg(0), isTicker), isTicker) {
			return field, true
		}
	}
	for call := range origin.Values(frame, graph.Invocation) {
		if name := call.Term().Text; api.Ticks(name) || api.FiresOnce(name) && origin.IsInLoop(call) {
			return call, true
		}
	}
	return origin.Value{}, false
}
