package flow

import (
	"slices"
	"strings"
)

// A summary takes each of its names for a different object, and for one that nobody else writes
// to. Where a call proves that wrong, the order of the reads and writes is not known, so the values
// involved become unknown.

// A foreignWrite is a change that the callee does not know to be to an object which it reads.
type foreignWrite struct {
	pointers Value
	// A store has the callee's name for the object, and what it leaves there.
	stored
	// A callback has the pending call that it answers.
	call    *pending
	order   int
	earlier *foreignWrite // by the same name, before some pending call
	places  []*Atom       // once they are asked for
}

// places returns pointers to the fields that w changes.
func (in *instance) places(w *foreignWrite) []*Atom {
	if w.places != nil {
		return w.places
	}
	places := []*Atom{}
	if w.earlier != nil {
		places = slices.Clone(in.places(w.earlier))
	}
	var search func(pointers, content Value, name *Atom)
	search = func(pointers, content Value, name *Atom) {
		if w.call != nil || slices.ContainsFunc(content.Refs, func(r Ref) bool {
			return r.restored || !isInitialAt(r.Atom, name) && !r.isUnknownChange() && r.replacedBy == 0
		}) {
			for _, r := range pointers.Refs {
				if r.isPointer() && r.Atom != in.universe.unknown && !slices.Contains(places, r.Atom) {
					places = append(places, r.Atom)
				}
			}
			return
		}
		for _, m := range content.fields {
			search(in.universe.address(pointers, m.key), m.value, in.universe.step(name, Address, m.key))
		}
	}
	search(w.pointers, w.content, w.object)
	w.places = places
	return places
}

// isUnknownChange reports whether a only says that unknown code may have written to an object.
func (a *Atom) isUnknownChange() bool { return a.root.Kind == Changed && !a.IsAwaited() }

// whole returns the struct of which a is a field, however deep.
func (a *Atom) whole() *Atom {
	for a.Kind == Field {
		a = a.Parent
	}
	return a
}

// writesTo visits the recorded writes to the objects that pointers point into.
func (in *instance) writesTo(pointers Value, visit func(*foreignWrite)) {
	for _, r := range pointers.Refs {
		for _, w := range in.writes[r.object()] {
			visit(w)
		}
	}
}

func (in *instance) record(w *foreignWrite) {
	if in.writes == nil {
		in.writes = map[*Atom][]*foreignWrite{}
	}
	for _, r := range w.pointers.Refs {
		if !r.isPointer() || r.IsLost() {
			continue
		}
		others := slices.DeleteFunc(in.writes[r.object()], func(old *foreignWrite) bool {
			same := old.object == w.object && old.call == w.call && (w.call == nil || old.pointers.Only() == w.pointers.Only())
			if same && old != w {
				w.earlier, w.places = old, nil
			}
			return same
		})
		in.writes[r.object()] = append(others, w)
	}
}

// contains reports whether inner points to the same place as outer, or into it.
func contains(outer, inner *Atom) bool {
	for inner != outer && inner.Kind == Address {
		inner = inner.Parent
	}
	return inner == outer
}

// clash looks for a field to which both write, and marks it as confused. The elements of a list only ever gain values.
func (in *instance) clash(v, w *foreignWrite, cause string) {
	others := in.places(w)
	for _, p := range in.places(v) {
		for _, q := range others {
			if !isElement(p) && (contains(p, q) || contains(q, p)) {
				in.confuse(slices.MaxFunc([]*Atom{p, q}, func(a, b *Atom) int { return int(a.depth) - int(b.depth) }))
				in.caller.analyzer.noteLoss(in.caller.pos, "lost the values of a field in a call with "+cause)
			}
		}
	}
}

// noteWrites records the callee's stores before they are applied. Only a callback can clash with
// those to its own objects.
func (in *instance) noteWrites(stores []stored) {
	withSites := len(in.callee.calls) > 0
	wrote := false
	for _, s := range stores {
		if s.object.Kind == Site && !withSites {
			continue
		}
		w := &foreignWrite{pointers: in.atom(s.object), stored: s}
		in.writesTo(w.pointers, func(other *foreignWrite) {
			if other.call == nil && s.object.Kind != Site && !other.isKnownTo(s.object) && other.object.Kind != Site &&
				target(w.pointers) != nil && target(other.pointers) != nil {
				in.clash(w, other, "two names for one object")
			}
		})
		in.record(w)
		wrote = wrote || s.object.Kind != Site
	}
	if wrote {
		clear(in.translated)
	}
}

