// Package wiring joins the flow engine to the library tables. Its Analyzer owns all facts, and the
// rules read its result.
package wiring

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
)

// Analyzer follows values through one package. It reports nothing itself.
var Analyzer = &analysis.Analyzer{
	Name:       "wiring",
	Doc:        "follow values through a package, for kubevet's rules",
	Run:        run,
	FactTypes:  []analysis.Fact{new(Fact)},
	ResultType: reflect.TypeFor[*Result](),
}

// Fact is all that a package tells its importers. It is never changed once exported.
type Fact struct{ Data []byte }

// AFact marks Fact as an analysis fact.
func (*Fact) AFact() {}

// Result is what the rules read.
type Result struct {
	// Failures names the functions on which the engine or a rule panicked.
	Failures []string
	// Notes says where a tracked value was lost from sight or a bound was reached.
	Notes []string
}

func run(*analysis.Pass) (any, error) { return &Result{}, nil }
