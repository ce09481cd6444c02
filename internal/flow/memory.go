package flow

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// A memory is the objects of one function, with their contents at one moment.
type memory struct {
	analyzer *analyzer
	universe *domain.Universe
	slots    *domain.Numbering
	objects  []*domain.Atom // by slot
	heap     domain.Heap
	atRoot   bool
	// keptIn has, for each Alloc that is made in a loop, the places that it has been put in.
	keptIn map[*domain.Atom][]*domain.Atom
}

// initial is what an object holds until the function writes to it.
func (m *memory) initial(object *domain.Atom) domain.Value {
	if object.Kind == domain.Alloc {
		return domain.Only(m.universe.Step(object, domain.Zero, ""))
	}
	if object.Root.Kind == domain.Global {
		if m.atRoot && m.analyzer.startsEmpty(object) {
			return m.universe.Nothing
		}
		if content, ok := m.analyzer.initialised(object); ok {
			return content
		}
	}
	return domain.Only(m.universe.Step(object, domain.Deref, ""))
}

func (m *memory) written(h domain.Heap, object *domain.Atom) (domain.Value, bool) {
	if slot, ok := m.slots.Find(object); ok {
		return h.Get(slot)
	}
	return domain.Value{}, false
}

func (m *memory) setContent(object *domain.Atom, content domain.Value) {
	slot := m.slots.Of(object)
	if slot == len(m.objects) {
		m.objects = append(m.objects, object)
	}
	m.heap = m.heap.Set(slot, content)
}

// at returns what one pointer points to in h.
func (m *memory) at(h domain.Heap, pointer *domain.Atom) domain.Value {
	if pointer.Kind == domain.FieldAddr {
		v := m.universe.Field(m.at(h, pointer.Parent), pointer.Name)
		domain.NoteOwner(v, pointer.Name, pointer.Owner)
		return v
	}
	if content, ok := m.written(h, pointer); ok {
		return content
	}
	if pointer.Kind == domain.Alloc { // a summary had no room for it, or it is yet to be made
		return m.universe.Anything
	}
	return m.initial(pointer)
}

func (m *memory) loadFrom(h domain.Heap, pointers domain.Value) domain.Value {
	var v domain.Value
	for _, r := range pointers.Refs {
		if r.IsPointer() {
			content := m.at(h, r.Atom).ReplacedWith(r)
			if r.Copied {
				content = content.AsCopy()
			}
			v = m.universe.Join(v, content)
		}
	}
	return v
}

func (m *memory) load(pointers domain.Value) domain.Value { return m.loadFrom(m.heap, pointers) }

func (m *memory) elements(container domain.Value) domain.Value {
	return m.universe.Field(m.load(container), model.Element)
}

// put replaces what one pointer points to.
func (m *memory) put(pointer *domain.Atom, v domain.Value) {
	m.notePlace(pointer, v)
	for ; pointer.Kind == domain.FieldAddr; pointer = pointer.Parent {
		if domain.IsIgnored(pointer.Name) && !isOverwritten(v) {
			return
		}
		v = m.at(m.heap, pointer.Parent).With(pointer.Name, v)
	}
	m.setContent(pointer, v)
}

// overwritten is all that is kept of what is stored in a field that the library ignores: that it is other memory.
func (m *memory) overwritten() domain.Value { return m.universe.Anything.AsCopy() }

// isOverwritten reports whether v, or a field of it, may be that.
func isOverwritten(v domain.Value) bool {
	if len(v.Refs) > 0 && v.Refs[0].ID == domain.TopID && v.Refs[0].Copied {
		return true
	}
	return slices.ContainsFunc(v.Fields, func(m domain.Member) bool { return isOverwritten(m.Value) })
}

// target returns the one place that pointers must point to, or nil.
func target(pointers domain.Value) *domain.Atom {
	var found *domain.Atom
	for _, r := range pointers.Refs {
		if r.IsPointer() {
			if found != nil {
				return nil
			}
			found = r.Atom
		}
	}
	if found == nil || isElement(found) || found.Root.ID == domain.TopID {
		return nil
	}
	return found
}

func isElement(pointer *domain.Atom) bool {
	for ; pointer.Kind == domain.FieldAddr; pointer = pointer.Parent {
		if pointer.Name == model.Element {
			return true
		}
	}
	return false
}

