package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A program for several clusters often makes their clients with one constructor, and hands them out by one getter. The linker
// joins them there, so each call seems to have them all. This file tells that from a function which is really given both.

var mixed = cond.On(cond.Doubt, "this client, of those for several clusters that the code mixes, comes here")

// doubtMixed makes some of the clients of a call only possible, if one for another cluster can take their place
// and no way shows them alone.
func (c *collector) doubtMixed(call *link.Call, clients []trace.Client) {
	doubted := c.doubted.of(call, func() []trace.Identity { return c.findMixed(call, clients) })
	for i, client := range clients {
		if slices.Contains(doubted, client.Identity) {
			clients[i].When = client.When.And(mixed)
		}
	}
}

func (c *collector) findMixed(call *link.Call, clients []trace.Client) (doubted []trace.Identity) {
	when := map[trace.Identity]cond.Cond{}
	for _, client := range clients {
		when[client.Identity] = when[client.Identity].Or(client.When)
	}
	if when[trace.Own].And(when[trace.Other]).IsNever() {
		return nil
	}
	for _, identities := range [][2]trace.Identity{{trace.Own, trace.Other}, {trace.Other, trace.Own}} {
		if !c.hasWitness(call, func(client trace.Client) bool { return client.Identity != identities[1] }) {
			doubted = append(doubted, identities[0])
		}
	}
	return doubted
}

// A witnessSearch looks for a way to a call on which all the clients are of one sort.
type witnessSearch struct {
	t        *trace.Tracer
	isOfSort func(trace.Client) bool
	seen     map[link.Site]bool
}

// hasWitness reports whether a client that passes a test comes to a call by a way that has no other.
func (c *collector) hasWitness(call *link.Call, isOfSort func(trace.Client) bool) bool {
	search := witnessSearch{c.t, isOfSort, map[link.Site]bool{}}
	return search.from(call.Site, call.Arg(trace.ClientPosition(call)))
}

// from goes back from a value that a statement uses.
func (s witnessSearch) from(user link.Site, reg graph.Reg) bool {
	if reg == 0 || s.seen[user.Frame.Owner(reg).At(reg)] {
		return false
	}
	site := user.Frame.Owner(reg).At(reg)
	f := site.Frame
	if s.seen[site] = true; s.areOfSort(f.Objects(reg)) {
		return true
	}
	switch site.Op {
	case graph.Param:
		return slices.ContainsFunc(f.Callers, func(edge link.Edge) bool {
			isPassed := edge.Op != graph.Escape && (site.Index > 0 || edge.Op == graph.Call)
			return isPassed && s.from(edge.Site, edge.Arg(int(site.Index)))
		})
	case graph.Merge:
		for i := 0; i < len(site.Args); i += 2 {
			if s.fromChoice(site, site.Args[i]) {
				return true
			}
		}
	case graph.Narrow, graph.Box, graph.Unbox:
		return s.from(user, site.Arg(0))
	case graph.Load:
		return slices.ContainsFunc(f.Objects(site.Arg(0)), func(cell *link.Object) bool { return s.fromCell(cell, site, user) })
	case graph.Result:
		call := f.CallAt(site.Arg(0))
		if call.IsUnread && s.from(call.Site, call.Arg(trace.ClientPosition(call))) { // as for the Nodes() of a clientset
			return true
		}
		return slices.ContainsFunc(call.Targets, func(target *link.Frame) bool { return s.fromResult(target, int(site.Index)) })
	}
	return false
}

// fromChoice goes on from one of several values that a function chooses among. Where it loads a config either from a
// file or from another cluster's bytes, the file is as likely to be that cluster's, and the pod's config is only its last resort.
func (s witnessSearch) fromChoice(choice link.Site, reg graph.Reg) bool {
	isFromFile := func(client trace.Client) bool {
		isLoadedHere := client.Config != nil && client.Config.Frame == choice.Frame.Base()
		return isLoadedHere && client.Config.Call.Step() == api.LoadsFile && !client.Account.IsAlways()
	}
	hasOthers := slices.ContainsFunc(choice.Frame.Objects(reg), func(o *link.Object) bool {
		return o.Type.Name() != api.REST+".Config" || !slices.ContainsFunc(s.t.Clients(o), isFromFile)
	})
	return hasOthers && s.from(choice, reg)
}

// fromCell goes on through any store to a local variable, as one that a closure captures. The stores to a field may be to
// different objects, so there all that a statement can see must agree.
func (s witnessSearch) fromCell(cell *link.Object, load, user link.Site) bool {
	if s.areOfSort(s.t.Content(cell)) {
		return true
	}
	stores, isReplaced := storesSeenBy(user, load, cell)
	if cell.Class == link.Variable {
		return slices.ContainsFunc(stores, func(store link.Site) bool { return s.from(store, store.Arg(1)) })
	}
	var objects []*link.Object
	for _, store := range stores {
		objects = append(objects, store.Frame.Objects(store.Arg(1))...)
	}
	return (isReplaced || len(cell.Bases) == 0) && s.areOfSort(objects)
}

// fromResult looks into a callee only if no other call shares its frame, and with that its results.
func (s witnessSearch) fromResult(callee *link.Frame, index int) bool {
	return len(callee.Callers) == 1 && slices.ContainsFunc(callee.Returns(), func(exit graph.Reg) bool {
		return s.fromChoice(callee.At(exit), callee.At(exit).Arg(index))
	})
}

func (s witnessSearch) areOfSort(objects []*link.Object) (are bool) {
	for _, o := range objects {
		for _, client := range s.t.Clients(o) {
			if are = s.isOfSort(client); !are {
				return false
			}
		}
	}
	return are
}
