package flow

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// summarize returns the summary and the body of a function that has been run.
func (f *frame) summarize() (*summary.Function, *FuncInfo) {
	s := &summary.Function{Name: f.analyzer.nameOf(f.fn), Arity: len(f.fn.Params), Bindings: len(f.fn.FreeVars), Results: f.results}
	if recv := f.fn.Signature.Recv(); recv != nil {
		s.ValueReceiver = isBoxed(recv.Type())
	}
	if !f.returns {
		s.Results = make([]domain.Value, f.fn.Signature.Results().Len())
	}
	s.Presumed = f.presumedResults()
	s.IsLoopBody = f.fn.Synthetic == "range-over-func yield"
	body := f.newFuncInfo()
	if s.Traits = body.traitsWhere(func(summary.Point) bool { return true }) &^ model.NeverReturns; !f.returns {
		s.Traits |= model.NeverReturns
	}
	f.noteTwins()
	f.loseUnreachable()
	shared := f.sharedObjects(body)
	if f.widen(shared) {
		f.analyzer.noteBound(f.fn, "alternatives in a summary")
		shared = f.sharedObjects(body)
	}
	f.propagateCalls(s, body, shared)
	body.settle(shared)
	f.propagateEvents(s, body, shared)
	f.propagateAccesses(s, body, shared)
	f.propagateStores(s, shared)
	f.propagateContents(s, shared)
	for _, a := range f.escaped.atoms {
		if a.IsInput() || f.analyzer.isProgramVariable(a) || a.Root.Kind == domain.Alloc && shared.has[a.Root] {
			s.Escapes = append(s.Escapes, a)
			if !body.IsExposedBeforeCallbacks(a) {
				s.EscapesInCallbacks = append(s.EscapesInCallbacks, a)
			}
		}
	}
	body.escaped, body.summary = f.escaped, s
	f.listAllocs(body, shared)
	return s, body
}

// listAllocs gives a body the labelled objects that can be made in it, and that no callee has judged.
func (f *frame) listAllocs(body *FuncInfo, shared *reach) {
	made := map[*domain.Atom]bool{}
	body.Events = slices.DeleteFunc(body.Events, func(e *summary.Event) bool {
		if e.Kind == model.Born {
			made[e.Args[0].Only()] = true
		} else if e.IsUse() {
			for _, r := range e.Args[0].Refs {
				r.Used = r.Used || r.Kind == domain.Alloc
			}
		}
		return e.Kind == model.Born || e.Kind == model.RuledOut
	})
	for _, site := range f.allocs {
		if made[site] && !site.Judged {
			body.Allocs = append(body.Allocs, site)
		}
		site.Judged = site.Judged || !shared.has[site]
	}
}

// loseUnreachable lets escape what was stored in unknown objects, or dropped at a bound.
func (f *frame) loseUnreachable() {
	f.pos = domain.Pos(f.fn.Pos())
	for _, object := range f.memory.writtenObjects(domain.Unknown, domain.Havoc) {
		if object.IsAwaited() {
			continue
		}
		f.pos = object.Root.Arrival()
		f.memory.at(f.memory.heap, object).Each(func(r domain.Ref) {
			// A closure has been run already, as all stored ones are.
			if !isInitialOf(r.Atom, object) && (!r.IsClosure() || f.analyzer.summaryNamed(r.Name) == nil) {
				f.lose(domain.Only(r.Atom))
			}
		})
	}
	f.pos = domain.Pos(f.fn.Pos())
	if lost := f.universe.Lost; len(lost) > 0 {
		f.universe.Lost = nil
		for _, a := range lost {
			f.lose(domain.Only(a))
		}
		if f.universe.Passed != "" {
			f.analyzer.noteBound(f.fn, f.universe.Passed)
		}
	}
}

func (f *frame) loseArguments(e *summary.Event) {
	f.pos = e.Pos
	for _, arg := range e.Args {
		f.lose(arg)
	}
}

// sharedObjects returns the objects that callers can reach when the function has returned.
func (f *frame) sharedObjects(body *FuncInfo) *reach {
	shared := &reach{}
	var confined map[*domain.Atom]bool
	if f.memory.atRoot {
		confined = f.analyzer.confinedVariables(f.fn)
	}
	for _, object := range f.memory.writtenInputs() {
		if _, escapes := f.escaped.at[object.Root]; escapes || !confined[object.Root] {
			f.memory.follow(shared, domain.Only(object))
		}
	}
	for _, result := range f.results {
		f.memory.follow(shared, result)
	}
	body.lent = map[*domain.Atom]domain.Pos{}
	for _, e := range body.unresolved {
		known := len(shared.objects)
		for _, arg := range e.Args {
			f.memory.follow(shared, arg)
		}
		for _, object := range shared.objects[known:] {
			body.lent[object] = e.Pos
		}
	}
	return shared
}

