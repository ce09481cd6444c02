package wiring

// Detail is how much of a dependency Analyzer reads.
type Detail int

const (
	// Nothing marks a package that has no fact: a driver need not run Analyzer on it.
	Nothing Detail = iota
	// Imports marks a package that only forwards facts: Analyzer needs Pkg, and no files.
	Imports
	// Declarations needs files with comments, but neither function bodies nor TypesInfo.
	Declarations
	// Bodies needs whole files and a full TypesInfo.
	Bodies
)

// A Dependency is what a driver knows of a package before it parses it.
type Dependency struct {
	Path      string
	Imports   []string
	Standard  bool
	Versioned bool     // its module has a version: it is no main module
	Sources   [][]byte // its Go files
}

// Needs says how much of a package that is not itself linted must be loaded for its fact to be
// the same as with all of it. A linted package always needs Bodies.
func Needs(dep Dependency) Detail {
	switch {
	case dep.Standard:
		return Nothing
	case dep.Versioned:
		return Imports
	}
	return Bodies
}
