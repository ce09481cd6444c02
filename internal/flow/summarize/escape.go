package summarize

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// maxEscapes bounds the atoms that a summary names as escaped. Each caller adds its own names for what lies below them,
// so with no bound their number multiplies along a chain of calls.
const maxEscapes = 256

// propagateEscapes tells callers what unknown code can reach.
func (z *summarizer) propagateEscapes(s *summary.Function, shared *memory.Reach) {
	escaped := slices.DeleteFunc(slices.Clone(z.Escaped.Atoms), func(a *domain.Atom) bool {
		isHandedUp := a.Root.Kind == domain.Alloc && shared.Has[a.Root]
		return !isHandedUp && !a.IsInput() && !z.Program.IsProgramVariable(a)
	})
	if len(escaped) > maxEscapes {
		named := allocsOf(s)
		escaped = slices.DeleteFunc(escaped, func(a *domain.Atom) bool { return a.Root.Kind == domain.Alloc && !named[a.Root] })
	}
	depth := depthFor(escaped)
	if depth < domain.MaxDepth {
		z.Program.NoteBound(z.Func, "escapes in a summary")
	}
	isEarly := map[*domain.Atom]bool{}
	for _, a := range escaped {
		holder := ancestor(a, depth)
		early, isListed := isEarly[holder]
		if !isListed {
			s.Escapes = append(s.Escapes, holder)
		}
		isEarly[holder] = early || z.Escaped.IsExposedBeforeCallbacks(a)
	}
	for _, a := range s.Escapes {
		if !isEarly[a] {
			s.EscapesInCallbacks = append(s.EscapesInCallbacks, a)
		}
	}
}

// allocsOf returns those that a summary mentions. Callers can reach no others.
func allocsOf(s *summary.Function) map[*domain.Atom]bool {
	named := map[*domain.Atom]bool{}
	note := func(r domain.Ref) {
		for a := r.Atom; a != nil; a = a.Parent {
			named[a] = true
		}
	}
	stores := slices.Clone(s.Stores)
	values := slices.Clone(s.Results)
	for _, e := range slices.Concat(s.Events, s.Calls) {
		if values = append(values, e.Args...); e.Unresolved != nil {
			stores = append(stores, e.Unresolved.Stores...)
		}
	}
	for _, stored := range stores {
		values = append(values, domain.Only(stored.Object), stored.Content)
	}
	for _, v := range values {
		v.Each(note)
	}
	return named
}

// depthFor returns the greatest depth at which some atoms have few enough ancestors. All below an ancestor escapes with it.
func depthFor(atoms []*domain.Atom) uint8 {
	depth := uint8(domain.MaxDepth)
	for atoms = slices.Clone(atoms); len(atoms) > maxEscapes && depth > 0; {
		depth--
		seen := map[*domain.Atom]bool{}
		for i, a := range atoms {
			atoms[i] = ancestor(a, depth)
		}
		atoms = slices.DeleteFunc(atoms, func(a *domain.Atom) bool {
			isRepeated := seen[a]
			seen[a] = true
			return isRepeated
		})
	}
	return depth
}

func ancestor(a *domain.Atom, depth uint8) *domain.Atom {
	for a.Depth > depth && a.Parent != nil {
		a = a.Parent
	}
	return a
}
