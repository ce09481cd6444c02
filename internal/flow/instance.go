package flow

import (
	"cmp"
	"slices"
)

// An instance is one call of a summary: it translates the callee's atoms to the caller's values.
type instance struct {
	caller   *frame
	universe *universe
	callee   *summary
	args     []Value
	before   heap
	// later says that the caller has returned, so that objects may hold what it left there too.
	later      bool
	translated []translation // by the callee's numbering
	passed     *trail
	outcomes   map[callNumber]*outcome
	writes     map[*Atom][]*foreignWrite // by the object written to
	abandoned  bool                      // see abandonCalls
	cloning    []*Atom
	confused   []fieldSet // see confuse
}

type translation struct {
	value Value
	known bool
}

func (f *frame) newInstance(s *summary, args []Value, before heap) *instance {
	if s.atoms == nil {
		s.atoms = &numbering{sort: summaryAtoms}
	}
	return &instance{caller: f, universe: f.universe, callee: s, args: args, before: before}
}

// instantiate applies a summary at the cursor, and returns the call's results.
func (f *frame) instantiate(s *summary, args []Value) []Value {
	f.point.step++
	f.universe.spend(1 + len(s.stores) + len(s.events) + len(s.calls))
	in, at := f.newInstance(s, args, f.memory.heap), f.point
	in.replayCalls()
	if in.applyStores(s.stores); in.abandoned {
		in.giveUpCalls()
	}
	// The callee's own events share one point, at which its summary gives their order.
	at, f.point = f.point, at
	f.note(s.traits)
	if !f.quiet {
		in.emitEvents(false)
	}
	f.point = at
	in.applyEscapes()
	if isLater := func(e *Event) bool { return e.Timing != Now }; !f.quiet && (slices.ContainsFunc(s.events, isLater) || slices.ContainsFunc(s.calls, isLater)) {
		f.awaitLater(laterEvents{f.cursor, s, args, in.before, in.outcomes})
	}
	results := make([]Value, len(s.results))
	for i, result := range s.results {
		results[i] = in.value(result)
		if !results[i].isEmpty() && results[i].Only() != f.universe.unknown {
			results[i] = results[i].through(hop(f.pos, ReturnedBy, s.displayName()))
		}
	}
	return results
}

func (f *frame) awaitLater(waiting laterEvents) {
	for i := len(f.laterEvents) - 1; i >= 0 && i >= len(f.laterEvents)-maxAtoms; i-- {
		if earlier := f.laterEvents[i]; earlier.at.point == waiting.at.point && earlier.callee == waiting.callee && f.timing == Now {
			f.laterEvents[i] = waiting
			return
		}
	}
	f.laterEvents = append(f.laterEvents, waiting)
}

func (f *frame) instantiateLater(waiting laterEvents) {
	if f.cursor = waiting.at; f.skips(waiting.callee) {
		f.loseLater(waiting)
		return
	}
	in := f.newInstance(waiting.callee, waiting.args, waiting.before)
	in.later, in.outcomes = true, waiting.outcomes
	first := len(f.callbacks)
	results := in.replayLater()
	f.cursor = waiting.at
	in.emitEvents(true)
	f.escape(results...)
	for i := first; i < len(f.callbacks) && i < first+maxEvents; i++ {
		waiting := f.callbacks[i]
		f.cursor = waiting.at
		waiting.run()
	}
}

// loseLater gives up on a callee's callbacks, which may then do anything with what it was given or has made.
func (f *frame) loseLater(waiting laterEvents) {
	for _, arg := range waiting.args {
		f.lose(arg)
	}
	for _, site := range f.sites {
		if site.arrival() == waiting.at.pos {
			f.lose(only(site))
		}
	}
	for _, variable := range f.memory.writtenObjects(Global) {
		f.lose(only(variable))
	}
}

// atom returns what one of the callee's atoms stands for in the caller.
func (in *instance) atom(a *Atom) Value {
	if a.Kind == Const || a.Kind == Func || a.Kind == Global || a == in.universe.zero || a == in.universe.unknown {
		return only(a)
	}
	if i, found := in.callee.atoms.find(a); found && i < len(in.translated) && in.translated[i].known {
		return in.translated[i].value
	}
	return in.remember(a, in.translate(a))
}

func (in *instance) remember(a *Atom, v Value) Value {
	i := in.callee.atoms.of(a)
	if i >= len(in.translated) {
		in.translated = append(in.translated, make([]translation, in.callee.atoms.count-len(in.translated))...)
	}
	in.translated[i] = translation{v, true}
	return v
}

