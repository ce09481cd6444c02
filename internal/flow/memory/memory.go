package memory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// A Memory is the objects of one function, with their contents at one moment.
type Memory struct {
	variables Variables
	Universe  *domain.Universe
	slots     *domain.Numbering
	Objects   []*domain.Atom // by slot
	Heap      domain.Heap
	AtRoot    bool // the function is main, which starts from what the initialisers leave
	// keptIn has, for each Alloc that is made in a loop, the places that it has been put in.
	keptIn map[*domain.Atom][]*domain.Atom
}

// Variables knows what package variables hold before a function runs.
type Variables interface {
	// InitialValue returns the content of a variable, or of an object that is reached from one, if that is known.
	InitialValue(object *domain.Atom, atRoot bool) (domain.Value, bool)
}

// New returns a memory in which nothing is written.
func New(universe *domain.Universe, initial Variables, atRoot bool) Memory {
	return Memory{variables: initial, Universe: universe, slots: &domain.Numbering{Kind: domain.HeapSlots}, AtRoot: atRoot}
}

// Initial is what an object holds until the function writes to it.
func (m *Memory) Initial(object *domain.Atom) domain.Value {
	if object.Kind == domain.Alloc {
		return domain.Only(m.Universe.Step(object, domain.Zero, ""))
	}
	if object.Root.Kind == domain.Global {
		if content, ok := m.variables.InitialValue(object, m.AtRoot); ok {
			return content
		}
	}
	return domain.Only(m.Universe.Step(object, domain.Deref, ""))
}

func (m *Memory) Written(h domain.Heap, object *domain.Atom) (domain.Value, bool) {
	if slot, ok := m.slots.Find(object); ok {
		return h.Get(slot)
	}
	return domain.Value{}, false
}

func (m *Memory) SetContent(object *domain.Atom, content domain.Value) {
	slot := m.slots.Of(object)
	if slot == len(m.Objects) {
		m.Objects = append(m.Objects, object)
	}
	m.Heap = m.Heap.Set(slot, content)
}

// At returns what one pointer points to in h.
func (m *Memory) At(h domain.Heap, pointer *domain.Atom) domain.Value {
	if pointer.Kind == domain.FieldAddr {
		v := m.Universe.Field(m.At(h, pointer.Parent), pointer.Name)
		domain.NoteOwner(v, pointer.Name, pointer.Owner)
		return v
	}
	if content, ok := m.Written(h, pointer); ok {
		return content
	}
	if pointer.Kind == domain.Alloc { // a summary had no room for it, or it is yet to be made
		return m.Universe.Anything
	}
	return m.Initial(pointer)
}

func (m *Memory) loadFrom(h domain.Heap, pointers domain.Value) domain.Value {
	var all domain.Joiner
	for _, r := range pointers.Refs {
		if r.IsPointer() {
			content := m.At(h, r.Atom).ReplacedWith(r)
			if r.Copied {
				content = content.AsCopy()
			}
			m.Universe.Include(&all, content)
		}
	}
	return m.Universe.Joined(&all)
}

func (m *Memory) Load(pointers domain.Value) domain.Value { return m.loadFrom(m.Heap, pointers) }

func (m *Memory) Elements(container domain.Value) domain.Value {
	return m.Universe.Field(m.Load(container), model.Element)
}

// Put replaces what one pointer points to.
func (m *Memory) Put(pointer *domain.Atom, v domain.Value) {
	m.notePlace(pointer, v)
	for ; pointer.Kind == domain.FieldAddr; pointer = pointer.Parent {
		if domain.IsIgnored(pointer.Name) && !isOverwritten(v) {
			return
		}
		v = m.At(m.Heap, pointer.Parent).With(pointer.Name, v)
	}
	m.SetContent(pointer, v)
}

// Overwritten is all that is kept of what is stored in a field that the library ignores: that it is other memory.
func (m *Memory) Overwritten() domain.Value { return m.Universe.Anything.AsCopy() }

// isOverwritten reports whether v, or a field of it, may be that.
func isOverwritten(v domain.Value) bool {
	if len(v.Refs) > 0 && v.Refs[0].ID == domain.TopID && v.Refs[0].Copied {
		return true
	}
	return slices.ContainsFunc(v.Fields, func(m domain.Member) bool { return isOverwritten(m.Value) })
}

