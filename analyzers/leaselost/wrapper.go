package leaselost

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/wiring"
)

// A wrapper round an elector has callbacks of its own, which record who leads and call its user's hooks. This file reads
// them as a function that has built the wrapper knows them.

// maxHooks bounds the chain of hooks that call each other.
const maxHooks = 4

// onlyLogs reports whether a callback does nothing but log, set flags that nothing tests, and call hooks that do the same.
func onlyLogs(pass *wiring.Pass, body *flow.FuncInfo, callback *domain.Atom, depth int) bool {
	if callback == nil || depth > maxHooks {
		return false
	}
	s := pass.Flow.Summary(callback)
	if s == nil || s.Traits&^(model.CallsUnresolved|kube.SetsFlag) != 0 {
		return false
	}
	if s.Traits&kube.SetsFlag != 0 && !setsOnlyUntestedFlags(body, callback, s) {
		return false
	}
	isHarmless := func(hook domain.Ref) bool { return hook.IsZero() || onlyLogs(pass, body, hook.Atom, depth+1) }
	return !slices.ContainsFunc(s.Calls, func(call *summary.Event) bool {
		return call.Name != "" || !body.Captured(callback, s, call.Subject()).All(isHarmless)
	})
}

func setsOnlyUntestedFlags(body *flow.FuncInfo, callback *domain.Atom, s *summary.Function) bool {
	isUntested := func(flag domain.Ref) bool {
		isTest := func(e *summary.Event) bool { return e.Kind == kube.TestFlag && e.Mentions(flag.Atom) }
		return body.SeesAllEvents(flag.Atom) && !slices.ContainsFunc(body.Events, isTest)
	}
	var flags domain.Value
	for _, e := range s.Events {
		if e.Kind == kube.SetFlag {
			flags.Refs = append(flags.Refs, body.Captured(callback, s, e.Subject()).Refs...)
		}
	}
	return flags.All(isUntested)
}

// hookOf returns the function to which OnStartedLeading hands the leader's context, if that is all it does with it.
func hookOf(pass *wiring.Pass, body *flow.FuncInfo, started *domain.Atom) *domain.Atom {
	s := pass.Flow.Summary(started)
	if s == nil || len(s.Calls) != 1 {
		return nil
	}
	call, rest := s.Calls[0], *s
	rest.Calls = nil
	rest.Stores = slices.DeleteFunc(slices.Clone(s.Stores), func(left summary.Stored) bool { return isOfContext(left.Object) })
	isHandedOn := call.Name == "" && call.Arg(1).All(isLeaderContext)
	if !isHandedOn || mentionsContext(&rest) {
		return nil
	}
	return body.Captured(started, s, call.Subject()).KnownSet().Only()
}

// knowsHooks reports whether a function knows enough of a campaign's callbacks to judge it.
func knowsHooks(pass *wiring.Pass, body *flow.FuncInfo, campaign *summary.Event) bool {
	callbacks := events.CampaignOf(campaign)
	started := callbacks.Started.Only()
	if started == nil || !onlyLogs(pass, body, callbacks.Stopped.Only(), 0) {
		return false
	}
	hook := hookOf(pass, body, started)
	return hook == nil || pass.Flow.Summary(hook) != nil
}
