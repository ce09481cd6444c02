package flow

import (
	"cmp"
	"slices"
)

// An outcome is what one of a summary's pending calls came to.
type outcome struct {
	order   int // its place among the summary's calls
	heap    heap
	results []Value
}

// replayCalls makes the calls that the callee left to its callers, each on the heap that it would
// find. It leaves the heap as the last of them does.
func (in *instance) replayCalls() {
	if len(in.callee.calls) == 0 {
		return
	}
	in.outcomes = map[callNumber]*outcome{}
	defer in.caller.meterCalls()()
	at, events := in.caller.point, len(in.caller.recording().events)
	rewind := func() { in.caller.point, in.caller.recording().events = at, in.caller.recording().events[:events] }
	round := 1
	for ; in.replayOnce() && in.callee.hasLoopOfCalls() && round < maxRounds; round++ {
		rewind()
	}
	if in.caller.isSpent() {
		rewind()
		in.abandonCalls()
		return
	}
	in.caller.memory.heap, _ = in.heapAfter(in.callee.ends)
	in.caller.forget(NeverReturns)
	if round == maxRounds {
		in.caller.analyzer.noteBound(in.caller.fn, "passes over a loop of callbacks")
		in.widen()
	}
}

// abandonCalls gives up on the pending calls, as if they had never been tried.
func (in *instance) abandonCalls() {
	in.caller.analyzer.noteLoss(in.caller.pos, "reached the bound on work for callbacks")
	in.caller.memory.heap, in.outcomes, in.writes, in.confused, in.abandoned = in.before, map[callNumber]*outcome{}, nil, nil, true
	clear(in.translated)
}

// giveUpCalls follows the callee's stores, where its pending calls were abandoned.
func (in *instance) giveUpCalls() {
	for _, e := range in.callee.calls {
		if args := in.arguments(e); e.Timing == Now {
			in.caller.giveUp(args[0], &call{args: args[1:], scalars: e.pending.scalars})
		}
	}
}

// widen adds an unknown value to all that the pending calls return or write, since more turns of their loop may add others.
func (in *instance) widen() {
	for _, made := range in.outcomes {
		for i, result := range made.results {
			made.results[i] = in.universe.join(result, in.universe.anything)
		}
	}
	for _, object := range in.caller.memory.objects {
		for _, w := range in.writes[object] {
			if w.call != nil {
				in.caller.memory.storeMaybe(w.pointers, in.universe.anything)
			}
		}
	}
}

// hasLoopOfCalls reports whether a pending call may follow itself or one that comes later. A sweep
// over a list needs no second round for its own sake.
func (s *summary) hasLoopOfCalls() bool {
	earlier := map[callNumber]bool{0: true}
	for _, e := range s.calls {
		p := e.pending
		if slices.ContainsFunc(p.follows, func(last callNumber) bool { return !earlier[last] && (last != p.number || !p.sweeps) }) {
			return true
		}
		earlier[p.number] = true
	}
	return false
}

func (s *summary) callNumbered(number callNumber) *pending {
	for i := 0; number != 0 && i < len(s.calls); i++ {
		if p := s.calls[i].pending; p.number == number {
			return p
		}
	}
	return nil
}

// replayOnce reports whether any call came to more than in the round before.
func (in *instance) replayOnce() (grew bool) {
	for order, e := range in.callee.calls {
		if in.caller.isSpent() {
			return false
		}
		p := e.pending
		guards, possible := in.guardsOf(e)
		start, reached := in.heapAfter(p.follows)
		if e.Timing != Now || !possible || !reached {
			continue
		}
		in.caller.memory.heap = start
		in.universe.spend(len(p.stores))
		in.applyStores(p.stores)
		ready := in.caller.memory.heap
		results := in.replay(e, guards)
		in.noteDisturbance(order, p, ready)
		old := in.outcomes[p.number]
		if old == nil {
			in.outcomes[p.number], grew = &outcome{order, in.caller.memory.heap, results}, true
		} else {
			var changed bool
			old.heap, changed = in.caller.memory.joinHeaps(old.heap, in.caller.memory.heap)
			for i, result := range results {
				joined := in.universe.join(old.results[i], result)
				old.results[i], changed = joined, changed || !joined.equal(old.results[i])
			}
			grew = grew || changed
		}
		clear(in.translated)
	}
	return grew
}

// heapAfter joins what these calls left, and reports whether any of them was made.
func (in *instance) heapAfter(calls []callNumber) (h heap, reached bool) {
	h = in.before
	for _, number := range calls {
		left := in.before
		if made := in.outcomes[number]; made != nil {
			left = made.heap
		} else if number != 0 {
			continue
		}
		if reached {
			left, _ = in.caller.memory.joinHeaps(h, left)
		}
		h, reached = left, true
	}
	return h, reached
}