func (f *frame) propagateStores(s *summary.Function, shared *reach) {
	var dropped []domain.Value
	for _, object := range shared.objects {
		content, written := f.memory.written(f.memory.heap, object)
		switch {
		case !written || object.IsOutOfSight():
		case len(s.Stores) < maxObjects:
			s.Stores = append(s.Stores, summary.Stored{Object: object, Content: content})
		default:
			dropped = append(dropped, domain.Only(object))
		}
	}
	for _, v := range dropped {
		f.lose(v)
	}
	if len(dropped) > 0 {
		f.analyzer.noteBound(f.fn, "objects in a summary")
	}
}

// concernsCallers reports whether callers can add to an event, or need it for an object they can reach.
func (f *frame) concernsCallers(e *summary.Event, shared *reach) bool {
	if e.Kind == model.Return || e.ControlDependent { // callers cannot tell whether a tested event happens
		return false
	}
	propagation := f.analyzer.library.Propagation(e.Kind)
	concerns := propagation == model.PropagateAlways
	args := e.Args
	if e.Kind == model.Write || e.Kind == model.Read || e.Kind == model.Send || e.Kind == model.Receive {
		args = args[:1] // the others only describe it
	}
	for _, arg := range args {
		arg.Each(func(r domain.Ref) {
			concerns = concerns || r.Open || f.isOpen(r.Atom, shared, propagation == model.PropagateDerived)
		})
	}
	return concerns
}

func (f *frame) isOpen(a *domain.Atom, shared *reach, derived bool) bool {
	switch root := a.Root; root.Kind {
	case domain.Param:
		return true
	case domain.Global:
		return f.analyzer.isProgramVariable(root)
	case domain.Alloc:
		return shared.has[root]
	case domain.Havoc:
		return a.IsAwaited()
	case domain.Unknown:
		return a.IsAwaited() || derived && slices.ContainsFunc(root.From, func(source *domain.Atom) bool { return source.IsInput() })
	}
	return false
}

func (f *frame) propagateEvents(s *summary.Function, body *FuncInfo, shared *reach) {
	variants, ofKind := map[uint64][]int{}, map[model.EventKind]int{}
	var groups [][]*summary.Event
	for _, e := range body.Events {
		if e.Kind.IsAccess() || !f.concernsCallers(e, shared) {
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
			f.analyzer.noteBound(f.fn, "events in a summary")
			f.loseArguments(e)
		}
	}
	s.Precedes = body.orderOf(groups)
}

// propagateAccesses adds the accesses to records, which have a bound of their own so that they crowd out no other event.
func (f *frame) propagateAccesses(s *summary.Function, body *FuncInfo, shared *reach) {
	variants, limit := map[uint64][]int{}, len(s.Events)+summary.MaxAccesses
	for _, e := range body.Events {
		if !e.Kind.IsAccess() || !f.concernsCallers(e, shared) {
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
			f.analyzer.noteBound(f.fn, "accesses in a summary")
			f.loseArguments(e)
		}
	}
}

// propagateContents adds the objects that callers cannot reach, but must read to make sense of an event.
func (f *frame) propagateContents(s *summary.Function, shared *reach) {
	kept := map[*domain.Atom]bool{}
	var keep func(domain.Ref)
	keep = func(r domain.Ref) {
		if r.Kind != domain.Alloc || shared.has[r.Atom] || kept[r.Atom] {
			return
		}
		if content, written := f.memory.written(f.memory.heap, r.Atom); written && len(s.Stores) < maxObjects {
			kept[r.Atom], s.Stores = true, append(s.Stores, summary.Stored{Object: r.Atom, Content: content})
			content.Each(func(inner domain.Ref) {
				if !inner.IsClosure() || r.IsClosure() {
					keep(inner)
				}
			})
		}
	}
	for _, e := range s.Events {
		if f.analyzer.library.KeepsContent(e.Kind) {
			for _, arg := range e.Args {
				arg.Each(keep)
			}
		}
	}
}
