package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file finds the controllers that are a work queue with its worker.

// queueLoops has one for each work queue that is read.
func (c *collector) queueLoops(subscriptions []*subscription) (loops []*loop) {
	var queues []*link.Object
	of, isLent := map[*link.Object]*loop{}, map[*link.Object]bool{}
	for _, call := range c.t.Unread {
		if !isOnQueue(call, "Get") || api.IsOfFramework(call.Frame.Package.Path) || c.t.When(call.Site).IsNever() {
			continue
		}
		for _, queue := range call.Argument(0) {
			if queue.Frame == nil || queue.IsPassed() || queue.Class == link.Outside {
				continue
			} else if of[queue] == nil {
				queues, of[queue] = append(queues, queue), &loop{name: nameAfter(queue.Frame), site: queue.Site, state: slices.Clone(queue.Frame.Owners())}
				if loops = append(loops, of[queue]); queue.Pos.Line == 0 { // the linker has spelled out what a generic function makes
					of[queue].site = call.Site
				}
			}
			workers := workersOf(call)
			if len(call.Argument(0)) > 1 && unspilled(call.Frame.At(call.Arg(0))).Op == graph.Param {
				workers, isLent[queue] = lendersOf(queue, call.Frame, call.Arg(0), 0), true
			}
			of[queue].when, of[queue].entries = of[queue].when.Or(c.t.When(call.Site)), append(of[queue].entries, workers...)
		}
	}
	holders := c.t.HoldersOf(queues)
	for _, queue := range queues {
		// What holds a queue that is lent to a shared worker often holds all the others, and their handlers.
		if l := of[queue]; isLent[queue] && len(l.entries) > 0 {
			l.name, l.state = nameAfter(l.entries[0]), slices.Clone(l.entries[0].Owners())
		} else {
			c.nameQueue(l, holders[queue])
		}
		uses := slices.Clone(queue.Uses)
		if queue.Class == link.Box { // its constructor returns no interface
			for _, inner := range c.t.Content(queue) {
				uses = append(uses, inner.Uses...)
			}
		}
		feeds := func(s *subscription) bool {
			return slices.ContainsFunc(uses, func(use link.Use) bool { return isOnQueue(use.Call, "Add") && s.frames[use.Frame.Base()] })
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
	// A dependency has queues for its own housekeeping. Nothing watched feeds those, and they run none of the project's code.
	isProjects := func(frame *link.Frame) bool { return isOfProject(c.Package)(frame.Package) }
	return slices.DeleteFunc(loops, func(l *loop) bool {
		return len(l.watches) == 0 && !isProjects(l.site.Frame) && !slices.ContainsFunc(slices.Collect(link.Below(l.entries)), isProjects)
	})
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
	works := func(call *link.Call) bool { return isOnQueue(call, "Done") || len(call.Targets) > 0 }
	if frame := get.Frame.Base(); frame.IsRoot || slices.ContainsFunc(frame.Calls, works) {
		return []*link.Frame{frame}
	}
	for _, edge := range get.Frame.Base().Callers {
		frames = append(frames, edge.Frame.Base())
	}
	return frames
}

// maxLending bounds the functions through which a queue is passed to its worker.
const maxLending = 4

// lendersOf returns the functions that pass a queue to a worker which serves several. Each also tells the worker what to do with an item.
func lendersOf(queue *link.Object, frame *link.Frame, reg graph.Reg, depth int) (frames []*link.Frame) {
	param := unspilled(frame.At(reg))
	if param.Op != graph.Param || depth == maxLending {
		return []*link.Frame{frame.Base()}
	}
	for _, edge := range frame.Base().Callers {
		if given := edge.Arg(int(param.Index)); edge.Op != graph.Escape && edge.Frame.Has(given, queue) {
			frames = append(frames, lendersOf(queue, edge.Frame, given, depth+1)...)
		}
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
