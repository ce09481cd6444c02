package flow

import (
	"slices"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
)

// A getter that makes its object on the first call, and hands it out again on the others, seems to
// make one on each. Such Allocs are twins, and share one uses.

// noteTwins marks the labelled objects that a function keeps for its callers after finding something absent.
func (f *frame) noteTwins() {
	var kept *reach
	for i, site := range f.allocs {
		birth := int(f.births[site].Block)
		if site.Label == "" || site.Twin.Pos != 0 || birth >= len(f.fn.Blocks) ||
			!slices.ContainsFunc(testsIn(f.fn.Blocks[birth]), func(t test) bool { return t.zero && t.subject.Type() != code.ErrorType }) {
			continue
		}
		if kept == nil {
			kept = &reach{}
			for _, object := range f.memory.writtenInputs() {
				f.memory.follow(kept, domain.Only(object))
			}
		}
		if kept.has[site] {
			site.Twin = domain.TwinKey{Pos: site.Arrival(), Serial: i}
		}
	}
}

// once makes a call that only the first of its kind makes.
func (f *frame) once(function domain.Value) {
	known := len(f.allocs)
	f.callMaybe(function, "", nil)
	for i, site := range f.allocs[known:] {
		if site.Twin.Pos == 0 {
			site.Twin = domain.TwinKey{Pos: site.Pos, Serial: i}
		}
	}
}

// twinsOf returns the Allocs of a body that stand for the same object as this one, which is among them.
func (b *FuncInfo) twinsOf(site *domain.Atom) []*domain.Atom {
	if site.Twin.Pos == 0 {
		return []*domain.Atom{site}
	}
	return slices.DeleteFunc(slices.Clone(b.made), func(other *domain.Atom) bool { return other.Twin != site.Twin })
}