// store overwrites the place that pointers point to if there is just one, and else adds to each.
func (m *memory) store(pointers, v domain.Value) {
	if pointer := target(pointers); pointer != nil && !v.IsEmpty() {
		m.put(pointer, m.ownZero(pointer, noteRestored(pointer, v)))
		return
	}
	m.storeMaybe(pointers, v)
	if len(pointers.Refs) > 1 && !v.IsEmpty() {
		// To callers, the pointers that an unresolved call has replaced are no alternatives.
		if pointer := target(pointers.Edit(func(r *domain.Ref) bool { return r.ReplacedBy == 0 })); pointer != nil && pointer.IsAwaited() {
			m.put(pointer, v)
		}
	}
}

func (m *memory) storeMaybe(pointers, v domain.Value) {
	if v.IsEmpty() {
		return
	}
	for _, r := range pointers.Refs {
		if !r.IsPointer() {
			continue
		}
		old, v := m.at(m.heap, r.Atom), v.ReplacedWith(r)
		if isElement(r.Atom) && old.IsZero() && len(old.Fields) == 0 {
			m.put(r.Atom, v) // a new container has no elements, not zero ones
		} else if joined := m.universe.Join(old, v); !joined.Equal(old) {
			m.put(r.Atom, joined)
		}
	}
}

// noteRestored tells a value that is put back from one that was never touched.
func noteRestored(pointer *domain.Atom, v domain.Value) domain.Value {
	isOwn := func(r domain.Ref) bool { return isInitialAt(r.Atom, pointer) }
	if !slices.ContainsFunc(v.Refs, isOwn) {
		return v
	}
	return v.Edit(func(r *domain.Ref) bool { r.Restored = isOwn(*r); return true })
}

// isInitialAt reports whether a is what pointer pointed to at first, or when unknown code had run.
func isInitialAt(a, pointer *domain.Atom) bool {
	for a.Kind == domain.Field && pointer.Kind == domain.FieldAddr && a.Name == pointer.Name {
		a, pointer = a.Parent, pointer.Parent
	}
	return (a.Kind == domain.Deref || a.Kind == domain.Havoc) && a.Parent == pointer
}

// ownZero makes a written zero the same as one that was left out, which names its object and field.
func (m *memory) ownZero(pointer *domain.Atom, v domain.Value) domain.Value {
	if v.Only() != m.universe.Zero || len(v.Fields) > 0 || pointer.Root.Kind != domain.Alloc {
		return v
	}
	v = m.initial(pointer.Root)
	for _, key := range pointer.Keys() {
		v = m.universe.Field(v, key)
	}
	return v
}

// joinHeaps returns the heap that may be a or b, and whether that differs from a.
func (m *memory) joinHeaps(a, b domain.Heap) (domain.Heap, bool) {
	return a.Merge(b, func(slot int, v, w domain.Value) domain.Value {
		// An Alloc that one side lacks is not yet made there; any other object is still untouched.
		if object := m.objects[slot]; object.Kind != domain.Alloc && (v.IsEmpty() || w.IsEmpty()) {
			return m.universe.Join(m.universe.Join(v, w), m.initial(object))
		}
		return m.universe.Join(v, w)
	})
}

// withAllocsOf returns h with the Allocs that only other has.
func (m *memory) withAllocsOf(h, other domain.Heap) domain.Heap {
	h, _ = h.Merge(other, func(slot int, v, w domain.Value) domain.Value {
		if v.IsEmpty() && m.objects[slot].Kind == domain.Alloc {
			return w
		}
		return v
	})
	return h
}

// A reach is the set of objects found so far by following pointers, in the order they were found.
type reach struct {
	has     map[*domain.Atom]bool
	objects []*domain.Atom
}

// follow adds to r the objects that v leads to.
func (m *memory) follow(r *reach, v domain.Value) {
	if r.has == nil {
		r.has = map[*domain.Atom]bool{}
	}
	add := func(ref domain.Ref) {
		if object := ref.Object(); object.IsPointer() && !r.has[object] {
			r.has[object] = true
			r.objects = append(r.objects, object)
		}
	}
	next := len(r.objects)
	for v.Each(add); next < len(r.objects); next++ {
		if content, ok := m.written(m.heap, r.objects[next]); ok {
			content.Each(add)
		}
	}
}

// writtenObjects returns the objects in the heap whose roots are of these kinds.
func (m *memory) writtenObjects(kinds ...domain.AtomKind) []*domain.Atom {
	var objects []*domain.Atom
	for slot, object := range m.objects {
		if _, ok := m.heap.Get(slot); ok && slices.Contains(kinds, object.Root.Kind) {
			objects = append(objects, object)
		}
	}
	return objects
}

// writtenInputs returns the objects in the heap that belong to callers.
func (m *memory) writtenInputs() []*domain.Atom {
	return slices.DeleteFunc(m.writtenObjects(domain.Param, domain.Global, domain.Unknown, domain.Havoc), (*domain.Atom).IsOutOfSight)
}
