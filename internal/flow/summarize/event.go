package summarize

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/transcript"
)

// settle decides what callbacks will find. A field that is zero now stays open if callers can
// reach its object; a callback whose guard fails for good is dropped.
func settle(body *transcript.Function, shared *memory.Reach) {
	body.Shared = shared
	isOpen := func(r domain.Ref) bool { return r.IsZero() && shared.Has[r.Root.Parent] }
	reopen := func(v domain.Value) domain.Value {
		found := false
		if v.Each(func(r domain.Ref) { found = found || isOpen(r) }); !found {
			return v
		}
		return v.EditAll(func(r *domain.Ref) bool { r.Open = isOpen(*r); return true })
	}
	body.Events = slices.DeleteFunc(body.Events, func(e *summary.Event) bool {
		if e.Timing == summary.Now {
			return false
		}
		for i, arg := range e.Args {
			e.Args[i] = reopen(arg)
		}
		e.Guards = slices.Clone(e.Guards)
		for i, guard := range e.Guards {
			e.Guards[i].Value = reopen(guard.Value)
		}
		e.Guards = slices.DeleteFunc(e.Guards, summary.Guard.Holds)
		impossible := slices.ContainsFunc(e.Guards, summary.Guard.Fails)
		if impossible && e.IsUse() {
			*e = summary.Event{Kind: model.RuledOut, Args: e.Args[:1]}
			return false
		}
		return impossible
	})
}

// concernsCallers reports whether callers can add to an event, or need it for an object they can reach.
func (z *summarizer) concernsCallers(e *summary.Event, shared *memory.Reach) bool {
	if e.Kind == model.Return || e.ControlDependent { // callers cannot tell whether a tested event happens
		return false
	}
	propagation := z.Program.Library.Propagation(e.Kind)
	concerns := propagation == model.PropagateAlways
	args := e.Args
	switch e.Kind {
	case model.Write, model.Read, model.Send, model.Receive:
		args = args[:1] // the others only describe it
	}
	for _, arg := range args {
		arg.Each(func(r domain.Ref) {
			concerns = concerns || r.Open || z.isOpen(r.Atom, shared, propagation == model.PropagateDerived)
		})
	}
	return concerns
}

func (z *summarizer) isOpen(a *domain.Atom, shared *memory.Reach, derived bool) bool {
	switch root := a.Root; root.Kind {
	case domain.Param:
		return true
	case domain.Global:
		return z.Program.IsProgramVariable(root)
	case domain.Alloc:
		return shared.Has[root]
	case domain.Havoc:
		return a.IsAwaited()
	case domain.Unknown:
		return a.IsAwaited() || derived && slices.ContainsFunc(root.From, func(source *domain.Atom) bool { return source.IsInput() })
	}
	return false
}

func (z *summarizer) propagateEvents(s *summary.Function, body *transcript.Function, shared *memory.Reach) {
	variants, ofKind := map[uint64][]int{}, map[model.EventKind]int{}
	var groups [][]*summary.Event
	for _, e := range body.Events {
		if e.Kind.IsAccess() || !z.concernsCallers(e, shared) {
			continue
		}
		key := e.Hash()
		hasRoom := len(groups) < summary.MaxEvents && ofKind[e.Kind] < summary.MaxEvents/2 // so that no kind crowds out the others
		i, seen := s.VariantFor(e, variants[key], hasRoom)
		switch {
		case seen:
			groups[i] = append(groups[i], e)
			s.Events[i].Guards = slices.DeleteFunc(s.Events[i].Guards, func(g summary.Guard) bool { return !e.HasGuard(g) })
		case hasRoom:
			ofKind[e.Kind]++
			variants[key] = append(variants[key], len(groups))
			groups = append(groups, []*summary.Event{e})
			s.Events = append(s.Events, summary.ForCallers(e))
		case e.Kind != model.RuledOut:
			z.Program.NoteBound(z.Func, "events in a summary")
			z.LoseArguments(e)
		}
	}
	s.Precedes = orderOf(body, groups)
}

// propagateAccesses adds the accesses to records, which have a bound of their own so that they crowd out no other event.
func (z *summarizer) propagateAccesses(s *summary.Function, body *transcript.Function, shared *memory.Reach) {
	variants, limit := map[uint64][]int{}, len(s.Events)+summary.MaxAccesses
	for _, e := range body.Events {
		if !e.Kind.IsAccess() || !z.concernsCallers(e, shared) {
			continue
		}
		key, hasRoom := e.Hash(), len(s.Events) < limit
		switch i, seen := s.VariantFor(e, variants[key], hasRoom); {
		case seen:
			s.Events[i].Guards = slices.DeleteFunc(s.Events[i].Guards, func(g summary.Guard) bool { return !e.HasGuard(g) })
		case hasRoom:
			access := summary.ForCallers(e)
			if !e.Kind.IsWrite() {
				access.Guards = nil // a read that is taken to happen hides nothing but a finding
			}
			variants[key], s.Events = append(variants[key], len(s.Events)), append(s.Events, access)
		default:
			z.Program.NoteBound(z.Func, "accesses in a summary")
			z.LoseArguments(e)
		}
	}
}

// orderOf says, for groups of events that a summary keeps as one, which may precede which.
func orderOf(body *transcript.Function, groups [][]*summary.Event) []summary.Bitset {
	order := make([]summary.Bitset, len(groups))
	if len(groups) < 2 {
		return order
	}
	// Only the first few of a group are tried as the earlier event: they reach most.
	const tried = 4
	fromBlock := map[int32]func(summary.Point) bool{}
	for i, firsts := range groups {
		for _, first := range firsts[:min(len(firsts), tried)] {
			reached := fromBlock[first.Point.Block]
			if reached == nil {
				reached = body.Reachable(summary.Point{Block: first.Point.Block, Instruction: 1 << 30}, nil)
				fromBlock[first.Point.Block] = reached
			}
			for j, seconds := range groups {
				if !order[i].Has(j) && slices.ContainsFunc(seconds, func(second *summary.Event) bool {
					return reached(second.Point) || second.Point.Block == first.Point.Block &&
						(first.Point.Before(second.Point) || transcript.PrecedesInCall(first, second))
				}) {
					order[i].Set(j)
				}
			}
		}
	}
	return order
}
