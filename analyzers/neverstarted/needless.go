package neverstarted

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/kube"
)

// needsNoStart reports whether a thing works as it is used: an informer whose store is filled by
// hand, as in a simulator, or a cluster whose client only writes.
func needsNoStart(body *flow.Body, fate flow.Fate) bool {
	relies := slices.DeleteFunc(slices.Clone(fate.Uses), func(use *flow.Event) bool { return use.Kind != kube.Rely })
	isFilled := func(rely *flow.Event) bool { return len(usesOfResult(body, rely, kube.Fill)) > 0 }
	mayRead := func(rely *flow.Event) bool { return !onlyWrites(body, rely) }
	return slices.ContainsFunc(relies, isFilled) || len(relies) > 0 && !slices.ContainsFunc(relies, mayRead)
}

func onlyWrites(body *flow.Body, rely *flow.Event) bool {
	if !kube.LendsClient(rely) || rely.Inherited {
		return false
	}
	calls := usesOfResult(body, rely, flow.Invoke)
	return len(calls) > 0 && !slices.ContainsFunc(calls, func(call *flow.Event) bool {
		return !kube.BypassesCache(call) || !call.Args[0].All(func(client flow.Ref) bool { return !body.Outlives(client.Atom) })
	})
}

// usesOfResult returns the events of one kind that are about what a call has returned.
func usesOfResult(body *flow.Body, call *flow.Event, kind flow.EventKind) []*flow.Event {
	return slices.DeleteFunc(slices.Collect(body.Of(kind)), func(e *flow.Event) bool {
		return !slices.ContainsFunc(e.Args[0].Refs, func(r flow.Ref) bool { return r.Kind == flow.Opaque && r.Pos == call.Origin })
	})
}

// isSpare reports whether a cache is part of what a helper builds for all its callers, and this one leaves it alone.
func isSpare(site *flow.Atom, fate flow.Fate) bool {
	return site.Label == kube.CacheLabel && site.Calls != [len(site.Calls)]flow.Pos{} && !fate.Has(kube.Rely, flow.Invoke)
}
