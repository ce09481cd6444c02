package instantiate

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A summary takes each of its names for a different object, and for one that nobody else writes
// to. Where a call proves that wrong, the order of the reads and writes is not known, so the values
// involved become unknown.

// A foreignWrite is a change that the callee does not know to be to an object which it reads.
type foreignWrite struct {
	pointers domain.Value
	// A store has the callee's name for the object, and what it leaves there.
	summary.Stored
	// A callback has the unresolved call that it answers.
	call    *summary.UnresolvedCall
	order   int
	earlier *foreignWrite  // by the same name, before some unresolved call
	places  []*domain.Atom // once they are asked for
}

// places returns pointers to the fields that w changes.
func (in *application) places(w *foreignWrite) []*domain.Atom {
	if w.places != nil {
		return w.places
	}
	places := []*domain.Atom{}
	if w.earlier != nil {
		places = slices.Clone(in.places(w.earlier))
	}
	var search func(pointers, content domain.Value, name *domain.Atom)
	search = func(pointers, content domain.Value, name *domain.Atom) {
		isChange := func(r domain.Ref) bool {
			isAsItWas := memory.IsInitialAt(r.Atom, name) || r.IsUnknownChange()
			return r.Restored || !isAsItWas && r.ReplacedBy == 0
		}
		if w.call != nil || slices.ContainsFunc(content.Refs, isChange) {
			for _, r := range pointers.Refs {
				if r.IsPointer() && r.Atom != in.universe.Top && !slices.Contains(places, r.Atom) {
					places = append(places, r.Atom)
				}
			}
			return
		}
		for _, m := range content.Fields {
			search(in.universe.Address(pointers, m.Key), m.Value, in.universe.Step(name, domain.FieldAddr, m.Key))
		}
	}
	search(w.pointers, w.Content, w.Object)
	w.places = places
	return places
}

// writesTo visits the recorded writes to the objects that pointers point into.
func (in *application) writesTo(pointers domain.Value, visit func(*foreignWrite)) {
	for _, r := range pointers.Refs {
		for _, w := range in.writes[r.Object()] {
			visit(w)
		}
	}
}

func (in *application) record(w *foreignWrite) {
	if in.writes == nil {
		in.writes = map[*domain.Atom][]*foreignWrite{}
	}
	for _, r := range w.pointers.Refs {
		if !r.IsPointer() || r.IsLost() {
			continue
		}
		others := slices.DeleteFunc(in.writes[r.Object()], func(old *foreignWrite) bool {
			isSameTarget := w.call == nil || old.pointers.Only() == w.pointers.Only()
			same := old.Object == w.Object && old.call == w.call && isSameTarget
			if same && old != w {
				w.earlier, w.places = old, nil
			}
			return same
		})
		in.writes[r.Object()] = append(others, w)
	}
}

// contains reports whether inner points to the same place as outer, or into it.
func contains(outer, inner *domain.Atom) bool {
	for inner != outer && inner.Kind == domain.FieldAddr {
		inner = inner.Parent
	}
	return inner == outer
}

// clash looks for a field to which both write, and marks it as confused. The elements of a list only ever gain values.
func (in *application) clash(v, w *foreignWrite, cause string) {
	others := in.places(w)
	for _, p := range in.places(v) {
		for _, q := range others {
			if !memory.IsElement(p) && (contains(p, q) || contains(q, p)) {
				in.confuse(slices.MaxFunc([]*domain.Atom{p, q}, func(a, b *domain.Atom) int { return int(a.Depth) - int(b.Depth) }))
				in.caller.Program.NoteLoss(in.caller.Pos, "lost the values of a field in a call with "+cause)
			}
		}
	}
}

// noteWrites records the callee's stores before they are applied. Only a callback can clash with
// those to its own objects.
func (in *application) noteWrites(stores []summary.Stored) {
	withSites := len(in.callee.Calls) > 0
	wrote := false
	for _, s := range stores {
		if s.Object.Kind == domain.Alloc && !withSites {
			continue
		}
		w := &foreignWrite{pointers: in.atom(s.Object), Stored: s}
		in.writesTo(w.pointers, func(other *foreignWrite) {
			if w.storesToInput() && other.storesToInput() && !other.isKnownTo(s.Object) {
				in.clash(w, other, "two names for one object")
			}
		})
		in.record(w)
		wrote = wrote || s.Object.Kind != domain.Alloc
	}
	if wrote {
		clear(in.translated)
	}
}