func (in *instance) translate(a *Atom) Value {
	if a.call != 0 {
		return in.seenLater(a, in.awaitedValue(a))
	}
	switch a.Kind {
	case Param:
		if int(a.serial) >= len(in.args) {
			return in.universe.anything
		}
		return in.args[a.serial]
	case Site, Opaque:
		return in.clone(a)
	case Zero:
		site := in.atom(a.Parent)
		if in.later && !a.Parent.judged {
			return in.caller.memory.load(site) // the caller may have set its fields by now
		}
		return in.caller.memory.initial(site.Only())
	case Changed:
		return in.caller.changedIn(in.atom(a.Parent))
	case Content:
		return in.seenLater(a, in.loadAsOf(in.outcomes[a.root.call], a.Parent))
	case Address:
		v := in.universe.address(in.atom(a.Parent), a.Name)
		noteOwner(v, a.Name, a.Owner)
		return v
	default:
		v := in.universe.field(in.atom(a.Parent), a.Name)
		noteOwner(v, a.Name, a.Owner)
		return v
	}
}

// seenLater adds to v, the content of an object, what the caller has put there by the time it returns.
func (in *instance) seenLater(content *Atom, v Value) Value {
	if !in.later || content.Parent == nil {
		return v
	}
	now := in.caller.memory.load(in.atom(content.Parent))
	if in.caller.memory.atRoot { // a variable that main has set no longer holds what it was born with
		v = v.edit(func(r *Ref) bool { return r.root.Kind != Global })
	}
	return in.universe.join(v, now)
}

// clone returns the caller's own copy of an object or opaque value that the callee made.
func (in *instance) clone(a *Atom) Value {
	key := madeKey{kind: a.Kind, label: a.Label, pos: a.Pos, serial: a.serial}
	if a.Kind == Site { // the calls that are kept may not tell two objects apart
		key.via = in.caller.via*viaRadix*viaRadix + int32(in.callee.atoms.of(a))
	}
	copy(key.calls[:], a.Calls[1:])
	key.calls[maxCallContext-1] = in.caller.pos
	clone := in.caller.intern(key)
	clone.Name, clone.typeName, clone.prior, clone.hasPrior = a.Name, a.typeName, a.prior, a.hasPrior
	clone.judged, clone.ran = clone.judged || a.judged, clone.ran || a.ran
	clone.twin = cmp.Or(a.twin, clone.twin)
	clone.fallback, clone.ranBelow, clone.used = a.fallback, a.ran, clone.used || a.used
	if !slices.Contains(in.cloning, a) { // its sources may lead back to it
		in.cloning = append(in.cloning, a)
		for _, source := range a.From {
			in.caller.derive(clone, in.atom(source))
		}
		in.cloning = in.cloning[:len(in.cloning)-1]
	}
	return only(clone)
}

// value returns what one of the callee's values stands for in the caller.
func (in *instance) value(v Value) Value {
	var result Value
	current := in.current(v)
	for _, r := range current.Refs {
		v := in.ref(r)
		if in.isConfused(r) {
			in.universe.drop(v)
			v = in.universe.anything
		}
		result = in.universe.join(result, v)
	}
	if in.later || len(current.Refs) < len(v.Refs) || slices.ContainsFunc(v.Refs, func(r Ref) bool { return r.root.Kind == Global }) {
		result = in.keepSettled(v, result)
	}
	if len(v.fields) == 0 {
		return result
	}
	fields := make([]member, 0, len(result.fields)+len(v.fields))
	kept := result.fields
	for _, m := range v.fields {
		for ; len(kept) > 0 && kept[0].key <= m.key; kept = kept[1:] {
			if kept[0].key < m.key {
				fields = append(fields, kept[0])
			}
		}
		fields = append(fields, member{m.key, in.value(m.value)})
	}
	return Value{result.Refs, append(fields, kept...)}
}

// keepSettled settles again what v had settled. A field that was left open is loaded afresh, with
// all that the callee had seen there.
func (in *instance) keepSettled(v, translated Value) Value {
	for _, r := range v.Refs {
		if r.Settled && len(v.Refs) > 1 {
			seen := in.atom(r.Atom)
			translated = translated.edit(func(t *Ref) bool { t.Settled = t.Settled || seen.Has(t.Atom); return true })
		}
	}
	return translated
}

func (in *instance) ref(r Ref) Value {
	var unless *Atom
	if r.unless != nil {
		missing := in.atom(r.unless)
		if missing.IsSet() {
			return Value{}
		}
		if a := missing.Only(); a != nil && a.isInput() {
			unless = a
		}
	}
	v := in.atom(r.Atom)
	if r.nonZero {
		v = v.knownSet()
	}
	if r.Screened {
		v = in.caller.analyzer.screened(v)
	}
	steps := r.trail
	if r.isInput() && steps != nil {
		steps = in.passing().then(steps)
	}
	if steps != nil || r.Settled {
		v = v.edit(func(ref *Ref) bool {
			ref.trail, ref.Settled = ref.trail.then(steps), ref.Settled || r.Settled
			return true
		})
	}
	return v.fallbackFor(unless)
}

func (in *instance) passing() *trail {
	if in.passed == nil {
		in.passed = hop(cmp.Or(in.caller.spelled, in.caller.pos), Through, in.callee.displayName())
	}
	return in.passed
}

