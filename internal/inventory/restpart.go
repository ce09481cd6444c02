package inventory

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
)

// This file has the parts of a hand-made request that only some ways to its sending give it. Without one, it is another request.

var leftOut = cond.On(cond.Doubt, "a part of the request is left out")

// unlessBySettings puts in doubt the terms of a condition that settings do not decide. A test of data may well be tied to the resource.
func unlessBySettings(when cond.Cond) (all cond.Cond) {
	for _, term := range when {
		one := cond.Cond{term}
		if len(term) == 0 || slices.ContainsFunc(term, func(atom cond.Atom) bool { return !atom.Source.IsSetting() }) {
			one = one.And(leftOut)
		}
		all = all.Or(one)
	}
	return all
}

// skips returns the condition under which a request is sent though none of some calls is made on it. It is never, if there are none.
func (c *collector) skips(send *link.Call, request *link.Object, uses []link.Use) cond.Cond {
	if len(uses) == 0 {
		return nil
	}
	var made cond.Cond
	guards := map[*link.Frame][]graph.Reg{}
	for _, use := range uses {
		made = made.Or(c.wayOf(use.Site, send, request))
		guards[use.Frame.Base()] = append(guards[use.Frame.Base()], use.Guard)
	}
	// Conditions do not tell one test of data from another, so the branches of each function say whether every way has such a call.
	for frames := slices.Collect(maps.Keys(guards)); len(frames) > 0; frames = frames[1:] {
		frame := frames[0]
		passed := withJoins(frame, guards[frame])
		for _, end := range []link.Site{request.Site, send.Site} {
			if end.Frame.Base() == frame && implies(frame, end.Guard, passed) {
				return nil
			}
		}
		if !givesOnEachWay(frame, request, passed) {
			continue
		}
		if len(frame.Callers) == 0 || frame == request.Frame.Base() {
			return nil
		}
		for _, caller := range frame.Callers {
			if above := caller.Frame.Base(); caller.Op == graph.Escape {
				return nil
			} else if !slices.Contains(guards[above], caller.Guard) {
				guards[above], frames = append(guards[above], caller.Guard), append(frames, above)
			}
		}
	}
	if slices.ContainsFunc(uses, func(use link.Use) bool { return use.Frame.Base() != request.Frame.Base() }) {
		return unlessBySettings(made.Not())
	}
	return made.Not()
}

// wayOf returns the tests between the function that makes or sends a request and a call that is made on it.
func (c *collector) wayOf(use link.Site, send *link.Call, request *link.Object) cond.Cond {
	when := cond.Always
	for range maxClimb {
		if use.Guard != 0 {
			when = when.And(c.t.Truth(use.Frame, use.Guard, true))
		}
		switch frame := use.Frame.Base(); {
		case frame == request.Frame.Base() || frame == send.Frame.Base():
			return when
		case len(frame.Callers) != 1:
			return when.And(cond.Sometimes)
		default:
			use = frame.Callers[0].Site
		}
	}
	return when.And(cond.Sometimes)
}

// givesOnEachWay reports whether a function passes one of some tests whenever it runs, or whenever it returns a request.
func givesOnEachWay(frame *link.Frame, request *link.Object, passed []graph.Reg) bool {
	exits := slices.DeleteFunc(slices.Clone(frame.Returns()), func(exit graph.Reg) bool {
		return !slices.ContainsFunc(frame.At(exit).Args, func(result graph.Reg) bool { return frame.Has(result, request) })
	})
	lacks := func(exit graph.Reg) bool { return !implies(frame, frame.At(exit).Guard, passed) }
	return slices.Contains(passed, 0) || len(exits) > 0 && !slices.ContainsFunc(exits, lacks)
}

// withJoins adds to some guards that of each branch whose two sides are among them.
func withJoins(frame *link.Frame, guards []graph.Reg) []graph.Reg {
	split := func(guard graph.Reg) (before, test graph.Reg) {
		if in := frame.At(guard); in.Op == graph.And {
			return in.Arg(0), in.Arg(1)
		}
		return 0, guard
	}
	negates := func(a, b graph.Reg) bool { return frame.At(a).Op == graph.Not && frame.At(a).Arg(0) == b }
	guards = slices.Clone(guards)
	for i := 0; i < len(guards); i++ {
		before, test := split(guards[i])
		isOtherSide := func(guard graph.Reg) bool {
			otherBefore, other := split(guard)
			return otherBefore == before && (negates(test, other) || negates(other, test))
		}
		if slices.ContainsFunc(guards, isOtherSide) && !slices.Contains(guards, before) {
			guards = append(guards, before)
		}
	}
	return guards
}

