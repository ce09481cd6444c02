package escapes

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// An Set holds the atoms that unknown code can reach, in the order they got out.
type Set struct {
	At    map[*domain.Atom]domain.Pos
	Atoms []*domain.Atom
	// Routes holds how each labelled Alloc got out. One that lies behind an unexported field of an
	// object that escapes can still be used only by this package's code.
	Routes map[*domain.Atom][]Route
	// Exposures has the statements at which each atom is handed over, also to unresolved calls.
	Exposures map[*domain.Atom][]Exposure
}

// Add records that a gets out at pos, by a route that is open to anyone.
func (e *Set) Add(a *domain.Atom, pos domain.Pos) { e.AddBy(a, pos, nil) }

// AddBy is add for any route.
func (e *Set) AddBy(a *domain.Atom, pos domain.Pos, r Route) {
	if a.Kind == domain.Alloc && a.Label != "" && !slices.ContainsFunc(e.Routes[a], r.Equal) {
		if e.Routes == nil {
			e.Routes = map[*domain.Atom][]Route{}
		}
		e.Routes[a] = append(e.Routes[a], r)
	}
	if _, ok := e.At[a]; ok {
		return
	}
	if e.At == nil {
		e.At = map[*domain.Atom]domain.Pos{}
	}
	e.At[a] = pos
	e.Atoms = append(e.Atoms, a)
}

// An Exposure is a statement at which code that is not in sight is given an atom.
type Exposure struct {
	Point  summary.Point
	Timing summary.Timing
	// InCallback says that it happens in a callback or a goroutine, here or in a callee.
	InCallback bool
}

// Expose records an Exposure.
func (e *Set) Expose(a *domain.Atom, at Exposure) {
	if e.Exposures == nil {
		e.Exposures = map[*domain.Atom][]Exposure{}
	}
	if known := e.Exposures[a]; len(known) == 0 || known[len(known)-1] != at {
		e.Exposures[a] = append(known, at)
	}
}

// IsExposedBeforeCallbacks reports whether an Exposure of a lies outside all callbacks and goroutines.
func (e *Set) IsExposedBeforeCallbacks(a *domain.Atom) bool {
	return slices.ContainsFunc(e.Exposures[a], func(at Exposure) bool { return !at.InCallback })
}
