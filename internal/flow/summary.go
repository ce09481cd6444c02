package flow

import (
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"
)

// A summary is what callers see of a function, in terms of its parameters.
type summary struct {
	name          string
	arity         int // parameters, with the receiver
	bindings      int // free variables, numbered after them
	valueReceiver bool
	isLoopBody    bool // of a range over a function; such a summary never leaves its package
	traits        Traits
	results       []Value
	stores        []stored
	escapes       []*Atom
	events        []*Event
	calls         []*Event     // the pending calls, in order
	ends          []callNumber // those that may be the last
	// precedes[i] has bit j set if event i may happen before event j. The events of sets come last, and have none.
	precedes []bitset

	usesVariables *bool // see concernsRoot
	atoms         *numbering
}

type stored struct {
	object  *Atom
	content Value
}

type bitset [maxEvents / 64]uint64

func (b *bitset) set(i int)      { b[i/64] |= 1 << (i % 64) }
func (b *bitset) has(i int) bool { return b[i/64]&(1<<(i%64)) != 0 }

func (s *summary) displayName() string {
	name, _, isClosure := strings.Cut(shortName(s.name), "$")
	if isClosure && !strings.HasSuffix(s.name, "$bound") {
		return "a function literal in " + name
	}
	return name
}

// isInert reports whether a function is known, and does and returns nothing that is followed.
func (s *summary) isInert() bool {
	return s != nil && len(s.events)+len(s.calls)+len(s.stores)+len(s.escapes) == 0 && !slices.ContainsFunc(s.results, func(v Value) bool {
		return len(v.fields) > 0 || slices.ContainsFunc(v.Refs, func(r Ref) bool { return r.Kind != Opaque || r.Label != "" })
	})
}

// size grows with what a summary says, and so shows when recursion has settled.
func (s *summary) size() int {
	if s == nil {
		return 0
	}
	n := len(s.escapes) + len(s.events) + len(s.calls) + bits.OnesCount32(uint32(s.traits))
	count := func(Ref) { n++ }
	for _, result := range s.results {
		result.each(count)
	}
	for _, stored := range s.stores {
		stored.content.each(count)
	}
	return n
}

// summarize returns the summary and the body of a function that has been run.
func (f *frame) summarize() (*summary, *Body) {
	s := &summary{name: f.analyzer.nameOf(f.fn), arity: len(f.fn.Params), bindings: len(f.fn.FreeVars), results: f.results}
	if recv := f.fn.Signature.Recv(); recv != nil {
		s.valueReceiver = isBoxed(recv.Type())
	}
	if !f.returns {
		s.results = make([]Value, f.fn.Signature.Results().Len())
	}
	s.isLoopBody = f.fn.Synthetic == "range-over-func yield"
	body := f.newBody()
	if s.traits = body.traitsWhere(func(point) bool { return true }) &^ NeverReturns; !f.returns {
		s.traits |= NeverReturns
	}
	f.noteSequels(body)
	f.noteTwins()
	f.loseUnreachable()
	shared := f.sharedObjects(body)
	if f.coarsen(shared) {
		f.analyzer.noteBound(f.fn, "alternatives in a summary")
		shared = f.sharedObjects(body)
	}
	f.liftCalls(s, body, shared)
	body.settle(shared)
	f.liftEvents(s, body, shared)
	f.liftStores(s, shared)
	for _, a := range f.escaped.atoms {
		if a.isInput() || f.analyzer.isProgramVariable(a) || a.root.Kind == Site && shared.has[a.root] {
			s.escapes = append(s.escapes, a)
		}
	}
	body.escaped, body.summary = f.escaped, s
	f.listSites(body, shared)
	return s, body
}

