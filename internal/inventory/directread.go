package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file finds the direct reads that take the place of a cached one, or follow its failure. The clients of a call are
// an upper bound: a field has all that is ever stored in it, and a test for nil may go each way.

// whyUnsure says why a read may not come to its cache, or not all that is asked of that is known. Otherwise it returns "".
func (c *collector) whyUnsure(read cachedRead) string {
	isRival := func(other trace.Client) bool {
		isSame := other.Builder == read.client.Builder && other.Access == read.client.Access
		return !isSame && sureness(other.When.And(read.client.When)) > cond.False && c.mayBeDirect(read.call, other, read.Request)
	}
	hasRival := slices.ContainsFunc(c.clientsOf(read.call), isRival)
	if hasRival && !c.isPassedAlone(read.call.Frame, read.call.Arg(0), read.client, isRival, 0) {
		return "a client with no cache may take the place of the cached one"
	}
	return c.whyUnseen(read.caches)
}

// mayBeDirect reports whether a client that is in sight may send a read to the server.
func (c *collector) mayBeDirect(call *link.Call, client trace.Client, r Request) bool {
	if client.Builder == nil || client.Identity == trace.Nobody {
		return false
	}
	_, direct := c.cacheUse(call, client, r)
	return direct == nil || sureness(direct) > cond.Possible
}

// maxPassDepth bounds the calls through which a client is followed back.
const maxPassDepth = 4

// isPassedAlone reports whether a value has a client and no rival of it, or is a parameter for which some caller passes such a one.
func (c *collector) isPassedAlone(frame *link.Frame, reg graph.Reg, client trace.Client, isRival func(trace.Client) bool, depth int) bool {
	var clients []trace.Client
	for _, o := range frame.Objects(reg) {
		clients = append(clients, c.t.Clients(o)...)
	}
	if !slices.ContainsFunc(clients, isRival) {
		return slices.ContainsFunc(clients, func(other trace.Client) bool { return other.Builder == client.Builder })
	}
	value := frame.At(reg)
	if value.Op != graph.Param || depth >= maxPassDepth {
		return false
	}
	return slices.ContainsFunc(frame.Base().Callers, func(edge link.Edge) bool {
		return edge.Op != graph.Escape && c.isPassedAlone(edge.Frame, edge.Arg(int(value.Index)), client, isRival, depth+1)
	})
}

// hasFallback reports whether the function of a list, when that fails, asks the server for the same resource.
func (c *collector) hasFallback(read cachedRead) bool {
	for _, next := range read.call.Frame.Base().Calls {
		if !needsFailure(next.Frame.At(next.Guard), true, read.call) {
			continue
		}
		calls := []*link.Call{next}
		for frame := range link.Below(next.Targets) {
			calls = append(calls, frame.Calls...)
		}
		if slices.ContainsFunc(calls, func(call *link.Call) bool { return c.listsDirectly(call, read.Resource) }) {
			return true
		}
	}
	return false
}

func (c *collector) listsDirectly(call *link.Call, resource Resource) bool {
	return call.Sends("List") && slices.ContainsFunc(c.found, func(f found) bool {
		isDirect := f.Via != api.ViaRead || f.Cache != Cached
		return f.call == call && f.Resource == resource && isDirect
	})
}

// needsFailure reports whether a test has an outcome only if a call has returned an error.
func needsFailure(test link.Site, outcome bool, call *link.Call) bool {
	isError := func(arg graph.Reg) bool { return mayBeResultOf(call, test.Frame.At(arg)) }
	switch test.Op {
	case graph.Not:
		return needsFailure(test.Frame.At(test.Arg(0)), !outcome, call)
	case graph.And:
		return outcome && slices.ContainsFunc(test.Args, func(arg graph.Reg) bool { return needsFailure(test.Frame.At(arg), true, call) })
	case graph.Equal, graph.IsNil:
		return !outcome && slices.ContainsFunc(test.Args, isError)
	}
	return false
}

// mayBeResultOf reports whether a value is a result of a call, or is loaded from a variable that one is stored to.
func mayBeResultOf(call *link.Call, value link.Site) bool {
	return slices.ContainsFunc(storedValues(value), func(v link.Site) bool {
		return v.Op == graph.Result && v.Frame.At(v.Arg(0)).Instr == call.Instr
	})
}