// noteDisturbance records what the callback that has just run changed, from the heap that it found.
func (in *instance) noteDisturbance(order int, p *pending, found heap) {
	var search func(pointer *Atom, was, is Value)
	search = func(pointer *Atom, was, is Value) {
		gained := slices.ContainsFunc(is.Refs, func(r Ref) bool {
			return !was.Has(r.Atom) && (r.root.Kind != Changed || r.whole().Parent != pointer.object())
		})
		if gained || slices.ContainsFunc(was.Refs, func(r Ref) bool { return r.root.Kind != Changed && !is.Has(r.Atom) }) {
			in.disturb(&foreignWrite{pointers: only(pointer), call: p, order: order})
			return
		}
		for _, m := range is.fields {
			if old := in.universe.field(was, m.key); !old.equal(m.value) {
				search(in.universe.step(pointer, Address, m.key), old, m.value)
			}
		}
	}
	found.merge(in.caller.memory.heap, func(slot int, was, is Value) Value {
		if object := in.caller.memory.objects[slot]; object != in.caller.analyzer.clock && (!was.isEmpty() || object.Kind != Site) {
			search(object, in.caller.memory.at(found, object), is)
		}
		return was
	})
}

// disturb records a callback's write. If the callee had written there, and did not hand the object
// over, it has since gone on with a value that is no longer there.
func (in *instance) disturb(w *foreignWrite) {
	in.writesTo(w.pointers, func(own *foreignWrite) {
		if own.call == nil && !w.isKnownTo(own.object) {
			in.clash(w, own, "a callback that writes where its caller does")
		}
	})
	in.record(w)
}

// isKnownTo reports whether the callee allows for w when it reads through this pointer of its own.
func (w *foreignWrite) isKnownTo(pointer *Atom) bool {
	if w.call == nil {
		// What a pending call leaves in an object is a new name for what was there, and takes the old one's place.
		return w.object == pointer || w.object.root.call != pointer.root.call && (w.object.root.Kind == Changed || pointer.root.Kind == Changed)
	}
	return slices.ContainsFunc(w.call.given, func(given *Atom) bool { return given.object() == pointer.object() })
}

// confuse marks the field that a pointer points to, or else all the fields of its object.
func (in *instance) confuse(place *Atom) {
	confused := fieldSet{owner: shortName(place.Type())}
	if place.Kind == Address {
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
func (in *instance) isConfused(r Ref) bool {
	return len(in.confused) > 0 && slices.ContainsFunc(r.Hops(), func(hop Hop) bool {
		return hop.Action == StoredIn && (slices.Contains(in.confused, fieldSet{owner: packageOf(hop.Subject)}) ||
			slices.Contains(in.confused, fieldSet{name: hop.Subject[strings.LastIndexAny(hop.Subject, ". ")+1:]}))
	})
}

// loadAsOf loads through one of the callee's pointers, as the heap was after a pending call, or
// with none at the callee's entry.
func (in *instance) loadAsOf(made *outcome, pointer *Atom) Value {
	pointers := in.atom(pointer)
	defer func(h heap) { in.caller.memory.heap = h }(in.caller.memory.heap)
	if in.caller.memory.heap = in.before; made != nil {
		in.caller.memory.heap = made.heap
	}
	if in.later { // the caller may have made the object since
		pointers = pointers.edit(func(r *Ref) bool {
			_, made := in.caller.memory.written(in.caller.memory.heap, r.object())
			return made || r.root.Kind != Site
		})
	}
	in.writesTo(pointers, func(w *foreignWrite) {
		if w.isKnownTo(pointer.object()) || w.call != nil && made != nil && w.order <= made.order || w.call == nil && w.object.Kind == Site {
			return
		}
		for _, place := range in.places(w) {
			if slices.ContainsFunc(pointers.Refs, func(r Ref) bool { return contains(r.Atom, place) || contains(place, r.Atom) }) {
				in.blur(place, target(w.pointers) != nil)
			}
		}
	})
	return in.caller.memory.load(pointers)
}

func (in *instance) blur(place *Atom, certain bool) {
	if !certain || isElement(place) {
		in.caller.memory.storeMaybe(only(place), in.universe.anything)
		return
	}
	in.universe.drop(in.caller.memory.at(in.caller.memory.heap, place))
	in.caller.memory.put(place, in.universe.anything)
	in.caller.analyzer.noteLoss(in.caller.pos, "lost a field that a call reads by one name and writes by another")
}

// drop lets what v leads to escape at the function's end, since v is no longer followed.
func (u *universe) drop(v Value) {
	v.each(func(r Ref) { u.lost = append(u.lost, r.Atom) })
}
