package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
)

// A program for several clusters often makes their clients with one constructor, and hands them out by one getter. The linker
// joins them there, so each call seems to have them all. This file tells that from a function which is really given both.

var mixed = cond.On(cond.Doubt, "this client, of those for several clusters that the code mixes, comes here")

// doubtMixed makes a client of a call only possible, if one for another cluster can take its place and no way shows it alone.
func (c *collector) doubtMixed(call *link.Call, clients []trace.Client) {
	when := map[trace.Identity]cond.Cond{}
	for _, client := range clients {
		when[client.Identity] = when[client.Identity].Or(client.When)
	}
	if when[trace.Own].And(when[trace.Other]).IsNever() {
		return
	}
	for _, identities := range [][2]trace.Identity{{trace.Own, trace.Other}, {trace.Other, trace.Own}} {
		identity, opposite := identities[0], identities[1]
		if c.hasWitness(call, func(client trace.Client) bool { return client.Identity != opposite }) {
			continue
		}
		for i, client := range clients {
			if client.Identity == identity {
				clients[i].When = client.When.And(mixed)
			}
		}
	}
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
	return search.from(call.Frame, call.Arg(trace.ClientPosition(call)))
}

func (s witnessSearch) from(frame *link.Frame, reg graph.Reg) bool {
	if reg == 0 || s.seen[frame.Owner(reg).At(reg)] {
		return false
	}
	site := frame.Owner(reg).At(reg)
	f := site.Frame
	if s.seen[site] = true; s.areOfSort(f.Objects(reg)) {
		return true
	}
	switch site.Op {
	case graph.Param:
		return slices.ContainsFunc(f.Callers, func(edge link.Edge) bool {
			isPassed := edge.Op != graph.Escape && (site.Index > 0 || edge.Op == graph.Call)
			return isPassed && s.from(edge.Frame, edge.Arg(int(site.Index)))
		})
	case graph.Merge:
		for i := 0; i < len(site.Args); i += 2 {
			if s.from(f, site.Args[i]) {
				return true
			}
		}
	case graph.Narrow, graph.Box, graph.Unbox:
		return s.from(f, site.Arg(0))
	case graph.Load:
		return slices.ContainsFunc(f.Objects(site.Arg(0)), s.fromCell)
	case graph.Result:
		call := f.CallAt(site.Arg(0))
		if call.IsUnread && s.from(f, call.Arg(trace.ClientPosition(call))) { // as for the Nodes() of a clientset
			return true
		}
		return slices.ContainsFunc(call.Targets, func(target *link.Frame) bool { return s.fromResult(target, int(site.Index)) })
	}
	return false
}

// fromCell goes on through a local variable, as one that a closure captures. The stores to a field may be to different objects.
func (s witnessSearch) fromCell(cell *link.Object) bool {
	if s.areOfSort(s.t.Content(cell)) {
		return true
	}
	return cell.Class == link.Variable && slices.ContainsFunc(cell.Writers, func(store link.Site) bool { return s.from(store.Frame, store.Arg(1)) })
}

// fromResult looks into a callee only if no other call shares its frame, and with that its results.
func (s witnessSearch) fromResult(callee *link.Frame, index int) bool {
	return len(callee.Callers) == 1 && slices.ContainsFunc(callee.Returns(), func(exit graph.Reg) bool {
		return s.from(callee, callee.At(exit).Arg(index))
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
