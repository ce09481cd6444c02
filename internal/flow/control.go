package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// This file ties a function's events and objects to its SSA form, for rules that walk that themselves.

// Instruction returns the one at a point, or nil if the point is among the initialisers that come before main, or the
// deferred calls and callbacks at the end.
func (b *FuncInfo) Instruction(p summary.Point) ssa.Instruction {
	if int(p.Block) >= len(b.Func.Blocks) || p.Instruction < 0 {
		return nil
	}
	return b.Func.Blocks[p.Block].Instrs[p.Instruction]
}

// Birth returns where this function makes an Alloc, or is given it by a callee.
func (b *FuncInfo) Birth(site *domain.Atom) (summary.Point, bool) {
	p, born := b.births[site]
	return p, born
}

// Takes reports whether control may go from a block to one of its successors, given what is known of the test.
func (b *FuncInfo) Takes(from, to *ssa.BasicBlock) bool {
	return slices.Contains(b.successors[from.Index], int32(to.Index))
}

// Repeats reports whether control can come to a point again.
func (b *FuncInfo) Repeats(p summary.Point) bool {
	return b.reachable(p, nil)(summary.Point{Block: p.Block, Step: -2})
}

// TraitsAt returns what the instruction with this index in a block may do.
func (b *FuncInfo) TraitsAt(block *ssa.BasicBlock, index int) model.Traits {
	return b.traitsWhere(summary.Point{Block: int32(block.Index), Instruction: int32(index)}.SameInstruction)
}

// DeferredTraits returns what the function's deferred calls may do.
func (b *FuncInfo) DeferredTraits() model.Traits {
	return b.traitsWhere(func(p summary.Point) bool { return int(p.Block) == len(b.Func.Blocks) })
}
