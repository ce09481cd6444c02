package inventory

import (
	"cmp"
	"iter"
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file describes each controller, whatever it is built on: what wakes it, and what it alone reads and writes.

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func setOf[T comparable](items iter.Seq[T]) map[T]bool {
	set := map[T]bool{}
	for item := range items {
		set[item] = true
	}
	return set
}

// A loop is a controller as it is found in the code.
type loop struct {
	name string
	site link.Site
	when cond.Cond
	// entries are where its work starts, and state the values that it holds.
	entries []*link.Frame
	state   []*link.Object
	// registration and sources are its calls of controller-runtime, if it is built on that. Any other has watches.
	registration *link.Call
	sources      []*link.Call
	watches      []Request

	work     map[*link.Frame]bool
	channels []*link.Object
}

func (c *collector) addControllers() {
	reach := link.NewReach(c.t.Program)
	loops := c.builtLoops()
	loops = append(loops, c.informedLoops(reach, loops)...)
	for _, l := range loops { // one controller may start others
		for _, entry := range l.entries {
			reach.Borders[entry] = reach.Borders[entry] || l.registration != nil
		}
	}
	controllers := make([]Controller, len(loops))
	for i, l := range loops {
		l.work = reach.From(l.entries, l.state)
		if l.registration == nil && !c.writesIn(l.work) {
			c.addSteps(l, reach)
		}
		controllers[i] = c.describe(l)
	}
	for i, l := range loops {
		controller := controllers[i]
		controller.Senders = c.sendersTo(l, loops)
		isListed := slices.ContainsFunc(c.Controllers, func(other Controller) bool {
			return other.Name == controller.Name && other.Place == controller.Place && slices.Equal(other.Uses, controller.Uses)
		})
		// A dependency has queues of its own, as for reloading a certificate.
		isIdle := l.registration == nil && !isOfProject(c.Package)(l.site.Frame.Package) && len(controller.Kinds(Writes)) == 0
		if !isListed && !isIdle {
			c.Controllers = append(c.Controllers, controller)
		}
	}
	slices.SortStableFunc(c.Controllers, func(a, b Controller) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Place.Compare(b.Place)) })
}

func (c *collector) describe(l *loop) Controller {
	controller := Controller{Name: l.name, Place: placeOf(l.site), When: l.when}
	if l.registration != nil {
		c.addSources(&controller, l)
	}
	for _, r := range l.watches {
		controller.watch("Watches", r)
	}
	for _, f := range c.found {
		isImplied := f.Granting != nil || f.Via == api.ViaOwner || f.Via == api.ViaRecorder || f.Via == api.ViaElection
		if isImplied || f.Via == api.ViaWatch || !l.work[f.site.Frame.Base()] {
			continue
		} else if slices.ContainsFunc(f.Verbs, isWrite) {
			controller.use(Writes, f.Request)
		} else {
			controller.use(Reads, f.Request)
		}
	}
	for _, call := range c.t.Unread { // a lister makes no request
		if kind := listedBy(call); kind != "" && l.work[call.Frame.Base()] {
			controller.use(Reads, Request{Kind: kind, Cluster: Own})
		}
	}
	slices.SortFunc(controller.Uses, func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Access, b.Access), cmp.Compare(a.Cluster, b.Cluster))
	})
	return controller
}

// watch reports whether the controller did not have this watch yet.
func (c *Controller) watch(how string, r Request) (isNew bool) {
	watch := Watch{how, cmp.Or(r.Kind, r.Name)}
	isNew, c.Watches = !slices.Contains(c.Watches, watch), appendNew(c.Watches, watch)
	c.use(Watches, r)
	return isNew
}

func (c *Controller) use(access Access, r Request) {
	c.Uses = appendNew(c.Uses, Use{cmp.Or(r.Kind, r.Name), access, r.Cluster})
}

// Kinds returns each that the controller uses in one way, in any cluster.
func (c *Controller) Kinds(access Access) []string {
	kinds := []string{}
	for _, use := range c.Uses {
		if use.Access == access {
			kinds = appendNew(kinds, use.Kind)
		}
	}
	return kinds
}

// sendersTo names the controllers that send on the channels of a loop, and for a send outside all of them its function.
func (c *collector) sendersTo(l *loop, loops []*loop) (senders []string) {
	for _, channel := range l.channels {
		for _, element := range c.t.Elements(channel) {
			for _, send := range element.Writers {
				before := len(senders)
				for _, other := range loops {
					if other.work[send.Frame.Base()] {
						senders = append(senders, other.name)
					}
				}
				if len(senders) == before {
					senders = append(senders, nameAfter(send.Frame))
				}
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(senders)))
}

func listedBy(call *link.Call) string {
	if call.Callee == nil {
		return ""
	}
	return api.ListedKind(call.Callee.Name)
}
