package flow

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// An application is one call of a summary: it translates the callee's atoms to the caller's values.
type application struct {
	caller   *frame
	universe *domain.Universe
	callee   *summary.Function
	args     []domain.Value
	before   domain.Heap
	// later says that the caller has returned, so that objects may hold what it left there too.
	later      bool
	translated []translation // by the callee's numbering
	passed     *domain.Trace
	outcomes   map[domain.CallNumber]*outcome
	writes     map[*domain.Atom][]*foreignWrite // by the object written to
	abandoned  bool                             // see abandonCalls
	cloning    []*domain.Atom
	confused   []fieldSet // see confuse
}

type translation struct {
	value domain.Value
	known bool
}

func (f *frame) newApplication(s *summary.Function, args []domain.Value, before domain.Heap) *application {
	if s.Atoms == nil {
		s.Atoms = &domain.Numbering{Kind: domain.SummaryAtoms}
	}
	return &application{caller: f, universe: f.universe, callee: s, args: args, before: before}
}

// applySummary applies a summary at the cursor, and returns the call's results.
func (f *frame) applySummary(s *summary.Function, args []domain.Value) []domain.Value {
	f.point.Step++
	f.universe.Spend(1 + len(s.Stores) + len(s.Events) + len(s.Calls))
	in, at := f.newApplication(s, args, f.memory.heap), f.point
	in.replayCalls()
	if in.applyStores(s.Stores); in.abandoned {
		in.giveUpCalls()
	}
	// The callee's own events share one point, at which its summary gives their order.
	at, f.point = f.point, at
	f.note(s.Traits)
	if !f.quiet {
		in.emitEvents(false)
	}
	f.point = at
	in.applyEscapes()
	if isLater := func(e *summary.Event) bool { return e.Timing != summary.Now }; !f.quiet && (slices.ContainsFunc(s.Events, isLater) || slices.ContainsFunc(s.Calls, isLater)) {
		f.awaitLater(laterEvents{f.cursor, s, args, in.before, in.outcomes})
	}
	results := make([]domain.Value, len(s.Results))
	for i, result := range s.Results {
		results[i] = in.value(result)
		if !results[i].IsEmpty() && results[i].Only() != f.universe.Top {
			results[i] = results[i].Through(domain.NewTrace(f.pos, domain.ReturnedBy, s.DisplayName()))
		}
	}
	return results
}

