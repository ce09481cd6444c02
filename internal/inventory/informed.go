package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file finds the controllers that are not built on controller-runtime: a framework's, a work queue
// with its worker, and handlers that do the work themselves.

// A subscription is a call that gives an informer a handler.
type subscription struct {
	*link.Call
	// kinds are what the informer watches, handlers what it calls, and frames all that those lead to.
	kinds    []Request
	handlers []*link.Object
	frames   map[*link.Frame]bool
	isTaken  bool
}

func (c *collector) informedLoops(reach *link.Reach) []*loop {
	subscriptions := c.subscriptions(reach)
	loops := append(c.frameworkLoops(reach, subscriptions), c.queueLoops(subscriptions)...)
	return slices.Concat(loops, c.handlerLoops(subscriptions), c.pollingLoops(reach, loops))
}

func (c *collector) subscriptions(reach *link.Reach) (all []*subscription) {
	watched := map[*link.Call][]Request{}
	for _, f := range c.found {
		if slices.Contains(f.Verbs, "watch") {
			watched[f.call] = append(watched[f.call], f.Request)
		}
	}
	for _, call := range c.t.Unread {
		if call.Callee == nil || !api.Subscribes(call.Callee.Name) || c.t.When(call.Site).IsNever() {
			continue
		}
		s := &subscription{Call: call}
		for _, maker := range append(makersOf(call.Argument(0)), call) {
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

// frameworkLoops has one for each function of the project that hands handlers to a framework.
func (c *collector) frameworkLoops(reach *link.Reach, subscriptions []*subscription) (loops []*loop) {
	for _, frame := range c.t.Frames {
		if !isOfProject(c.Package)(frame.Package) || api.IsOfFramework(frame.Package.Path) {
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

// queueLoops has one for each work queue that is read.
func (c *collector) queueLoops(subscriptions []*subscription) (loops []*loop) {
	var queues []*link.Object
	of := map[*link.Object]*loop{}
	for _, call := range c.t.Unread {
		if !isOnQueue(call, "Get") || api.IsOfFramework(call.Frame.Package.Path) || c.t.When(call.Site).IsNever() {
			continue
		}
		for _, queue := range call.Argument(0) {
			if queue.Frame == nil || queue.IsPassed() || queue.Class == link.Outside {
				continue
			} else if of[queue] == nil {
				queues, of[queue] = append(queues, queue), &loop{name: nameAfter(queue.Frame), site: queue.Site, state: slices.Clone(queue.Frame.Owners())}
				loops = append(loops, of[queue])
			}
			of[queue].when, of[queue].entries = of[queue].when.Or(c.t.When(call.Site)), append(of[queue].entries, workersOf(call)...)
		}
	}
	holders := c.t.HoldersOf(queues)
	for _, queue := range queues {
		c.nameQueue(of[queue], holders[queue])
		feeds := func(s *subscription) bool {
			return slices.ContainsFunc(queue.Uses, func(use link.Use) bool { return isOnQueue(use.Call, "Add") && s.frames[use.Frame.Base()] })
		}
		// A handler that many controllers share seems to feed all their queues, so the nearest that do are taken.
		inFunction := func(s *subscription) bool { return feeds(s) && s.Frame.Function == queue.Frame.Function }
		inPackage := func(s *subscription) bool { return feeds(s) && s.Frame.Package == queue.Frame.Package }
		switch l := of[queue]; {
		case isShared(queue) && slices.ContainsFunc(subscriptions, inFunction):
			l.take(subscriptions, inFunction)
		case isShared(queue) && slices.ContainsFunc(subscriptions, inPackage):
			l.take(subscriptions, inPackage)
		default:
			l.take(subscriptions, feeds)
		}
	}
	return slices.DeleteFunc(loops, func(l *loop) bool { return len(l.watches) == 0 && !isOfProject(c.Package)(l.site.Frame.Package) })
}

func isOnQueue(call *link.Call, method string) bool {
	return call.Callee != nil && api.IsOfQueue(call.Callee.Name) && strings.HasPrefix(call.Name(), method)
}

// isShared reports whether a statement that adds to a queue adds to others too.
func isShared(queue *link.Object) bool {
	return slices.ContainsFunc(queue.Uses, func(use link.Use) bool { return isOnQueue(use.Call, "Add") && len(use.Argument(0)) > 1 })
}

// workersOf returns the function that takes an item from a queue, or its callers if it only hands the item back.
func workersOf(get *link.Call) (frames []*link.Frame) {
	if frame := get.Frame.Base(); frame.IsRoot || slices.ContainsFunc(frame.Calls, func(call *link.Call) bool { return isOnQueue(call, "Done") || len(call.Targets) > 0 }) {
		return []*link.Frame{frame}
	}
	for _, edge := range get.Frame.Base().Callers {
		frames = append(frames, edge.Frame.Base())
	}
	return frames
}

// nameQueue gives a loop the structs that hold its queue and no other in one field, and names it after the first of its own package.
func (c *collector) nameQueue(l *loop, fields []*link.Object) {
	isNamed := false
	for _, field := range fields {
		if field.Parent == nil || len(c.t.Content(field)) > 1 {
			continue
		}
		holder := field.Root()
		if l.state = append(l.state, holder); !isNamed && packageOfType(holder) == l.site.Frame.Package.Path {
			isNamed, l.name = true, model.ShortName(holder.Type.Name())
			if !slices.Contains([]string{"queue", "workqueue"}, strings.ToLower(field.Name)) {
				l.name += " (" + field.Name + ")"
			}
		}
	}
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
