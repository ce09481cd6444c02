package memory

import (
	"strconv"

	"github.com/kubevet/kubevet/internal/flow/domain"
)

// IsInitialOf reports whether a is what object held at first, or what unknown code left there, or a field of that.
func IsInitialOf(a, object *domain.Atom) bool {
	a = a.Whole()
	return (a.Kind == domain.Deref || a.Kind == domain.Havoc) && a.Parent == object
}

// ChangedAt returns what unknown code may leave at a pointer.
func (m *Memory) ChangedAt(pointer *domain.Atom, by domain.CallNumber) domain.Value {
	if pointer.Kind == domain.FieldAddr {
		v := m.Universe.Field(m.ChangedAt(pointer.Parent, by), pointer.Name)
		domain.NoteOwner(v, pointer.Name, pointer.Owner)
		return v
	}
	return domain.Only(m.Universe.Step(pointer, domain.Havoc, changeName(by)))
}

// ChangedIn is ChangedAt for each of some pointers.
func (m *Memory) ChangedIn(pointers domain.Value) domain.Value {
	var v domain.Value
	for _, r := range pointers.Refs {
		if r.IsPointer() {
			v = m.Universe.Join(v, m.ChangedAt(r.Atom, 0))
		}
	}
	if v.IsEmpty() {
		return m.Universe.Anything
	}
	return v
}

// changeName is the Name of the Havoc atoms that an unresolved call leaves.
func changeName(number domain.CallNumber) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(int(number))
}
