package interp

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// branch takes the edges that the condition allows. Where it has shown that a variable or field is
// set, or is not a watched constant, the heap says so, for later loads of the same place.
func (it *interpreter) branch(instruction *ssa.If) {
	b := instruction.Block()
	for i, next := range b.Succs {
		out := frame.Edge{Heap: it.Memory.Heap, Taken: true}
		if subject, zero := code.EdgeTest(b, next); subject != nil && it.Program.Types.Follows(subject.Type()) {
			v := it.Value(subject)
			out.Taken = !summary.Guard{Value: v, Zero: zero}.Fails()
			if !zero && out.Taken {
				out.Heap = it.assume(subject, domain.Value.KnownSet)
			}
		} else if subject := it.Program.NotEqualOn(b, next); subject != nil {
			v := it.Value(subject)
			out = frame.Edge{Heap: it.assume(subject, it.Program.NotEqual), Taken: v.IsEmpty() || !it.Program.NotEqual(v).IsEmpty()}
		}
		it.Blocks[b.Index].Exits[i] = out
	}
}

// assume returns the heap in which the place that subject was loaded from is narrowed, if it still holds that.
func (it *interpreter) assume(subject ssa.Value, narrow func(domain.Value) domain.Value) domain.Heap {
	before := it.Memory.Heap
	load, ok := subject.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return before
	}
	defer func() { it.Memory.Heap = before }()
	pointers := it.Value(load.X)
	if !it.Memory.Load(pointers).Equal(it.Value(subject)) {
		return before
	}
	for _, r := range pointers.Refs {
		if r.IsPointer() && !memory.IsElement(r.Atom) && !r.IsOutOfSight() {
			it.Memory.Put(r.Atom, narrow(it.Memory.At(it.Memory.Heap, r.Atom)))
		}
	}
	return it.Memory.Heap
}

func (it *interpreter) phi(phi *ssa.Phi) domain.Value {
	v := it.Values[phi]
	for i := range phi.Edges {
		if it.incoming(phi.Block(), i).Taken {
			v = it.Universe.Join(v, it.Paths.Along(phi, i))
		}
	}
	return v
}

// heapOn returns the heap that comes to a block from its i'th predecessor.
func (it *interpreter) heapOn(b *ssa.BasicBlock, i int) domain.Heap {
	h := it.incoming(b, i).Heap
	if !it.Paths.PresumesAgainstEdge(b.Preds[i], b) {
		return h
	}
	for j, from := range b.Preds {
		if usual := it.incoming(b, j); usual.Taken && !it.Paths.PresumesAgainstEdge(from, b) {
			return it.unwitnessedBeside(h, usual.Heap)
		}
	}
	return h
}

// unwitnessedBeside takes the watched constants from the objects in which a heap differs from the usual one.
func (it *interpreter) unwitnessedBeside(h, usual domain.Heap) domain.Heap {
	h, _ = h.Merge(usual, func(_ int, v, _ domain.Value) domain.Value { return it.Program.Unwitnessed(v) })
	return h
}

// unwitnessReturns takes the watched constants from what is returned only where a presumption fails.
func (it *interpreter) unwitnessReturns() {
	var usual, unusual []*frame.Block
	for _, b := range it.Func.Blocks {
		switch state := &it.Blocks[b.Index]; {
		case len(b.Succs) > 0 || !state.Exits[0].Taken:
		case it.Paths.PresumesAgainst(b):
			unusual = append(unusual, state)
		case !state.Fails:
			usual = append(usual, state)
		}
	}
	if len(usual) == 0 {
		return
	}
	for _, state := range unusual {
		state.Exits[0].Heap = it.unwitnessedBeside(state.Exits[0].Heap, usual[0].Exits[0].Heap)
		for i, result := range state.Results {
			state.Results[i] = it.Program.Unwitnessed(result)
		}
	}
}
