package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file says whether the Reader in a client's options is a cache. The linker knows no order among stores, so where
// a program replaces what its manager has filled in, the answer is mostly that this is not known.

// hasCache returns the condition under which a client has a cache, and whether that is known. caching are its CacheOptions.
func (c *collector) hasCache(client trace.Client, caching []*link.Object) (when cond.Cond, isKnown bool) {
	answer := c.presences.of(client.Builder, func() (found presence) {
		found.when, found.isKnown = c.findCache(client.Builder, caching)
		return found
	})
	return answer.when, answer.isKnown
}

// A presence is an answer of hasCache.
type presence struct {
	when    cond.Cond
	isKnown bool
}

func (c *collector) findCache(builder *link.Call, caching []*link.Object) (when cond.Cond, isKnown bool) {
	if builder.Step() != api.BuildsClient {
		// A NewClient may not be followed, as that of a cluster.
		isReplaced := c.isAnySet(c.option(builder, "NewClient")...) && !c.hasOwnClient(builder)
		return cond.Always, !isReplaced && !c.hasOwnReader(caching)
	}
	manager := c.managerBehind(builder)
	if manager == nil {
		return c.hasGivenCache(caching)
	}
	changes := changesTo(c.option(builder, "Cache"), manager)
	if len(changes) == 1 && clearsBefore(changes[0], builder) {
		return nil, true
	}
	return cond.Always, len(changes) == 0 && !c.hasOwnReader(caching) && !c.dropsDisabled(caching)
}

// hasGivenCache is hasCache for a client whose options are no manager's.
func (c *collector) hasGivenCache(caching []*link.Object) (when cond.Cond, isKnown bool) {
	isOther := func(reader trace.Client) bool {
		return reader.Builder.Step() != api.BuildsCache && reader.Access != api.GetsCache
	}
	isKnown = true
	for _, o := range caching {
		c.eachIn([]*link.Object{c.t.Field(o, "Reader")}, func(reader *link.Object, isSet cond.Cond) {
			when, isKnown = when.Or(isSet), isKnown && !slices.ContainsFunc(c.t.Clients(reader), isOther)
		})
	}
	return when, isKnown
}

// hasOwnReader reports whether a program puts a Reader, or nil, in the place of its manager's cache.
func (c *collector) hasOwnReader(caching []*link.Object) (has bool) {
	for _, o := range caching {
		cell := c.t.Field(o, "Reader")
		has = has || slices.ContainsFunc(cell.Writers, func(w link.Site) bool { return w.Arg(1) == 0 })
		c.eachIn([]*link.Object{cell}, func(reader *link.Object, _ cond.Cond) {
			has = has || reader.Class != link.Outside || reader.Text != graph.ManagersCache
		})
	}
	return has
}

// dropsDisabled reports whether a store to DisableFor may take a list out of it.
func (c *collector) dropsDisabled(caching []*link.Object) bool {
	return slices.ContainsFunc(caching, func(o *link.Object) bool {
		cell := c.t.Field(o, "DisableFor")
		return slices.ContainsFunc(cell.Writers, func(w link.Site) bool {
			isDropped := func(list *link.Object) bool { return !w.Frame.Has(w.Arg(1), list) }
			return w.Flags&graph.Initial == 0 && slices.ContainsFunc(c.t.Content(cell), isDropped)
		})
	})
}

// changesTo returns the stores to some fields, and to those that they are copies of, since a manager has filled them in.
func changesTo(cells []*link.Object, manager *link.Call) (stores []link.Site) {
	isManagers := func(w link.Site) bool {
		return w.Flags&graph.Deferred != 0 && w.Frame.CallAt(graph.Reg(w.Index)).Instr == manager.Instr
	}
	for i := 0; i < len(cells); i++ {
		if slices.ContainsFunc(cells[i].Writers, isManagers) {
			continue
		}
		stores = append(stores, cells[i].Writers...)
		for _, base := range cells[i].Bases {
			cells = appendNew(cells, base)
		}
	}
	return stores
}

// clearsBefore reports whether a store is of nil, and is made whenever a later call of its function is.
func clearsBefore(store link.Site, call *link.Call) bool {
	isSure := store.Guard == 0 || store.Guard == call.Guard
	return store.Arg(1) == 0 && store.Frame == call.Frame && isSure && placeOf(store).Compare(placeOf(call.Site)) < 0
}
