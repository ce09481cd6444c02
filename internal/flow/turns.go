package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
)

// One Alloc stands for the objects of all the turns of a loop, and holds what the newest one holds.
// So a variable or field that keeps an older one counts as unknown once the next is made. A list
// keeps the Alloc: when the loop ends, that holds what any of them may.

func (f *frame) noteLoopSite(site *domain.Atom) {
	if int(f.point.Block) < len(f.loops) && f.loops[f.point.Block] != nil {
		if f.memory.keptIn == nil {
			f.memory.keptIn = map[*domain.Atom][]*domain.Atom{}
		}
		f.memory.keptIn[site] = nil
	}
}

func (m *memory) notePlace(pointer *domain.Atom, v domain.Value) {
	if m.keptIn == nil || isElement(pointer) {
		return
	}
	for _, r := range v.Refs {
		if places, inLoop := m.keptIn[r.Atom]; inLoop && !slices.Contains(places, pointer) {
			m.keptIn[r.Atom] = append(places, pointer)
		}
	}
}

// renew is called as an Alloc is made again.
func (f *frame) renew(site *domain.Atom) {
	for _, place := range f.memory.keptIn[site] {
		// What the loop itself makes is about to be filled afresh.
		if _, alsoRenewed := f.memory.keptIn[place.Object()]; !alsoRenewed && f.memory.at(f.memory.heap, place).Has(site) {
			f.memory.put(place, f.without(f.memory.at(f.memory.heap, place), site))
		}
	}
}

func (f *frame) without(v domain.Value, older *domain.Atom) domain.Value {
	f.universe.Lost = append(f.universe.Lost, older)
	return f.universe.Join(v.Edit(func(r *domain.Ref) bool { return r.Atom != older }), f.universe.Anything)
}

// withoutEarlierTurns returns v, the value of a phi, less the Allocs that have been made again since.
func (f *frame) withoutEarlierTurns(phi *ssa.Phi, v domain.Value) domain.Value {
	head := phi.Block()
	if f.loops[head.Index] != head {
		return v
	}
	for _, r := range v.Refs {
		if _, inLoop := f.memory.keptIn[r.Atom]; inLoop {
			birth := f.births[r.Atom]
			made := f.fn.Blocks[birth.Block]
			if head.Dominates(made) && made.Dominates(f.fn.Blocks[f.point.Block]) && (birth.Block != f.point.Block || birth.Instruction < f.point.Instruction) {
				v = f.without(v, r.Atom)
			}
		}
	}
	return v
}
