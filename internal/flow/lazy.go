package flow

import "slices"

// A getter that makes its object on the first call, and hands it out again on the others, seems to
// make one on each. Such Sites are twins, and share one fate.

// A twinKey names the one object that twins stand for: the place where its making became
// conditional, and its number among that function's Sites.
type twinKey struct {
	pos    Pos
	serial int
}

// noteTwins marks the labelled objects that a function keeps for its callers after finding something absent.
func (f *frame) noteTwins() {
	var kept *reach
	for i, site := range f.sites {
		birth := int(f.births[site].block)
		if site.Label == "" || site.twin.pos != 0 || birth >= len(f.fn.Blocks) ||
			!slices.ContainsFunc(testsIn(f.fn.Blocks[birth]), func(t test) bool { return t.zero && t.subject.Type() != errorType }) {
			continue
		}
		if kept == nil {
			kept = &reach{}
			for _, object := range f.memory.writtenInputs() {
				f.memory.follow(kept, only(object))
			}
		}
		if kept.has[site] {
			site.twin = twinKey{site.arrival(), i}
		}
	}
}

// once makes a call that only the first of its kind makes.
func (f *frame) once(function Value) {
	known := len(f.sites)
	f.callMaybe(function, "", nil)
	for i, site := range f.sites[known:] {
		if site.twin.pos == 0 {
			site.twin = twinKey{site.Pos, i}
		}
	}
}

// twinsOf returns the Sites of a body that stand for the same object as this one, which is among them.
func (b *Body) twinsOf(site *Atom) []*Atom {
	if site.twin.pos == 0 {
		return []*Atom{site}
	}
	return slices.DeleteFunc(slices.Clone(b.made), func(other *Atom) bool { return other.twin != site.twin })
}