// noteDisturbance records what the callback that has just run changed, from the heap that it found.
func (in *application) noteDisturbance(order int, p *summary.UnresolvedCall, found domain.Heap) {
	var search func(pointer *domain.Atom, was, is domain.Value)
	search = func(pointer *domain.Atom, was, is domain.Value) {
		gained := slices.ContainsFunc(is.Refs, func(r domain.Ref) bool {
			return !was.Has(r.Atom) && (r.Root.Kind != domain.Havoc || r.Whole().Parent != pointer.Object())
		})
		if gained || slices.ContainsFunc(was.Refs, func(r domain.Ref) bool { return r.Root.Kind != domain.Havoc && !is.Has(r.Atom) }) {
			in.disturb(&foreignWrite{pointers: domain.Only(pointer), call: p, order: order})
			return
		}
		for _, m := range is.Fields {
			if old := in.universe.Field(was, m.Key); !old.Equal(m.Value) {
				search(in.universe.Step(pointer, domain.FieldAddr, m.Key), old, m.Value)
			}
		}
	}
	found.Merge(in.caller.Memory.Heap, func(slot int, was, is domain.Value) domain.Value {
		if object := in.caller.Memory.Objects[slot]; object != in.caller.Program.Clock && (!was.IsEmpty() || object.Kind != domain.Alloc) {
			search(object, in.caller.Memory.At(found, object), is)
		}
		return was
	})
}

// disturb records a callback's write. If the callee had written there, and did not hand the object
// over, it has since gone on with a value that is no longer there.
func (in *application) disturb(w *foreignWrite) {
	in.writesTo(w.pointers, func(own *foreignWrite) {
		if own.call == nil && !w.isKnownTo(own.Object) {
			in.clash(w, own, "a callback that writes where its caller does")
		}
	})
	in.record(w)
}

// storesToInput reports whether w is the callee's own store, to one certain place that it was given.
func (w *foreignWrite) storesToInput() bool {
	return w.call == nil && w.Object.Kind != domain.Alloc && memory.Target(w.pointers) != nil
}

// isKnownTo reports whether the callee allows for w when it reads through this pointer of its own.
func (w *foreignWrite) isKnownTo(pointer *domain.Atom) bool {
	if w.call == nil {
		// What an unresolved call leaves in an object is a new name for what was there, and takes the old one's place.
		isRenamed := w.Object.Root.Kind == domain.Havoc || pointer.Root.Kind == domain.Havoc
		return w.Object == pointer || isRenamed && w.Object.Root.Call != pointer.Root.Call
	}
	return slices.ContainsFunc(w.call.Given, func(given *domain.Atom) bool { return given.Object() == pointer.Object() })
}

// confuse marks the field that a pointer points to, or else all the fields of its object.
func (in *application) confuse(place *domain.Atom) {
	confused := fieldSet{owner: model.ShortName(place.Type())}
	if place.Kind == domain.FieldAddr {
		confused = fieldSet{name: place.FieldName()}
	}
	if !slices.Contains(in.confused, confused) {
		in.confused = append(in.confused, confused)
	}
}

// A fieldSet is the fields of one name, or those of one struct type.
type fieldSet struct{ owner, name string }

// isConfused reports whether the callee has stored a value in a field that is confused, and so may
// have read it back after it was gone.
func (in *application) isConfused(r domain.Ref) bool {
	return len(in.confused) > 0 && slices.ContainsFunc(r.Hops(), func(hop domain.Hop) bool {
		return hop.Action == domain.StoredIn && (slices.Contains(in.confused, fieldSet{owner: model.Qualifier(hop.Subject)}) ||
			slices.Contains(in.confused, fieldSet{name: hop.Subject[strings.LastIndexAny(hop.Subject, ". ")+1:]}))
	})
}

// loadAsOf loads through one of the callee's pointers, as the heap was after an unresolved call, or
// with none at the callee's entry.
func (in *application) loadAsOf(made *outcome, pointer *domain.Atom) domain.Value {
	pointers := in.atom(pointer)
	defer func(h domain.Heap) { in.caller.Memory.Heap = h }(in.caller.Memory.Heap)
	if in.caller.Memory.Heap = in.before; made != nil {
		in.caller.Memory.Heap = made.heap
	}
	if in.later { // the caller may have made the object since
		pointers = pointers.Edit(func(r *domain.Ref) bool {
			_, made := in.caller.Memory.Written(in.caller.Memory.Heap, r.Object())
			return made || r.Root.Kind != domain.Alloc
		})
	}
	in.writesTo(pointers, func(w *foreignWrite) {
		isInHeap := w.call != nil && made != nil && w.order <= made.order
		isToOwnObject := w.call == nil && w.Object.Kind == domain.Alloc
		if isInHeap || isToOwnObject || w.isKnownTo(pointer.Object()) {
			return
		}
		for _, place := range in.places(w) {
			if slices.ContainsFunc(pointers.Refs, func(r domain.Ref) bool { return contains(r.Atom, place) || contains(place, r.Atom) }) {
				in.blur(place, memory.Target(w.pointers) != nil)
			}
		}
	})
	return in.caller.Memory.Load(pointers)
}

func (in *application) blur(place *domain.Atom, certain bool) {
	if !certain || memory.IsElement(place) {
		in.caller.Memory.StoreMaybe(domain.Only(place), in.universe.Anything)
		return
	}
	in.universe.Drop(in.caller.Memory.At(in.caller.Memory.Heap, place))
	in.caller.Memory.Put(place, in.universe.Anything)
	in.caller.Program.NoteLoss(in.caller.Pos, "lost a field that a call reads by one name and writes by another")
}
