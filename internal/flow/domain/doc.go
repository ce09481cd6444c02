// Package domain is the engine's abstract domain. A [Value] is a set of [Atom]s, with fields told apart, and a [Heap]
// maps objects to values. A [Universe] makes and joins them. It knows nothing of go/ssa.
//
// Atoms are access paths from a root, cut at a fixed depth, and the join is set union. The lattice is finite because
// the bounds below put the unknown atom in place of what passes them. Each atom that is dropped in that way is listed
// in [Universe.Lost], and the interpreter lets it escape.
package domain

// The bounds on atoms and values. Each part of the interpreter declares its own.
const (
	MaxDepth        = 26  // fields and pointers followed from a root
	MaxAtoms        = 128 // alternatives in one value
	maxUnknownAtoms = 3   // nameless unknown alternatives in one value
	MaxCallContext  = 3   // calls that are kept of those through which an object arrived
	maxHops         = 16  // steps in a trace
)
