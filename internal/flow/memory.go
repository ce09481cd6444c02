package flow

import "slices"

// A memory is the objects of one function, with their contents at one moment.
type memory struct {
	analyzer *analyzer
	universe *universe
	slots    *numbering
	objects  []*Atom // by slot
	heap     heap
	atRoot   bool
	// keptIn has, for each Site that is made in a loop, the places that it has been put in.
	keptIn map[*Atom][]*Atom
}

// initial is what an object holds until the function writes to it.
func (m *memory) initial(object *Atom) Value {
	if object.Kind == Site {
		return only(m.universe.step(object, Zero, ""))
	}
	if object.root.Kind == Global {
		if m.atRoot && m.analyzer.startsEmpty(object) {
			return m.universe.nothing
		}
		if content, ok := m.analyzer.initialised(object); ok {
			return content
		}
	}
	return only(m.universe.step(object, Content, ""))
}

func (m *memory) written(h heap, object *Atom) (Value, bool) {
	if slot, ok := m.slots.find(object); ok {
		return h.get(slot)
	}
	return Value{}, false
}

func (m *memory) setContent(object *Atom, content Value) {
	slot := m.slots.of(object)
	if slot == len(m.objects) {
		m.objects = append(m.objects, object)
	}
	m.heap = m.heap.set(slot, content)
}

// at returns what one pointer points to in h.
func (m *memory) at(h heap, pointer *Atom) Value {
	if pointer.Kind == Address {
		v := m.universe.field(m.at(h, pointer.Parent), pointer.Name)
		noteOwner(v, pointer.Name, pointer.Owner)
		return v
	}
	if content, ok := m.written(h, pointer); ok {
		return content
	}
	if pointer.Kind == Site { // a summary had no room for it, or it is yet to be made
		return m.universe.anything
	}
	return m.initial(pointer)
}

func (m *memory) loadFrom(h heap, pointers Value) Value {
	var v Value
	for _, r := range pointers.Refs {
		if r.isPointer() {
			v = m.universe.join(v, m.at(h, r.Atom).replacedWith(r))
		}
	}
	return v
}

func (m *memory) load(pointers Value) Value { return m.loadFrom(m.heap, pointers) }

func (m *memory) elements(container Value) Value { return m.universe.field(m.load(container), Element) }

// put replaces what one pointer points to.
func (m *memory) put(pointer *Atom, v Value) {
	m.notePlace(pointer, v)
	for ; pointer.Kind == Address; pointer = pointer.Parent {
		if isIgnored(pointer.Name) {
			return
		}
		v = m.at(m.heap, pointer.Parent).with(pointer.Name, v)
	}
	m.setContent(pointer, v)
}

// target returns the one place that pointers must point to, or nil.
func target(pointers Value) *Atom {
	var found *Atom
	for _, r := range pointers.Refs {
		if r.isPointer() {
			if found != nil {
				return nil
			}
			found = r.Atom
		}
	}
	if found == nil || isElement(found) || found.root.id == unknownID {
		return nil
	}
	return found
}

func isElement(pointer *Atom) bool {
	for ; pointer.Kind == Address; pointer = pointer.Parent {
		if pointer.Name == Element {
			return true
		}
	}
	return false
}

// store overwrites the place that pointers point to if there is just one, and else adds to each.
func (m *memory) store(pointers, v Value) {
	if pointer := target(pointers); pointer != nil && !v.isEmpty() {
		m.put(pointer, m.ownZero(pointer, noteRestored(pointer, v)))
		return
	}
	m.storeMaybe(pointers, v)
	if len(pointers.Refs) > 1 && !v.isEmpty() {
		// To callers, the pointers that a pending call has replaced are no alternatives.
		if pointer := target(pointers.edit(func(r *Ref) bool { return r.replacedBy == 0 })); pointer != nil && pointer.IsAwaited() {
			m.put(pointer, v)
		}
	}
}