// Target returns the one place that pointers must point to, or nil.
func Target(pointers domain.Value) *domain.Atom {
	var found *domain.Atom
	for _, r := range pointers.Refs {
		if r.IsPointer() {
			if found != nil {
				return nil
			}
			found = r.Atom
		}
	}
	if found == nil || IsElement(found) || found.Root.ID == domain.TopID {
		return nil
	}
	return found
}

func IsElement(pointer *domain.Atom) bool {
	for ; pointer.Kind == domain.FieldAddr; pointer = pointer.Parent {
		if pointer.Name == model.Element {
			return true
		}
	}
	return false
}

// Store overwrites the place that pointers point to if there is just one, and else adds to each.
func (m *Memory) Store(pointers, v domain.Value) {
	if pointer := Target(pointers); pointer != nil && !v.IsEmpty() {
		m.Put(pointer, m.ownZero(pointer, noteRestored(pointer, v)))
		return
	}
	m.StoreMaybe(pointers, v)
	if len(pointers.Refs) > 1 && !v.IsEmpty() {
		// To callers, the pointers that an unresolved call has replaced are no alternatives.
		if pointer := Target(pointers.Edit(func(r *domain.Ref) bool { return r.ReplacedBy == 0 })); pointer != nil && pointer.IsAwaited() {
			m.Put(pointer, v)
		}
	}
}

func (m *Memory) StoreMaybe(pointers, v domain.Value) {
	if v.IsEmpty() {
		return
	}
	for _, r := range pointers.Refs {
		if !r.IsPointer() {
			continue
		}
		old, v := m.At(m.Heap, r.Atom), v.ReplacedWith(r)
		if IsElement(r.Atom) && old.IsZero() && len(old.Fields) == 0 {
			m.Put(r.Atom, v) // a new container has no elements, not zero ones
		} else if joined := m.Universe.Join(old, v); !joined.Equal(old) {
			m.Put(r.Atom, joined)
		}
	}
}

// noteRestored tells a value that is put back from one that was never touched.
func noteRestored(pointer *domain.Atom, v domain.Value) domain.Value {
	isOwn := func(r domain.Ref) bool { return IsInitialAt(r.Atom, pointer) }
	if !slices.ContainsFunc(v.Refs, isOwn) {
		return v
	}
	return v.Edit(func(r *domain.Ref) bool { r.Restored = isOwn(*r); return true })
}

// IsInitialAt reports whether a is what pointer pointed to at first, or when unknown code had run.
func IsInitialAt(a, pointer *domain.Atom) bool {
	for a.Kind == domain.Field && pointer.Kind == domain.FieldAddr && a.Name == pointer.Name {
		a, pointer = a.Parent, pointer.Parent
	}
	return (a.Kind == domain.Deref || a.Kind == domain.Havoc) && a.Parent == pointer
}

// ownZero makes a written zero the same as one that was left out, which names its object and field.
func (m *Memory) ownZero(pointer *domain.Atom, v domain.Value) domain.Value {
	if v.Only() != m.Universe.Zero || len(v.Fields) > 0 || pointer.Root.Kind != domain.Alloc {
		return v
	}
	v = m.Initial(pointer.Root)
	for _, key := range pointer.Keys() {
		v = m.Universe.Field(v, key)
	}
	return v
}

// JoinHeaps returns the heap that may be a or b, and whether that differs from a.
func (m *Memory) JoinHeaps(a, b domain.Heap) (domain.Heap, bool) {
	return a.Merge(b, func(slot int, v, w domain.Value) domain.Value {
		// An Alloc that one side lacks is not yet made there; any other object is still untouched.
		if object := m.Objects[slot]; object.Kind != domain.Alloc && (v.IsEmpty() || w.IsEmpty()) {
			return m.Universe.Join(m.Universe.Join(v, w), m.Initial(object))
		}
		return m.Universe.Join(v, w)
	})
}

// WithAllocsOf returns h with the Allocs that only other has.
func (m *Memory) WithAllocsOf(h, other domain.Heap) domain.Heap {
	h, _ = h.Merge(other, func(slot int, v, w domain.Value) domain.Value {
		if v.IsEmpty() && m.Objects[slot].Kind == domain.Alloc {
			return w
		}
		return v
	})
	return h
}
