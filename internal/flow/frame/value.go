package frame

import (
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
)

// Value returns what an SSA value may be at the cursor.
func (f *Frame) Value(v ssa.Value) domain.Value {
	value := f.Unrefined(v)
	if phi, ok := v.(*ssa.Phi); ok && f.CurrentBlock() != nil {
		value = f.withoutEarlierTurns(phi, f.Paths.Correlated(phi, value))
	}
	return f.Paths.Refine(v, value)
}

// Unrefined returns all that an SSA value may be, on any path.
func (f *Frame) Unrefined(v ssa.Value) domain.Value {
	switch v := v.(type) {
	case *ssa.Const:
		return f.Program.Constant(v, f.Pos)
	case *ssa.Global:
		return domain.Only(f.Program.Global(v))
	case *ssa.Function:
		return domain.Only(f.Universe.Named(domain.Func, f.Program.NameOf(v), 0))
	}
	if value, ok := f.Values[v]; ok {
		return value
	}
	return f.Universe.Anything
}

// Computed returns the value of a parameter, or of an instruction that has been interpreted.
func (f *Frame) Computed(v ssa.Value) domain.Value { return f.Values[v] }

// withoutEarlierTurns returns v, the value of a phi, less the Allocs that have been made again since.
func (f *Frame) withoutEarlierTurns(phi *ssa.Phi, v domain.Value) domain.Value {
	head := phi.Block()
	if f.Loops[head.Index] != head {
		return v
	}
	for _, r := range v.Refs {
		if f.Memory.IsMadeInLoop(r.Atom) {
			birth := f.Births[r.Atom]
			made := f.Func.Blocks[birth.Block]
			isBehind := birth.Block != f.Point.Block || birth.Instruction < f.Point.Instruction
			isMadeOnThisTurn := head.Dominates(made) && made.Dominates(f.CurrentBlock())
			if isMadeOnThisTurn && isBehind {
				v = f.Memory.Without(v, r.Atom)
			}
		}
	}
	return v
}
