package memory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
)

// One Alloc stands for the objects of all the turns of a loop, and holds what the newest one holds.
// So a variable or field that keeps an older one counts as unknown once the next is made. A list
// keeps the Alloc: when the loop ends, that holds what any of them may.

// NoteMadeInLoop starts to record the places in which an Alloc is put.
func (m *Memory) NoteMadeInLoop(site *domain.Atom) {
	if m.keptIn == nil {
		m.keptIn = map[*domain.Atom][]*domain.Atom{}
	}
	m.keptIn[site] = nil
}

// IsMadeInLoop reports whether that was called for it.
func (m *Memory) IsMadeInLoop(site *domain.Atom) bool {
	_, inLoop := m.keptIn[site]
	return inLoop
}

func (m *Memory) notePlace(pointer *domain.Atom, v domain.Value) {
	if m.keptIn == nil || IsElement(pointer) {
		return
	}
	for _, r := range v.Refs {
		if places, inLoop := m.keptIn[r.Atom]; inLoop && !slices.Contains(places, pointer) {
			m.keptIn[r.Atom] = append(places, pointer)
		}
	}
}

// Renew is called as an Alloc is made again.
func (m *Memory) Renew(site *domain.Atom) {
	for _, place := range m.keptIn[site] {
		// What the loop itself makes is about to be filled afresh.
		if _, alsoRenewed := m.keptIn[place.Object()]; !alsoRenewed && m.At(m.Heap, place).Has(site) {
			m.Put(place, m.Without(m.At(m.Heap, place), site))
		}
	}
}

// Without returns v with an unknown value in place of an Alloc of an earlier turn.
func (m *Memory) Without(v domain.Value, older *domain.Atom) domain.Value {
	m.Universe.Lost = append(m.Universe.Lost, older)
	return m.Universe.Join(v.Edit(func(r *domain.Ref) bool { return r.Atom != older }), m.Universe.Anything)
}