// replay makes one pending call.
func (in *instance) replay(e *Event, guards []Guard) (results []Value) {
	p, args := e.pending, in.arguments(e)
	c := &call{args: args[1:], scalars: p.scalars, standIns: make([]Value, len(p.results))}
	for i, result := range p.results {
		if c.standIns[i] = result; result.Only().IsAwaited() {
			c.standIns[i] = in.clone(result.Only())
		}
	}
	defer in.caller.under(e.Timing, guards)()
	defer func(was cursor) {
		in.caller.via, in.caller.route, in.caller.spelled, in.caller.entry = was.via, was.route, was.spelled, was.entry
	}(in.caller.cursor)
	in.caller.entry = cmp.Or(e.Entry, in.caller.entry)
	in.caller.via, in.caller.route, in.caller.spelled = in.caller.via*viaRadix+int32(p.number), in.caller.route.then(in.passing()).then(e.calls), e.Origin

	callees := []Value{args[0]}
	if p.sweeps {
		callees = inTurn(args[0])
	}
	results = make([]Value, len(p.results))
	for _, callee := range callees {
		set := callee.edit(func(r *Ref) bool { return !r.IsZero() })
		if set.isEmpty() {
			continue
		}
		c.sweeps = p.sweeps && isEachElement(set)
		before := in.caller.memory.heap
		for i, result := range in.caller.relay(set, e.Name, c) {
			if i < len(results) {
				results[i] = in.universe.join(results[i], result)
			}
		}
		if e.Timing != Now || len(set.Refs) < len(callee.Refs) {
			in.caller.memory.heap, _ = in.caller.memory.joinHeaps(before, in.caller.memory.heap)
		}
	}
	for i, result := range results {
		if result.isEmpty() {
			results[i] = c.standIns[i]
		}
	}
	return results
}

// meterCalls counts the work of pending calls, until the function that it returns is called.
func (f *frame) meterCalls() (stop func()) {
	if f.replaying++; f.replaying == 1 {
		f.replayLimit = min(f.universe.work+maxReplayWork, f.universe.budget/2)
	}
	return func() { f.replaying-- }
}

// isSpent reports whether pending calls have been too much work: those of one statement, as where
// they lead to each other in circles, or the function's, which has the rest of its code to see to.
func (f *frame) isSpent() bool { return f.replaying > 0 && f.universe.work > f.replayLimit }

// viaRadix spreads the numbers of nested pending calls, so that one function that two of them call
// makes two objects.
const viaRadix = 2*maxPendingCalls + 1

func inTurn(list Value) []Value {
	elements := make([]Value, len(list.Refs))
	for i := range list.Refs {
		elements[i].Refs = list.Refs[i : i+1]
	}
	return elements
}

// replayLater makes the pending calls of the callee's callbacks and goroutines, which have no order.
// It returns the results that the callee keeps or hands on, for which its stores came too early.
func (in *instance) replayLater() (results []Value) {
	defer in.caller.meterCalls()()
	for order, e := range in.callee.calls {
		if e.Timing != Now && in.caller.isSpent() {
			in.caller.analyzer.noteLoss(in.caller.pos, "reached the bound on work for callbacks")
			in.caller.loseArguments(&Event{Pos: in.caller.pos, Args: in.arguments(e)})
		} else if guards, possible := in.guardsOf(e); possible && e.Timing != Now {
			made := &outcome{order: order}
			made.results = in.replay(e, guards)
			made.heap, in.outcomes[e.pending.number] = in.caller.memory.heap, made
			for i, result := range e.pending.results {
				if in.callee.keeps(result.Only()) {
					results = append(results, made.results[i])
				}
			}
			clear(in.translated)
		}
	}
	return results
}

// keeps reports whether a function stores, returns or lets escape anything that comes from root.
func (s *summary) keeps(root *Atom) bool {
	kept := slices.ContainsFunc(s.escapes, func(a *Atom) bool { return a.root == root })
	visit := func(r Ref) { kept = kept || r.root == root }
	for _, stored := range s.stores {
		kept = kept || stored.object.root == root
		stored.content.each(visit)
	}
	for _, result := range s.results {
		result.each(visit)
	}
	return kept
}

// awaitedValue returns what a pending call gave for one of its results, or left in an object.
func (in *instance) awaitedValue(a *Atom) Value {
	made := in.outcomes[a.call]
	switch {
	case made != nil && a.Kind == Changed:
		return in.loadAsOf(made, a.Parent)
	case made != nil:
		if i := slices.IndexFunc(in.callee.calls[made.order].pending.results, func(v Value) bool { return v.Has(a) }); i >= 0 {
			return made.results[i]
		}
	case a.Kind == Changed && !in.abandoned && in.callee.callNumbered(a.call) != nil:
		return Value{} // the call is yet to come, or is ruled out
	case a.Kind == Changed:
		return in.caller.changedIn(in.atom(a.Parent))
	}
	return in.clone(a)
}

// current drops from v the values that a pending call has since replaced.
func (in *instance) current(v Value) Value {
	isReplaced := func(r Ref) bool {
		// A sweep marks even the values that it starts from, so those count until it is made.
		p := in.callee.callNumbered(r.replacedBy)
		return p != nil && (!p.sweeps || in.abandoned || in.outcomes[p.number] != nil)
	}
	if !slices.ContainsFunc(v.Refs, isReplaced) || v.All(isReplaced) {
		return v
	}
	return v.edit(func(r *Ref) bool { return !isReplaced(*r) })
}
