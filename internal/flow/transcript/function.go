package transcript

import (
	"iter"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/escapes"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A Function is what the interpretation of one function has left.
type Function struct {
	// Events are its own and its callees', but for the calls in unresolved.
	Events []*summary.Event
	// Allocs are the labelled objects that can be made here, and that no callee has judged.
	Allocs []*domain.Atom
	// Results is what it returns when it does not fail.
	Results []domain.Value

	Summary    *summary.Function
	Unresolved []*summary.Event // in the order in which they are made
	Traits     []TraitsAt
	// Successors has the edges that may be taken, by block. The last block stands for what follows the return.
	Successors [][]int32
	// Unusual are the blocks that run only where a presumption of the library fails.
	Unusual []*ssa.BasicBlock

	Memory  memory.Memory // when the function and its callbacks have run
	Escaped *escapes.Set
	Shared  *memory.Reach               // the objects that callers can reach
	Lent    map[*domain.Atom]domain.Pos // those of them that only unresolved calls are given, with the first such call

	AllAllocs  []*domain.Atom                 // with or without a label
	CalleesOwn []*domain.Atom                 // those whose whole life a callee has seen
	Births     map[*domain.Atom]summary.Point // where each is made
	Sites      iter.Seq[*domain.Atom]         // those and the Unknowns, in no order
	Values     map[ssa.Value]domain.Value
	Callees    map[*ssa.CallCommon][]string // of dynamic calls; "" is one that is not known
}

// A TraitsAt is what the instruction at a point may do.
type TraitsAt struct {
	Point  summary.Point
	Traits model.Traits
}

// TraitsWhere returns what the instructions at the points that pass a test may do.
func (t *Function) TraitsWhere(test func(summary.Point) bool) model.Traits {
	var traits model.Traits
	for _, t := range t.Traits {
		if test(t.Point) {
			traits |= t.Traits
		}
	}
	return traits
}