// implies reports whether one of some guards holds wherever another of the same function does.
func implies(frame *link.Frame, guard graph.Reg, passed []graph.Reg) bool {
	known := map[graph.Reg]bool{}
	var holds func(graph.Reg) bool
	holds = func(guard graph.Reg) bool {
		answer, isKnown := known[guard]
		switch in := frame.At(guard); {
		case isKnown:
		case slices.Contains(passed, guard):
			answer = true
		case in.Op == graph.And:
			answer = slices.ContainsFunc(in.Args, holds)
		case in.Op == graph.Or:
			answer = !slices.ContainsFunc(in.Args, func(way graph.Reg) bool { return !holds(way) })
		}
		known[guard] = answer
		return answer
	}
	return holds(0) || holds(guard)
}

// optionalPart returns what some calls give a request, and the empty string where none of them is made.
func (c *collector) optionalPart(send *link.Call, request *link.Object, uses []link.Use) (alts []trace.Alt) {
	none, skipped := trace.Only(cond.Text("")), c.skips(send, request, uses)
	for _, use := range uses {
		given := c.segments(use.Call)
		if use.Guard != 0 {
			given = trace.Under(given, c.t.Truth(use.Frame, use.Guard, true))
		}
		alts = trace.Union(alts, given)
	}
	if len(alts) == 0 {
		return none
	}
	return trace.Union(alts, trace.Under(none, unlessBySettings(skipped)))
}

// unscoped returns the empty namespace, under the condition that a request which may be given a namespace is sent with none.
func (c *collector) unscoped(send *link.Call, request *link.Object) []trace.Alt {
	when := c.skips(send, request, usesOf(request, "Namespace", "NamespaceIfScoped"))
	for _, use := range usesOf(request, "NamespaceIfScoped") {
		when = when.Or(c.t.Truth(use.Frame, use.Arg(2), false))
	}
	return trace.Under(trace.Only(cond.Text("")), unlessBySettings(when))
}

// A streaming has the conditions under which a GET asks to watch, and under which it does not.
type streaming struct{ watches, reads cond.Cond }

var mayWatch = cond.On(cond.Doubt, "its options ask to watch")

func (c *collector) streams(send *link.Call, request *link.Object) (s streaming) {
	if send.Name() == "Watch" {
		return streaming{watches: cond.Always}
	}
	var asking []link.Use
	for _, use := range usesOf(request, "Param", "Prefix", "VersionedParams", "SpecificallyVersionedParams") {
		switches := c.watchSwitchIn(use)
		isOn := trace.IsTrue(switches, true)
		if send.Name() != "Stream" { // any other waits for the end of the answer, so options that are not known ask for no watch
			isOn = trace.IsTrue(slices.DeleteFunc(slices.Clone(switches), func(alt trace.Alt) bool { return !alt.IsConstant() }), true)
		}
		if isOn.IsNever() {
			continue
		}
		if isOff := trace.IsTrue(switches, false); !isOff.IsNever() {
			s.reads = s.reads.Or(isOff)
			if isOn.IsAlways() || isOn.Mentions(cond.Data) {
				isOn = isOn.And(mayWatch)
			}
		}
		if asking = append(asking, use); use.Guard != 0 {
			isOn = isOn.And(c.t.Truth(use.Frame, use.Guard, true))
		}
		s.watches = s.watches.Or(isOn)
	}
	s.reads = s.reads.Or(unlessBySettings(c.skips(send, request, asking)))
	return s
}

// watchSwitchIn returns what one of a request's methods sets the parameter "watch" to, or nil.
func (c *collector) watchSwitchIn(use link.Use) (switches []trace.Alt) {
	if !strings.HasSuffix(use.Name(), "VersionedParams") {
		if slices.ContainsFunc(c.segments(use.Call), func(alt trace.Alt) bool { return alt.Text() == "watch" }) {
			return trace.Only(cond.Text("true"))
		}
		return nil
	}
	for _, box := range use.Argument(1) {
		if box.Class == link.Box && box.Type.Name() == graph.ListOptions {
			switches = trace.Union(switches, c.t.Values(box.Frame, box.Arg(0)))
		}
	}
	return switches
}