func (in *instance) applyStores(stores []stored) {
	in.noteWrites(stores)
	// The callee's own objects come first: it may have written to them again by another name.
	for _, stored := range stores {
		if stored.object.Kind != Site {
			continue
		}
		pointers := in.atom(stored.object)
		if left := in.leftByCall(stored); left != nil {
			in.applyChanges(pointers, left, stored.content)
			continue
		}
		site, content := pointers.Only(), in.value(stored.content)
		if _, exists := in.caller.memory.written(in.caller.memory.heap, site); exists && in.caller.timing != Now {
			content = in.universe.join(in.caller.memory.at(in.caller.memory.heap, site), content)
		} else if _, existed := in.caller.memory.written(in.before, site); existed {
			in.caller.renew(site)
		}
		in.caller.memory.setContent(site, content)
	}
	for _, stored := range stores {
		if stored.object.Kind != Site {
			in.applyChanges(in.atom(stored.object), cmp.Or(in.leftByCall(stored), in.universe.step(stored.object, Content, "")), stored.content)
		}
	}
}

// leftByCall returns what a pending call left in an object, if it has held that since but for some fields.
func (in *instance) leftByCall(s stored) *Atom {
	if a := in.current(s.content).Only(); a != nil && a.Kind == Changed && a.Parent == s.object && in.outcomes[a.call] != nil {
		return a
	}
	return nil
}

// applyChanges stores only the parts of content that differ from initial, so that two names for
// one object do not undo each other's writes.
func (in *instance) applyChanges(pointers Value, initial *Atom, content Value) {
	content = in.current(content)
	switch i := slices.IndexFunc(content.Refs, func(r Ref) bool { return r.Atom == initial }); {
	case i < 0 || content.Refs[i].restored && len(content.fields) == 0:
		in.caller.memory.store(pointers, in.value(content))
		return
	case len(content.fields) == 0 && len(content.Refs) > 1 && target(pointers) != nil:
		// What was left alone is not written back, though it is stored with the rest.
		if v := in.value(content); !v.isEmpty() {
			in.caller.memory.put(target(pointers), v)
		}
		return
	}
	if len(content.Refs) > 1 {
		others := Value{Refs: content.Refs}.edit(func(r *Ref) bool { return r.Atom != initial })
		in.caller.memory.storeMaybe(pointers, in.value(others))
	}
	for _, m := range content.fields {
		in.applyChanges(in.universe.address(pointers, m.key), in.universe.step(initial, Field, m.key), m.value)
	}
}

func (in *instance) applyEscapes() {
	escaping := make([]Value, len(in.callee.escapes))
	for i, a := range in.callee.escapes {
		escaping[i] = in.atom(a)
	}
	in.caller.escape(escaping...)
}

// guardsOf translates an event's guards, and reports whether it can still happen.
func (in *instance) guardsOf(e *Event) (guards []Guard, possible bool) {
	for _, guard := range e.Guards {
		guard.Value = in.value(guard.Value)
		// What fails now may hold by the time a callback runs: that is decided at the end.
		if guard.fails() && e.Timing == Now && in.caller.timing == Now {
			return nil, false
		}
		if !guard.holds() || e.Timing != Now || in.caller.timing != Now {
			guards = append(guards, guard)
		}
	}
	return guards, true
}

func (in *instance) arguments(e *Event) []Value {
	args := make([]Value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = in.value(arg)
	}
	return args
}

func (in *instance) emitEvents(later bool) {
	for i, e := range in.callee.events {
		if (e.Timing != Now) != later {
			continue
		}
		guards, possible := in.guardsOf(e)
		if !possible {
			if e.isUse() {
				in.caller.emit(&Event{Kind: ruledOut, Args: []Value{in.value(e.Args[0])}})
			}
			continue
		}
		inherited := *e
		inherited.Args, inherited.Guards = in.arguments(e), guards
		if e.Kind == Invoke && inherited.Args[0].isEmpty() {
			inherited.Args[0] = in.nilOnTheWay(e.Args[0])
		}
		inherited.Inherited, inherited.from, inherited.index = true, in.callee, i
		if inherited.calls = in.passing().then(e.calls); e.Origin == 0 {
			inherited.Inherited = false // it was in a wrapper that the compiler made
		}
		statement := in.caller.pos
		if in.callee.isLoopBody { // it is a statement of this function, whatever the compiler makes of it
			in.caller.pos = e.Pos
		}
		in.caller.emit(&inherited)
		in.caller.pos = statement
	}
}

// nilOnTheWay returns the nil pointer through which the callee would load v, if there is one.
func (in *instance) nilOnTheWay(v Value) Value {
	for a := v.Only(); a != nil && a != a.root; a = a.Parent {
		if pointer := in.atom(a.Parent); a.Kind == Content && pointer.IsZero() {
			return pointer
		}
	}
	return Value{}
}