func (f *frame) awaitLater(waiting laterEvents) {
	for i := len(f.laterEvents) - 1; i >= 0 && i >= len(f.laterEvents)-domain.MaxAtoms; i-- {
		if earlier := f.laterEvents[i]; earlier.at.point == waiting.at.point && earlier.callee == waiting.callee && f.timing == summary.Now {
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
	in := f.newApplication(waiting.callee, waiting.args, waiting.before)
	in.later, in.outcomes = true, waiting.outcomes
	first := len(f.callbacks)
	results := in.replayLater()
	f.cursor = waiting.at
	in.emitEvents(true)
	f.escape(results...)
	for i := first; i < len(f.callbacks) && i < first+summary.MaxEvents; i++ {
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
	for _, site := range f.allocs {
		if site.Arrival() == waiting.at.pos {
			f.lose(domain.Only(site))
		}
	}
	for _, variable := range f.memory.writtenObjects(domain.Global) {
		f.lose(domain.Only(variable))
	}
}

// atom returns what one of the callee's atoms stands for in the caller.
func (in *application) atom(a *domain.Atom) domain.Value {
	if a.Kind == domain.Const || a.Kind == domain.Func || a.Kind == domain.Global || a == in.universe.Zero || a == in.universe.Top {
		return domain.Only(a)
	}
	if i, found := in.callee.Atoms.Find(a); found && i < len(in.translated) && in.translated[i].known {
		return in.translated[i].value
	}
	return in.remember(a, in.translate(a))
}

func (in *application) remember(a *domain.Atom, v domain.Value) domain.Value {
	i := in.callee.Atoms.Of(a)
	if i >= len(in.translated) {
		in.translated = append(in.translated, make([]translation, in.callee.Atoms.Count-len(in.translated))...)
	}
	in.translated[i] = translation{v, true}
	return v
}

func (in *application) translate(a *domain.Atom) domain.Value {
	if a.Call != 0 {
		return in.seenLater(a, in.awaitedValue(a))
	}
	switch a.Kind {
	case domain.Param:
		if int(a.Serial) >= len(in.args) {
			return in.universe.Anything
		}
		return in.args[a.Serial]
	case domain.Alloc, domain.Unknown:
		return in.clone(a)
	case domain.Zero:
		site := in.atom(a.Parent)
		if in.later && !a.Parent.Judged {
			return in.caller.memory.load(site) // the caller may have set its fields by now
		}
		return in.caller.memory.initial(site.Only())
	case domain.Havoc:
		return in.caller.changedIn(in.atom(a.Parent))
	case domain.Deref:
		return in.seenLater(a, in.loadAsOf(in.outcomes[a.Root.Call], a.Parent))
	case domain.FieldAddr:
		v := in.universe.Address(in.atom(a.Parent), a.Name)
		domain.NoteOwner(v, a.Name, a.Owner)
		return v
	default:
		v := in.universe.Field(in.atom(a.Parent), a.Name)
		domain.NoteOwner(v, a.Name, a.Owner)
		return v
	}
}

// seenLater adds to v, the content of an object, what the caller has put there by the time it returns.
func (in *application) seenLater(content *domain.Atom, v domain.Value) domain.Value {
	if !in.later || content.Parent == nil {
		return v
	}
	now := in.caller.memory.load(in.atom(content.Parent))
	if in.caller.memory.atRoot { // a variable that main has set no longer holds what it was born with
		v = v.Edit(func(r *domain.Ref) bool { return r.Root.Kind != domain.Global })
	}
	return in.universe.Join(v, now)
}

// clone returns the caller's own copy of an object or unknown value that the callee made.
func (in *application) clone(a *domain.Atom) domain.Value {
	key := madeKey{kind: a.Kind, label: a.Label, pos: a.Pos, serial: a.Serial}
	if a.Kind == domain.Alloc { // the calls that are kept may not tell two objects apart
		key.via = in.caller.via*viaRadix*viaRadix + int32(in.callee.Atoms.Of(a))
	}
	copy(key.calls[:], a.Calls[1:])
	key.calls[domain.MaxCallContext-1] = in.caller.pos
	clone := in.caller.intern(key)
	clone.Name, clone.TypeName, clone.Prior, clone.HasPrior = a.Name, a.TypeName, a.Prior, a.HasPrior
	clone.Judged, clone.Ran = clone.Judged || a.Judged, clone.Ran || a.Ran
	clone.Twin = cmp.Or(a.Twin, clone.Twin)
	clone.RanBelow, clone.Used = a.Ran, clone.Used || a.Used
	if !slices.Contains(in.cloning, a) { // its sources may lead back to it
		in.cloning = append(in.cloning, a)
		for _, source := range a.From {
			in.caller.derive(clone, in.atom(source))
		}
		in.cloning = in.cloning[:len(in.cloning)-1]
	}
	return domain.Only(clone)
}

// value returns what one of the callee's values stands for in the caller.
func (in *application) value(v domain.Value) domain.Value {
	var result domain.Value
	current := in.current(v)
	for _, r := range current.Refs {
		v := in.ref(r)
		if in.isConfused(r) {
			in.universe.Drop(v)
			v = in.universe.Anything
		}
		result = in.universe.Join(result, v)
	}
	if in.later || len(current.Refs) < len(v.Refs) || slices.ContainsFunc(v.Refs, func(r domain.Ref) bool { return r.Root.Kind == domain.Global }) {
		result = in.keepSettled(v, result)
	}
	if len(v.Fields) == 0 {
		return result
	}
	fields := make([]domain.Member, 0, len(result.Fields)+len(v.Fields))
	kept := result.Fields
	for _, m := range v.Fields {
		for ; len(kept) > 0 && kept[0].Key <= m.Key; kept = kept[1:] {
			if kept[0].Key < m.Key {
				fields = append(fields, kept[0])
			}
		}
		fields = append(fields, domain.Member{Key: m.Key, Value: in.value(m.Value)})
	}
	return domain.Value{Refs: result.Refs, Fields: append(fields, kept...)}
}

// keepSettled settles again what v had settled. A field that was left open is loaded afresh, with
// all that the callee had seen there.
func (in *application) keepSettled(v, translated domain.Value) domain.Value {
	for _, r := range v.Refs {
		if r.SeenInCallee && len(v.Refs) > 1 {
			seen := in.atom(r.Atom)
			translated = translated.Edit(func(t *domain.Ref) bool { t.SeenInCallee = t.SeenInCallee || seen.Has(t.Atom); return true })
		}
	}
	return translated
}

func (in *application) ref(r domain.Ref) domain.Value {
	var unless *domain.Atom
	if r.Unless != nil {
		missing := in.atom(r.Unless)
		if missing.IsSet() {
			return domain.Value{}
		}
		if a := missing.Only(); a != nil && a.IsInput() {
			unless = a
		}
	}
	v := in.atom(r.Atom)
	if r.NonZero {
		v = v.KnownSet()
	}
	if r.Copied {
		v = v.AsCopy()
	}
	if r.NotEqual {
		v = in.caller.analyzer.notEqual(v)
	}
	steps := r.Trace
	if r.IsInput() && steps != nil {
		steps = in.passing().Then(steps)
	}
	if steps != nil || r.SeenInCallee {
		v = v.Edit(func(ref *domain.Ref) bool {
			ref.Trace, ref.SeenInCallee = ref.Trace.Then(steps), ref.SeenInCallee || r.SeenInCallee
			return true
		})
	}
	return v.FallbackFor(unless)
}

func (in *application) passing() *domain.Trace {
	if in.passed == nil {
		in.passed = domain.NewTrace(cmp.Or(in.caller.spelled, in.caller.pos), domain.Through, in.callee.DisplayName())
	}
	return in.passed
}

func (in *application) applyStores(stores []summary.Stored) {
	in.noteWrites(stores)
	// The callee's own objects come first: it may have written to them again by another name.
	for _, stored := range stores {
		if stored.Object.Kind != domain.Alloc {
			continue
		}
		pointers := in.atom(stored.Object)
		if left := in.leftByCall(stored); left != nil {
			in.applyChanges(pointers, left, stored.Content)
			continue
		}
		site, content := pointers.Only(), in.value(stored.Content)
		if _, exists := in.caller.memory.written(in.caller.memory.heap, site); exists && in.caller.timing != summary.Now {
			content = in.universe.Join(in.caller.memory.at(in.caller.memory.heap, site), content)
		} else if _, existed := in.caller.memory.written(in.before, site); existed {
			in.caller.renew(site)
		}
		in.caller.memory.setContent(site, content)
	}
	for _, stored := range stores {
		if stored.Object.Kind != domain.Alloc {
			in.applyChanges(in.atom(stored.Object), cmp.Or(in.leftByCall(stored), in.universe.Step(stored.Object, domain.Deref, "")), stored.Content)
		}
	}
}

// leftByCall returns what an unresolved call left in an object, if it has held that since but for some fields.
func (in *application) leftByCall(s summary.Stored) *domain.Atom {
	if a := in.current(s.Content).Only(); a != nil && a.Kind == domain.Havoc && a.Parent == s.Object && in.outcomes[a.Call] != nil {
		return a
	}
	return nil
}

// applyChanges stores only the parts of content that differ from initial, so that two names for
// one object do not undo each other's writes.
func (in *application) applyChanges(pointers domain.Value, initial *domain.Atom, content domain.Value) {
	content = in.current(content)
	switch i := slices.IndexFunc(content.Refs, func(r domain.Ref) bool { return r.Atom == initial }); {
	case i < 0 || content.Refs[i].Restored && len(content.Fields) == 0:
		in.caller.memory.store(pointers, in.value(content))
		return
	case len(content.Fields) == 0 && len(content.Refs) > 1 && target(pointers) != nil:
		// What was left alone is not written back, though it is stored with the rest.
		if v := in.value(content); !v.IsEmpty() {
			in.caller.memory.put(target(pointers), v)
		}
		return
	}
	if len(content.Refs) > 1 {
		others := domain.Value{Refs: content.Refs}.Edit(func(r *domain.Ref) bool { return r.Atom != initial })
		in.caller.memory.storeMaybe(pointers, in.value(others))
	}
	for _, m := range content.Fields {
		in.applyChanges(in.universe.Address(pointers, m.Key), in.universe.Step(initial, domain.Field, m.Key), m.Value)
	}
}

func (in *application) applyEscapes() {
	escaping := make([]domain.Value, len(in.callee.Escapes))
	for i, a := range in.callee.Escapes {
		escaping[i] = in.atom(a)
	}
	x := exposure{frame: in.caller, kept: true}
	for i, v := range escaping {
		x.inCallback = slices.Contains(in.callee.EscapesInCallbacks, in.callee.Escapes[i])
		x.walk(v, nil, nil, len(v.Fields) == 0)
	}
}

// guardsOf translates an event's guards, and reports whether it can still happen.
func (in *application) guardsOf(e *summary.Event) (guards []summary.Guard, possible bool) {
	for _, guard := range e.Guards {
		guard.Value = in.value(guard.Value)
		// What fails now may hold by the time a callback runs: that is decided at the end.
		if guard.Fails() && e.Timing == summary.Now && in.caller.timing == summary.Now {
			return nil, false
		}
		if !guard.Holds() || e.Timing != summary.Now || in.caller.timing != summary.Now {
			guards = append(guards, guard)
		}
	}
	return guards, true
}

func (in *application) arguments(e *summary.Event) []domain.Value {
	args := make([]domain.Value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = in.value(arg)
	}
	return args
}

func (in *application) emitEvents(later bool) {
	for i, e := range in.callee.Events {
		if (e.Timing != summary.Now) != later {
			continue
		}
		guards, possible := in.guardsOf(e)
		if !possible {
			if e.IsUse() {
				in.caller.emit(&summary.Event{Kind: model.RuledOut, Args: []domain.Value{in.value(e.Args[0])}})
			}
			continue
		}
		inherited := *e
		inherited.Args, inherited.Guards = in.arguments(e), guards
		if e.Kind == model.Invoke && inherited.Args[0].IsEmpty() {
			inherited.Args[0] = in.nilOnTheWay(e.Args[0])
		}
		inherited.Inherited, inherited.From, inherited.Index = true, in.callee, i
		if inherited.Route = in.passing().Then(e.Route); e.Origin == 0 {
			inherited.Inherited = false // it was in a wrapper that the compiler made
		}
		statement := in.caller.pos
		if in.callee.IsLoopBody { // it is a statement of this function, whatever the compiler makes of it
			in.caller.pos = e.Pos
		}
		in.caller.emit(&inherited)
		in.caller.pos = statement
	}
}

// nilOnTheWay returns the nil pointer through which the callee would load v, if there is one.
func (in *application) nilOnTheWay(v domain.Value) domain.Value {
	for a := v.Only(); a != nil && a != a.Root; a = a.Parent {
		if pointer := in.atom(a.Parent); a.Kind == domain.Deref && pointer.IsZero() {
			return pointer
		}
	}
	return domain.Value{}
}
