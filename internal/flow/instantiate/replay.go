package instantiate

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

const maxTurns = 4 // passes over a loop of unresolved calls

// An outcome is what one of a summary's unresolved calls came to.
type outcome struct {
	order   int // its place among the summary's calls
	heap    domain.Heap
	results []domain.Value
}

// replayCalls makes the calls that the callee left to its callers, each on the heap that it would
// find. It leaves the heap as the last of them does.
func (in *application) replayCalls() {
	if len(in.callee.Calls) == 0 {
		return
	}
	in.outcomes = map[domain.CallNumber]*outcome{}
	defer in.caller.MeterCalls()()
	at, events := in.caller.Point, len(in.caller.Recording().Events)
	rewind := func() { in.caller.Point, in.caller.Recording().Events = at, in.caller.Recording().Events[:events] }
	round := 1
	for ; in.replayOnce() && in.callee.HasLoopOfCalls() && round < maxTurns; round++ {
		rewind()
	}
	if in.caller.IsSpent() {
		rewind()
		in.abandonCalls()
		return
	}
	in.caller.Memory.Heap, _ = in.heapAfter(in.callee.Ends)
	in.caller.Forget(model.NeverReturns)
	if round == maxTurns {
		in.caller.Program.NoteBound(in.caller.Func, "passes over a loop of callbacks")
		in.widen()
	}
}

// abandonCalls gives up on the unresolved calls, as if they had never been tried.
func (in *application) abandonCalls() {
	in.caller.Program.NoteLoss(in.caller.Pos, "reached the bound on work for callbacks")
	in.caller.Memory.Heap, in.outcomes, in.writes, in.confused, in.abandoned = in.before, map[domain.CallNumber]*outcome{}, nil, nil, true
	clear(in.translated)
}

// giveUpCalls follows the callee's stores, where its unresolved calls were abandoned.
func (in *application) giveUpCalls() {
	for _, e := range in.callee.Calls {
		if args := in.arguments(e); e.Timing == summary.Now {
			in.interpreter.GiveUp(args[0], &frame.Call{Args: args[1:], Scalars: e.Unresolved.Scalars})
		}
	}
}

// widen adds an unknown value to all that the unresolved calls return or write, since more turns of their loop may add others.
func (in *application) widen() {
	for _, made := range in.outcomes {
		for i, result := range made.results {
			made.results[i] = in.universe.Join(result, in.universe.Anything)
		}
	}
	for _, object := range in.caller.Memory.Objects {
		for _, w := range in.writes[object] {
			if w.call != nil {
				in.caller.Memory.StoreMaybe(w.pointers, in.universe.Anything)
			}
		}
	}
}

// replayOnce reports whether any call came to more than in the round before.
func (in *application) replayOnce() (grew bool) {
	for order, e := range in.callee.Calls {
		if in.caller.IsSpent() {
			return false
		}
		p := e.Unresolved
		guards, possible := in.guardsOf(e)
		start, reached := in.heapAfter(p.Follows)
		if e.Timing != summary.Now || !possible || !reached {
			continue
		}
		in.caller.Memory.Heap = start
		in.universe.Spend(len(p.Stores))
		in.applyStores(p.Stores)
		ready := in.caller.Memory.Heap
		results := in.replay(e, guards)
		in.noteDisturbance(order, p, ready)
		old := in.outcomes[p.Number]
		if old == nil {
			in.outcomes[p.Number], grew = &outcome{order, in.caller.Memory.Heap, results}, true
		} else {
			var changed bool
			old.heap, changed = in.caller.Memory.JoinHeaps(old.heap, in.caller.Memory.Heap)
			for i, result := range results {
				joined := in.universe.Join(old.results[i], result)
				old.results[i], changed = joined, changed || !joined.Equal(old.results[i])
			}
			grew = grew || changed
		}
		clear(in.translated)
	}
	return grew
}

// heapAfter joins what these calls left, and reports whether any of them was made.
func (in *application) heapAfter(calls []domain.CallNumber) (h domain.Heap, reached bool) {
	h = in.before
	for _, number := range calls {
		left := in.before
		if made := in.outcomes[number]; made != nil {
			left = made.heap
		} else if number != 0 {
			continue
		}
		if reached {
			left, _ = in.caller.Memory.JoinHeaps(h, left)
		}
		h, reached = left, true
	}
	return h, reached
}

