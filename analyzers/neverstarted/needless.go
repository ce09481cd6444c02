package neverstarted

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/wiring"
)

// needsNoStart reports whether a thing works as it is used: an informer whose store is filled by
// hand, as in a simulator, or a cluster whose client only writes or may have no use for its cache.
func needsNoStart(pass *wiring.Pass, body *flow.FuncInfo, fate flow.Uses) bool {
	relies := slices.DeleteFunc(slices.Clone(fate.Events), func(use *summary.Event) bool { return use.Kind != kube.Rely })
	isFilled := func(rely *summary.Event) bool { return len(usesOfResult(body, rely, kube.Fill)) > 0 }
	uses := newClientUses(pass, uncachedUsers.In(pass))
	mayRead := func(rely *summary.Event) bool {
		mayBypass := lendsClient(rely) && fate.Has(kube.Bypass)
		return !mayBypass && !uses.spares(body, rely)
	}
	return slices.ContainsFunc(relies, isFilled) || len(relies) > 0 && !slices.ContainsFunc(relies, mayRead)
}

// usesOfResult returns the events of one kind that are about what a call has returned.
func usesOfResult(body *flow.FuncInfo, call *summary.Event, kind model.EventKind) []*summary.Event {
	return slices.DeleteFunc(slices.Collect(body.Of(kind)), func(e *summary.Event) bool {
		return !slices.ContainsFunc(e.Subject().Refs, func(r domain.Ref) bool { return r.Kind == domain.Unknown && r.Pos == call.Origin })
	})
}

// isSpare reports whether a cache is part of what a helper builds for all its callers, and this one leaves it alone.
func isSpare(site *domain.Atom, fate flow.Uses) bool {
	return site.Label == kube.CacheLabel && site.Calls != [len(site.Calls)]domain.Pos{} && !fate.Has(kube.Rely, model.Invoke)
}

// isReadOnce reports whether a certificate watcher serves only to load the certificate, where it is made.
func isReadOnce(body *flow.FuncInfo, site *domain.Atom) bool {
	if site.Label != kube.CertWatcher {
		return false
	}
	reads := 0
	for instruction := range code.Instructions(body.Func) {
		isWatcher := func(v *ssa.Value) bool { return body.Value(*v).Has(site) }
		store, isStore := instruction.(*ssa.Store)
		isLocal := isStore && code.Variable(store.Addr) != nil && !code.Variable(store.Addr).Heap
		if isLocal || !slices.ContainsFunc(instruction.Operands(nil), isWatcher) {
			continue
		}
		call, isCall := code.CallOf(instruction)
		if !isCall || call.Method != "GetCertificate" || body.Repeats(summary.Point{Block: int32(instruction.Block().Index)}) {
			return false
		}
		reads++
	}
	return reads > 0
}
