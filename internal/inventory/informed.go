package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file finds the controllers that are not built on controller-runtime: a framework's, and handlers that do the work
// themselves. Queues and timers have files of their own.

// A subscription is a call that gives an informer a handler.
type subscription struct {
	*link.Call
	// kinds are what the informer watches, handlers what it calls, and frames all that those lead to.
	kinds    []Request
	handlers []*link.Object
	frames   map[*link.Frame]bool
	isTaken  bool
}

func (c *collector) informedLoops(reach *link.Reach, built []*loop) []*loop {
	subscriptions := c.subscriptions(reach)
	loops := append(c.frameworkLoops(reach, subscriptions), c.queueLoops(subscriptions)...)
	return slices.Concat(loops, c.handlerLoops(subscriptions), c.pollingLoops(reach, built, loops))
}

func (c *collector) subscriptions(reach *link.Reach) (all []*subscription) {
	watched := map[*link.Call][]Request{}
	for _, f := range c.found {
		if slices.Contains(f.Verbs, "watch") {
			watched[f.call] = append(watched[f.call], f.Request)
		}
	}
	for _, call := range c.subscribingCalls() {
		s := &subscription{Call: call}
		makers := makersOf(call.Argument(0))
		for _, maker := range slices.Clone(makers) {
			if len(watched[maker]) == 0 && maker.Name() == "Informer" { // ForResource has named the kind
				makers = append(makers, makersOf(maker.Argument(0))...)
			}
		}
		for _, maker := range append(makers, call) {
			s.kinds = append(s.kinds, watched[maker]...)
			if len(watched[maker]) == 0 {
				s.kinds = append(s.kinds, c.examplesOf(maker)...)
			}
		}
		for position := 1; position < len(call.Args); position++ {
			s.handlers = append(s.handlers, call.Argument(position)...)
		}
		s.frames = reach.From(link.FramesOf(c.functionsIn(s.handlers, 0)), s.handlers)
		all = append(all, s)
	}
	return all
}

// subscribingCalls returns those that give a handler to one of client-go's informers, or to one that calls it by itself, as for files.
func (c *collector) subscribingCalls() []*link.Call {
	subscribes := func(call *link.Call) bool { return call.Callee != nil && api.Subscribes(call.Callee.Name) }
	calls := slices.DeleteFunc(slices.Clone(c.t.Unread), func(call *link.Call) bool { return !subscribes(call) })
	passesOn := func(frame *link.Frame) bool { return slices.ContainsFunc(frame.Calls, subscribes) }
	for _, frame := range c.t.Frames {
		for _, call := range frame.Calls {
			isOfOwnInformer := call.Op == graph.Invoke && !call.IsUnread && len(call.Targets) > 0
			if isOfOwnInformer && subscribes(call) && !slices.ContainsFunc(slices.Collect(link.Below(call.Targets)), passesOn) {
				calls = append(calls, call)
			}
		}
	}
	return slices.DeleteFunc(calls, func(call *link.Call) bool { return c.t.When(call.Site).IsNever() })
}

func makersOf(objects []*link.Object) (calls []*link.Call) {
	for _, o := range objects {
		if o.Call != nil {
			calls = appendNew(calls, o.Call)
		}
	}
	return calls
}

// functionsIn returns some values, and those in the library's structs of handlers among them.
func (c *collector) functionsIn(values []*link.Object, depth int) (all []*link.Object) {
	for _, o := range values {
		if all = append(all, o); depth < 6 && !o.IsForeign && !c.t.IsRead(packageOfType(o)) {
			all = append(all, c.functionsIn(slices.Concat(c.t.Content(o), o.Parts(), o.Bases), depth+1)...)
		}
	}
	return all
}

// examplesOf returns the kinds of the object that shows an informer of the program's own making what it lists.
func (c *collector) examplesOf(maker *link.Call) (kinds []Request) {
	objects := maker.Frame.Objects(maker.Named("exampleObject", "objType"))
	for _, options := range maker.Frame.Objects(maker.Named("options")) {
		objects = slices.Concat(objects, c.t.Content(c.t.Field(options, "ObjectType")))
	}
	for _, o := range objects {
		for _, name := range c.t.Names(o) {
			if r, isKnown := c.identify(Request{When: cond.Always, Cluster: Own}, name); isKnown {
				kinds = append(kinds, r)
			}
		}
	}
	return kinds
}

// take gives a loop the watches of some subscriptions.
func (l *loop) take(subscriptions []*subscription, isOwn func(*subscription) bool) {
	for _, s := range subscriptions {
		if isOwn(s) {
			l.watches, s.isTaken = append(l.watches, s.kinds...), true
		}
	}
}

// frameworkLoops has one for each function that hands handlers to a framework.
func (c *collector) frameworkLoops(reach *link.Reach, subscriptions []*subscription) (loops []*loop) {
	for _, frame := range c.t.Frames {
		if api.IsOfFramework(frame.Package.Path) {
			continue
		}
		for _, call := range frame.Calls {
			handler := handlerOf(call)
			if handler == 0 || c.t.When(call.Site).IsNever() {
				continue
			}
			i := slices.IndexFunc(loops, func(l *loop) bool { return l.site.Frame.Function == frame.Function })
			if i < 0 {
				i, loops = len(loops), append(loops, &loop{name: nameAfter(frame), site: call.Site})
			}
			l, handlers := loops[i], call.Frame.Objects(handler)
			l.when, l.state, l.entries = l.when.Or(c.t.When(call.Site)), append(l.state, handlers...), append(l.entries, reach.RunsOf(handlers)...)
			setUp := reach.SetUpIn(frame)
			l.take(subscriptions, func(s *subscription) bool { return setUp[s.Frame.Base()] })
		}
	}
	return loops
}

// handlerOf returns the argument in which a call gives a framework a controller's code, or 0.
func handlerOf(call *link.Call) graph.Reg {
	if call.Callee == nil {
		return 0
	} else if name := api.HandlerOf(call.Callee.Name); name != "" {
		return call.Named(name)
	}
	return 0
}

// handlerLoops has one for each function whose handlers feed no queue, and write by themselves.
func (c *collector) handlerLoops(subscriptions []*subscription) (loops []*loop) {
	for _, s := range subscriptions {
		if s.isTaken || !c.writesIn(s.frames) || api.IsOfFramework(s.Frame.Package.Path) {
			continue
		}
		i := slices.IndexFunc(loops, func(l *loop) bool { return l.site.Frame == s.Frame })
		if i < 0 {
			i, loops = len(loops), append(loops, &loop{name: nameAfter(s.Frame), site: s.Site})
		}
		l := loops[i]
		l.when, l.watches, l.state = l.when.Or(c.t.When(s.Site)), append(l.watches, s.kinds...), append(l.state, s.handlers...)
		l.entries = append(l.entries, link.FramesOf(c.functionsIn(s.handlers, 0))...)
	}
	return loops
}

func (c *collector) writesIn(frames map[*link.Frame]bool) bool {
	return slices.ContainsFunc(c.found, func(f found) bool {
		return frames[f.site.Frame.Base()] && f.Via != api.ViaRecorder && slices.ContainsFunc(f.Verbs, isWrite)
	})
}
