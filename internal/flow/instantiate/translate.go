package instantiate

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
)

// atom returns what one of the callee's atoms stands for in the caller.
func (in *application) atom(a *domain.Atom) domain.Value {
	if a.Is(domain.Const, domain.Func, domain.Global) || a == in.universe.Zero || a == in.universe.Top {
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
			return in.caller.Memory.Load(site) // the caller may have set its fields by now
		}
		return in.caller.Memory.Initial(site.Only())
	case domain.Havoc:
		return in.caller.Memory.ChangedIn(in.atom(a.Parent))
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
	now := in.caller.Memory.Load(in.atom(content.Parent))
	if in.caller.Memory.AtRoot { // a variable that main has set no longer holds what it was born with
		v = v.Edit(func(r *domain.Ref) bool { return r.Root.Kind != domain.Global })
	}
	return in.universe.Join(v, now)
}

// clone returns the caller's own copy of an object or unknown value that the callee made.
func (in *application) clone(a *domain.Atom) domain.Value {
	key := frame.SiteKey{Kind: a.Kind, Label: a.Label, Pos: a.Pos, Serial: a.Serial}
	if a.Kind == domain.Alloc { // the calls that are kept may not tell two objects apart
		key.Via = in.caller.Via*viaRadix*viaRadix + int32(in.callee.Atoms.Of(a))
	}
	copy(key.Calls[:], a.Calls[1:])
	key.Calls[domain.MaxCallContext-1] = in.caller.Pos
	clone := in.caller.Intern(key)
	clone.Name, clone.TypeName, clone.Prior, clone.HasPrior = a.Name, a.TypeName, a.Prior, a.HasPrior
	clone.Judged, clone.Ran = clone.Judged || a.Judged, clone.Ran || a.Ran
	clone.Twin = cmp.Or(a.Twin, clone.Twin)
	clone.RanBelow, clone.Used = a.Ran, clone.Used || a.Used
	if !slices.Contains(in.cloning, a) { // its sources may lead back to it
		in.cloning = append(in.cloning, a)
		for _, source := range a.From {
			in.caller.Derive(clone, in.atom(source))
		}
		in.cloning = in.cloning[:len(in.cloning)-1]
	}
	return domain.Only(clone)
}

// value returns what one of the callee's values stands for in the caller.
func (in *application) value(v domain.Value) domain.Value {
	var all domain.Joiner
	current := in.current(v)
	for _, r := range current.Refs {
		v := in.ref(r)
		if in.isConfused(r) {
			in.universe.Drop(v)
			v = in.universe.Anything
		}
		in.universe.Include(&all, v)
	}
	result := in.universe.Joined(&all)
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
		v = in.caller.Program.NotEqual(v)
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
		in.passed = domain.NewTrace(cmp.Or(in.caller.Spelled, in.caller.Pos), domain.Through, in.callee.DisplayName())
	}
	return in.passed
}