// replay makes one unresolved call.
func (in *application) replay(e *summary.Event, guards []summary.Guard) (results []domain.Value) {
	p, args := e.Unresolved, in.arguments(e)
	c := &frame.Call{Args: args[1:], Scalars: p.Scalars, StandIns: make([]domain.Value, len(p.Results))}
	for i, result := range p.Results {
		if c.StandIns[i] = result; result.Only().IsAwaited() {
			c.StandIns[i] = in.clone(result.Only())
		}
	}
	defer in.caller.Under(e.Timing, guards)()
	defer func(was frame.Cursor) {
		in.caller.Via, in.caller.Route, in.caller.Spelled, in.caller.Entry = was.Via, was.Route, was.Spelled, was.Entry
	}(in.caller.Cursor)
	in.caller.Entry = cmp.Or(e.Entry, in.caller.Entry)
	in.caller.Via, in.caller.Route, in.caller.Spelled = in.caller.Via*viaRadix+int32(p.Number), in.caller.Route.Then(in.passing()).Then(e.Route), e.Origin

	callees := []domain.Value{args[0]}
	if p.Sweeps {
		callees = inTurn(args[0])
	}
	results = make([]domain.Value, len(p.Results))
	for _, callee := range callees {
		set := callee.Edit(func(r *domain.Ref) bool { return !r.IsZero() })
		if set.IsEmpty() {
			continue
		}
		c.Sweeps = p.Sweeps && set.IsEachElement()
		before := in.caller.Memory.Heap
		for i, result := range in.interpreter.Relay(set, e.Name, c) {
			if i < len(results) {
				results[i] = in.universe.Join(results[i], result)
			}
		}
		if e.Timing != summary.Now || len(set.Refs) < len(callee.Refs) {
			in.caller.Memory.Heap, _ = in.caller.Memory.JoinHeaps(before, in.caller.Memory.Heap)
		}
	}
	for i, result := range results {
		if result.IsEmpty() {
			results[i] = c.StandIns[i]
		}
	}
	return results
}

// viaRadix spreads the numbers of nested unresolved calls, so that one function that two of them call
// makes two objects.
const viaRadix = 2*summary.MaxCalls + 1

func inTurn(list domain.Value) []domain.Value {
	elements := make([]domain.Value, len(list.Refs))
	for i := range list.Refs {
		elements[i].Refs = list.Refs[i : i+1]
	}
	return elements
}

// replayLater makes the unresolved calls of the callee's callbacks and goroutines, which have no order.
// It returns the results that the callee keeps or hands on, for which its stores came too early.
func (in *application) replayLater() (results []domain.Value) {
	defer in.caller.MeterCalls()()
	for order, e := range in.callee.Calls {
		if e.Timing != summary.Now && in.caller.IsSpent() {
			in.caller.Program.NoteLoss(in.caller.Pos, "reached the bound on work for callbacks")
			in.caller.LoseArguments(&summary.Event{Pos: in.caller.Pos, Args: in.arguments(e)})
		} else if guards, possible := in.guardsOf(e); possible && e.Timing != summary.Now {
			made := &outcome{order: order}
			made.results = in.replay(e, guards)
			made.heap, in.outcomes[e.Unresolved.Number] = in.caller.Memory.Heap, made
			for i, result := range e.Unresolved.Results {
				if in.callee.Keeps(result.Only()) {
					results = append(results, made.results[i])
				}
			}
			clear(in.translated)
		}
	}
	return results
}

// awaitedValue returns what an unresolved call gave for one of its results, or left in an object.
func (in *application) awaitedValue(a *domain.Atom) domain.Value {
	made := in.outcomes[a.Call]
	switch {
	case made != nil && a.Kind == domain.Havoc:
		return in.loadAsOf(made, a.Parent)
	case made != nil:
		if i := slices.IndexFunc(in.callee.Calls[made.order].Unresolved.Results, func(v domain.Value) bool { return v.Has(a) }); i >= 0 {
			return made.results[i]
		}
	case a.Kind == domain.Havoc && !in.abandoned && in.callee.CallNumbered(a.Call) != nil:
		return domain.Value{} // the call is yet to come, or is ruled out
	case a.Kind == domain.Havoc:
		return in.caller.Memory.ChangedIn(in.atom(a.Parent))
	}
	return in.clone(a)
}

// current drops from v the values that an unresolved call has since replaced.
func (in *application) current(v domain.Value) domain.Value {
	isReplaced := func(r domain.Ref) bool {
		// A sweep marks even the values that it starts from, so those count until it is made.
		p := in.callee.CallNumbered(r.ReplacedBy)
		if p == nil {
			return false
		}
		return !p.Sweeps || in.abandoned || in.outcomes[p.Number] != nil
	}
	if !slices.ContainsFunc(v.Refs, isReplaced) || v.All(isReplaced) {
		return v
	}
	return v.Edit(func(r *domain.Ref) bool { return !isReplaced(*r) })
}