// listSites gives a body the labelled objects that can be made in it, and that no callee has judged.
func (f *frame) listSites(body *Body, shared *reach) {
	made := map[*Atom]bool{}
	body.Events = slices.DeleteFunc(body.Events, func(e *Event) bool {
		if e.Kind == born {
			made[e.Args[0].Only()] = true
		} else if e.isUse() {
			for _, r := range e.Args[0].Refs {
				r.used = r.used || r.Kind == Site
			}
		}
		return e.Kind == born || e.Kind == ruledOut
	})
	for _, site := range f.sites {
		if made[site] && !site.judged {
			body.Sites = append(body.Sites, site)
		}
		site.judged = site.judged || !shared.has[site]
	}
}

// loseUnreachable lets escape what was stored in unknown objects, or dropped at a bound.
func (f *frame) loseUnreachable() {
	f.pos = Pos(f.fn.Pos())
	for _, object := range f.memory.writtenObjects(Opaque, Changed) {
		if object.IsAwaited() {
			continue
		}
		f.pos = object.root.arrival()
		f.memory.at(f.memory.heap, object).each(func(r Ref) {
			// A closure has been run already, as all stored ones are.
			if !isInitialOf(r.Atom, object) && (!r.isClosure() || f.analyzer.summaryNamed(r.Name) == nil) {
				f.lose(only(r.Atom))
			}
		})
	}
	f.pos = Pos(f.fn.Pos())
	if lost := f.universe.lost; len(lost) > 0 {
		f.universe.lost = nil
		for _, a := range lost {
			f.lose(only(a))
		}
		if f.universe.passed != "" {
			f.analyzer.noteBound(f.fn, f.universe.passed)
		}
	}
}

func (f *frame) loseArguments(e *Event) {
	f.pos = e.Pos
	for _, arg := range e.Args {
		f.lose(arg)
	}
}