func (m *memory) storeMaybe(pointers, v Value) {
	if v.isEmpty() {
		return
	}
	for _, r := range pointers.Refs {
		if !r.isPointer() {
			continue
		}
		old, v := m.at(m.heap, r.Atom), v.replacedWith(r)
		if isElement(r.Atom) && old.IsZero() && len(old.fields) == 0 {
			m.put(r.Atom, v) // a new container has no elements, not zero ones
		} else if joined := m.universe.join(old, v); !joined.equal(old) {
			m.put(r.Atom, joined)
		}
	}
}

// noteRestored tells a value that is put back from one that was never touched.
func noteRestored(pointer *Atom, v Value) Value {
	isOwn := func(r Ref) bool { return isInitialAt(r.Atom, pointer) }
	if !slices.ContainsFunc(v.Refs, isOwn) {
		return v
	}
	return v.edit(func(r *Ref) bool { r.restored = isOwn(*r); return true })
}

// isInitialAt reports whether a is what pointer pointed to at first, or when unknown code had run.
func isInitialAt(a, pointer *Atom) bool {
	for a.Kind == Field && pointer.Kind == Address && a.Name == pointer.Name {
		a, pointer = a.Parent, pointer.Parent
	}
	return (a.Kind == Content || a.Kind == Changed) && a.Parent == pointer
}

// ownZero makes a written zero the same as one that was left out, which names its object and field.
func (m *memory) ownZero(pointer *Atom, v Value) Value {
	if v.Only() != m.universe.zero || len(v.fields) > 0 || pointer.root.Kind != Site {
		return v
	}
	v = m.initial(pointer.root)
	for _, key := range pointer.keys() {
		v = m.universe.field(v, key)
	}
	return v
}

// joinHeaps returns the heap that may be a or b, and whether that differs from a.
func (m *memory) joinHeaps(a, b heap) (heap, bool) {
	return a.merge(b, func(slot int, v, w Value) Value {
		// A Site that one side lacks is not yet made there; any other object is still untouched.
		if object := m.objects[slot]; object.Kind != Site && (v.isEmpty() || w.isEmpty()) {
			return m.universe.join(m.universe.join(v, w), m.initial(object))
		}
		return m.universe.join(v, w)
	})
}

// withSitesOf returns h with the Sites that only other has.
func (m *memory) withSitesOf(h, other heap) heap {
	h, _ = h.merge(other, func(slot int, v, w Value) Value {
		if v.isEmpty() && m.objects[slot].Kind == Site {
			return w
		}
		return v
	})
	return h
}

// A reach is the set of objects found so far by following pointers, in the order they were found.
type reach struct {
	has     map[*Atom]bool
	objects []*Atom
}

// follow adds to r the objects that v leads to.
func (m *memory) follow(r *reach, v Value) {
	if r.has == nil {
		r.has = map[*Atom]bool{}
	}
	add := func(ref Ref) {
		if object := ref.object(); object.isPointer() && !r.has[object] {
			r.has[object] = true
			r.objects = append(r.objects, object)
		}
	}
	next := len(r.objects)
	for v.each(add); next < len(r.objects); next++ {
		if content, ok := m.written(m.heap, r.objects[next]); ok {
			content.each(add)
		}
	}
}

// writtenObjects returns the objects in the heap whose roots are of these kinds.
func (m *memory) writtenObjects(kinds ...AtomKind) []*Atom {
	var objects []*Atom
	for slot, object := range m.objects {
		if _, ok := m.heap.get(slot); ok && slices.Contains(kinds, object.root.Kind) {
			objects = append(objects, object)
		}
	}
	return objects
}

// writtenInputs returns the objects in the heap that belong to callers.
func (m *memory) writtenInputs() []*Atom {
	return slices.DeleteFunc(m.writtenObjects(Param, Global, Opaque, Changed), (*Atom).isOutOfSight)
}
