package ssabuild

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Turn is a block's place in the order of interpretation.
type Turn struct {
	*ssa.BasicBlock
	Dirty  bool
	Looped bool  // an edge back to it was taken, and what that brings is not yet known
	Closes []int // the heads of the loops whose last way back is from here, innermost first
}

// BlockOrder returns a function's turns, and the place among them of each block, by its index.
func BlockOrder(fn *ssa.Function) (turns []Turn, rank []int) {
	order := reversePostorder(fn)
	turns, rank = make([]Turn, len(order)), make([]int, len(fn.Blocks))
	for i, b := range order {
		turns[i].BasicBlock, rank[b.Index] = b, i
	}
	for i, b := range slices.Backward(order) {
		last := -1
		for _, from := range b.Preds {
			last = max(last, rank[from.Index])
		}
		if last >= i {
			turns[last].Closes = append(turns[last].Closes, i)
		}
	}
	return turns, rank
}

// InnermostLoops returns, for each block by its index, the head of the innermost loop that it is in.
func InnermostLoops(turns []Turn, blocks int) []*ssa.BasicBlock {
	heads := make([]*ssa.BasicBlock, blocks)
	for last, t := range turns {
		for _, first := range t.Closes {
			for _, member := range turns[first : last+1] {
				if heads[member.Index] == nil {
					heads[member.Index] = turns[first].BasicBlock
				}
			}
		}
	}
	return heads
}

func reversePostorder(fn *ssa.Function) []*ssa.BasicBlock {
	order := make([]*ssa.BasicBlock, 0, len(fn.Blocks))
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		seen[b.Index] = true
		// A loop's exit is its second successor: visiting it first puts it after the body.
		for _, next := range slices.Backward(b.Succs) {
			if !seen[next.Index] {
				visit(next)
			}
		}
		order = append(order, b)
	}
	visit(fn.Blocks[0])
	slices.Reverse(order)
	return order
}
