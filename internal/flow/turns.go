package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// One Site stands for the objects of all the turns of a loop, and holds what the newest one holds.
// So a variable or field that keeps an older one counts as unknown once the next is made. A list
// keeps the Site: when the loop ends, that holds what any of them may.

func (f *frame) noteLoopSite(site *Atom) {
	if int(f.point.block) < len(f.loops) && f.loops[f.point.block] != nil {
		if f.memory.keptIn == nil {
			f.memory.keptIn = map[*Atom][]*Atom{}
		}
		f.memory.keptIn[site] = nil
	}
}

func (m *memory) notePlace(pointer *Atom, v Value) {
	if m.keptIn == nil || isElement(pointer) {
		return
	}
	for _, r := range v.Refs {
		if places, inLoop := m.keptIn[r.Atom]; inLoop && !slices.Contains(places, pointer) {
			m.keptIn[r.Atom] = append(places, pointer)
		}
	}
}

// renew is called as a Site is made again.
func (f *frame) renew(site *Atom) {
	for _, place := range f.memory.keptIn[site] {
		// What the loop itself makes is about to be filled afresh.
		if _, alsoRenewed := f.memory.keptIn[place.object()]; !alsoRenewed && f.memory.at(f.memory.heap, place).Has(site) {
			f.memory.put(place, f.without(f.memory.at(f.memory.heap, place), site))
		}
	}
}

func (f *frame) without(v Value, older *Atom) Value {
	f.universe.lost = append(f.universe.lost, older)
	return f.universe.join(v.edit(func(r *Ref) bool { return r.Atom != older }), f.universe.anything)
}

// withoutEarlierTurns returns v, the value of a phi, less the Sites that have been made again since.
func (f *frame) withoutEarlierTurns(phi *ssa.Phi, v Value) Value {
	head := phi.Block()
	if f.loops[head.Index] != head {
		return v
	}
	for _, r := range v.Refs {
		if _, inLoop := f.memory.keptIn[r.Atom]; inLoop {
			birth := f.births[r.Atom]
			made := f.fn.Blocks[birth.block]
			if head.Dominates(made) && made.Dominates(f.fn.Blocks[f.point.block]) && (birth.block != f.point.block || birth.instruction < f.point.instruction) {
				v = f.without(v, r.Atom)
			}
		}
	}
	return v
}
