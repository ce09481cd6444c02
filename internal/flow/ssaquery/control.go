package ssaquery

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
)

// The bounds on the searches for the branches above a block.
const (
	MaxTests      = 12  // nearest tests that are looked at
	maxTestBlocks = 128 // blocks searched for the branches that lead to one
)

// ControlDependences returns the conditions of the branches that lead to b one way, and past it the other.
func ControlDependences(b *ssa.BasicBlock) []ssa.Value {
	leading := []*ssa.BasicBlock{b}
	leads := map[*ssa.BasicBlock]bool{b: true}
	for i := 0; i < len(leading) && i < maxTestBlocks; i++ {
		for _, from := range leading[i].Preds {
			if !leads[from] && !leading[i].Dominates(from) {
				leads[from], leading = true, append(leading, from)
			}
		}
	}
	var conditions []ssa.Value
	for _, from := range leading[1:min(len(leading), maxTestBlocks)] {
		branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
		if ok && slices.ContainsFunc(from.Succs, func(to *ssa.BasicBlock) bool { return !leads[to] || to.Dominates(from) }) {
			conditions = append(conditions, branch.Cond)
		}
	}
	return conditions
}

// A Test is a branch that was taken because its subject was zero, or was not.
type Test struct {
	Subject ssa.Value
	Zero    bool
}

// TestsIn returns the nearest tests that hold in a block. Unlike conditions, they may be of any value.
func TestsIn(b *ssa.BasicBlock) []Test {
	var tests []Test
	for n := 0; b != nil && n < MaxTests; n, b = n+1, b.Idom() {
		if len(b.Preds) == 1 {
			tests = AppendTest(tests, b.Preds[0], b)
		}
	}
	return tests
}

// AppendTest adds the test that holds on an edge, if there is one.
func AppendTest(tests []Test, from, to *ssa.BasicBlock) []Test {
	if subject, zero := code.EdgeTest(from, to); subject != nil {
		return append(tests, Test{subject, zero})
	}
	return tests
}