// sharedObjects returns the objects that callers can reach when the function has returned.
func (f *frame) sharedObjects(body *Body) *reach {
	shared := &reach{}
	var confined map[*Atom]bool
	if f.memory.atRoot {
		confined = f.analyzer.confinedVariables(f.fn)
	}
	for _, object := range f.memory.writtenInputs() {
		if _, escapes := f.escaped.at[object.root]; escapes || !confined[object.root] {
			f.memory.follow(shared, only(object))
		}
	}
	for _, result := range f.results {
		f.memory.follow(shared, result)
	}
	body.lent = map[*Atom]Pos{}
	for _, e := range body.pending {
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

func (f *frame) liftStores(s *summary, shared *reach) {
	var dropped []Value
	for _, object := range shared.objects {
		content, written := f.memory.written(f.memory.heap, object)
		switch {
		case !written || object.isOutOfSight():
		case len(s.stores) < maxObjects:
			s.stores = append(s.stores, stored{object, content})
		default:
			dropped = append(dropped, only(object))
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
func (f *frame) concernsCallers(e *Event, shared *reach) bool {
	if e.Kind == Return || e.Tested { // callers cannot tell whether a tested event happens
		return false
	}
	lifting := f.analyzer.library.Lifting(e.Kind)
	concerns := lifting >= LiftAlways
	args := e.Args
	if e.Kind == Write || e.Kind == Read || e.Kind == Receive {
		args = args[:1] // the others only describe it
	}
	for _, arg := range args {
		arg.each(func(r Ref) {
			concerns = concerns || r.open || f.isOpen(r.Atom, shared, lifting == LiftDerived)
		})
	}
	return concerns
}

func (f *frame) isOpen(a *Atom, shared *reach, derived bool) bool {
	switch root := a.root; root.Kind {
	case Param:
		return true
	case Global:
		return f.analyzer.isProgramVariable(root)
	case Site:
		return shared.has[root]
	case Changed:
		return a.IsAwaited()
	case Opaque:
		return a.IsAwaited() || derived && slices.ContainsFunc(root.From, func(source *Atom) bool { return source.isInput() })
	}
	return false
}

func (f *frame) liftEvents(s *summary, body *Body, shared *reach) {
	variants, ofKind := map[uint64][]int{}, map[EventKind]int{}
	var groups [][]*Event
	var unordered []*Event
	for _, e := range body.Events {
		if !f.concernsCallers(e, shared) {
			continue
		}
		if f.analyzer.library.Lifting(e.Kind) == LiftSet {
			unordered = append(unordered, e)
			continue
		}
		key := e.hash()
		hasRoom := len(groups) < maxEvents && ofKind[e.Kind] < maxEvents/2 // so that no kind crowds out the others
		i, seen := s.variantFor(e, variants[key], hasRoom)
		switch {
		case seen:
			groups[i] = append(groups[i], e)
			s.events[i].Guards = slices.DeleteFunc(s.events[i].Guards, func(g Guard) bool { return !e.hasGuard(g) })
		case hasRoom:
			ofKind[e.Kind]++
			variants[key] = append(variants[key], len(groups))
			groups = append(groups, []*Event{e})
			s.events = append(s.events, lifted(e))
		case e.Kind != ruledOut:
			f.analyzer.noteBound(f.fn, "events in a summary")
			f.loseArguments(e)
		}
	}
	s.precedes = body.orderOf(groups)
	s.addSet(unordered)
}

// addSet adds events that have no order. Of those with the same arguments, one stands for all, under
// the guards that they share.
func (s *summary) addSet(events []*Event) {
	members := map[uint64]*Event{}
	for _, e := range events {
		key := e.hash()
		if member := members[key]; member != nil {
			member.Guards = slices.DeleteFunc(member.Guards, func(g Guard) bool { return !e.hasGuard(g) })
			continue
		}
		members[key] = lifted(e)
		s.events = append(s.events, members[key])
	}
}

// variantFor returns which of a summary's like events e can be merged into. Events under unrelated
// guards stay apart while there is room, since merged they would seem to have none.
func (s *summary) variantFor(e *Event, variants []int, hasRoom bool) (index int, found bool) {
	for _, i := range variants {
		guards := s.events[i].Guards
		if len(guards) == 0 || len(e.Guards) == 0 || slices.ContainsFunc(guards, e.hasGuard) {
			return i, true
		}
	}
	if len(variants) == 0 || hasRoom && len(variants) < maxVariants {
		return 0, false
	}
	return variants[0], true
}

// lifted returns an event as callers inherit it.
func lifted(e *Event) *Event {
	out := *e
	out.Sequel.Settled = e.Timing != Now || e.Sequel.Wait != 0
	out.from, out.Args, out.Guards = nil, make([]Value, len(e.Args)), nil
	for i, arg := range e.Args {
		out.Args[i] = arg
		if e.Kind != pendingCall {
			out.Args[i] = arg.editAll(func(r *Ref) bool {
				r.Settled = r.Settled || !r.IsSymbolic() && !r.open && !r.IsAwaited()
				return true
			})
		}
	}
	for _, guard := range e.Guards {
		if slices.ContainsFunc(guard.Value.Refs, func(r Ref) bool { return r.IsSymbolic() || r.open || r.root.Label != "" }) {
			out.Guards = append(out.Guards, guard)
		}
	}
	return &out
}

var hashSeed = maphash.MakeSeed()

// hash is the same for events that callers need not tell apart. Hashes only ever meet in one
// function, where a collision of 64 bits is out of reach.
func (e *Event) hash() uint64 {
	h := maphash.String(hashSeed, string(e.Kind)) + uint64(e.Timing)
	if e.Kind != Invoke {
		h = mix(h, maphash.String(hashSeed, e.Name))
	}
	if e.Kind == Write {
		h = mix(h, uint64(e.Origin))
	}
	for _, arg := range e.Args {
		h = arg.hash(mix(h, 0))
	}
	return h
}

func (v Value) hash(h uint64) uint64 {
	for _, r := range v.Refs {
		if h = mix(h, uint64(r.id)+1); r.nonZero {
			h = mix(h, 1)
		}
	}
	for _, m := range v.fields {
		h = m.value.hash(mix(h, maphash.String(hashSeed, m.key)))
	}
	return h
}

func mix(h, x uint64) uint64 { return maphash.Comparable(hashSeed, [2]uint64{h, x}) }
