package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A turn is a block's place in the order of interpretation.
type turn struct {
	*ssa.BasicBlock
	dirty  bool
	looped bool  // an edge back to it was taken, and what that brings is not yet known
	closes []int // the heads of the loops whose last way back is from here, innermost first
}

// run interprets the blocks until nothing changes, loops before what follows them. A loop is repeated
// only when all of its body has had a turn, since a pass for each way back would be quadratic.
func (f *frame) run() {
	turns, rank := schedule(f.fn)
	f.rank, f.loops = rank, innermostLoops(turns, len(rank))
	turns[0].dirty = true
	for i := 0; i < len(turns); i++ {
		t := &turns[i]
		if t.dirty {
			t.dirty = false
			f.enter(t.BasicBlock)
			f.interpret(t.BasicBlock)
			for n, succ := range t.Succs {
				switch next := rank[succ.Index]; {
				case !f.blocks[t.Index].exits[n].taken:
				case next > i:
					turns[next].dirty = true
				default:
					turns[next].looped = true
				}
			}
		}
		for _, first := range t.closes {
			head := &turns[first]
			head.dirty, head.looped = head.looped && f.loopChanged(head.BasicBlock), false
			if head.dirty {
				i = first - 1
				break
			}
		}
	}
	f.finish()
}

// schedule returns a function's turns, and the place among them of each block, by its index.
func schedule(fn *ssa.Function) (turns []turn, rank []int) {
	order := reversePostorder(fn)
	turns, rank = make([]turn, len(order)), make([]int, len(fn.Blocks))
	for i, b := range order {
		turns[i].BasicBlock, rank[b.Index] = b, i
	}
	for i, b := range slices.Backward(order) {
		last := -1
		for _, from := range b.Preds {
			last = max(last, rank[from.Index])
		}
		if last >= i {
			turns[last].closes = append(turns[last].closes, i)
		}
	}
	return turns, rank
}

// innermostLoops returns, for each block by its index, the head of the innermost loop that it is in.
func innermostLoops(turns []turn, blocks int) []*ssa.BasicBlock {
	heads := make([]*ssa.BasicBlock, blocks)
	for last, t := range turns {
		for _, first := range t.closes {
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

// incoming returns the edge from b's i'th predecessor.
func (f *frame) incoming(b *ssa.BasicBlock, i int) edge {
	from := b.Preds[i]
	exits := f.blocks[from.Index].exits
	if from.Succs[0] == b && (exits[0].taken || len(from.Succs) == 1 || from.Succs[1] != b) {
		return exits[0]
	}
	return exits[1]
}

// merged joins what b's predecessors left into what it had, and reports whether that is news.
func (f *frame) merged(b *ssa.BasicBlock, keep bool) (heap, bool) {
	entry, changed := f.blocks[b.Index].entry, false
	f.universe.shortcut = f.shortcuts[b]
	defer func() { f.universe.shortcut = 0 }()
	for i := range b.Preds {
		switch in := f.incoming(b, i); {
		case !in.taken:
		case !keep:
			entry, keep = in.heap, true
		default:
			var grew bool
			entry, grew = f.memory.joinHeaps(entry, in.heap)
			changed = changed || grew
		}
	}
	return entry, changed
}

// loopChanged reports whether the loop that starts at head needs another pass.
func (f *frame) loopChanged(head *ssa.BasicBlock) bool {
	_, changed := f.merged(head, true)
	for _, instruction := range head.Instrs {
		if phi, ok := instruction.(*ssa.Phi); ok && !changed && f.analyzer.types.follows(phi.Type()) {
			changed = !f.phi(phi).equal(f.values[phi])
		}
	}
	if changed && f.blocks[head.Index].visits >= maxLoopVisits*(1+len(head.Preds)) {
		f.analyzer.noteBound(f.fn, "passes over a loop")
		return false
	}
	return changed
}

func (f *frame) enter(b *ssa.BasicBlock) {
	state := &f.blocks[b.Index]
	entry, _ := f.merged(b, state.visits > 0 && len(b.Preds) > 1)
	// The exits stay, since a loop of one block reads its own.
	*state = block{entry: entry, exits: state.exits, visits: state.visits + 1, conditions: f.conditionsOf(b)}
	f.memory.heap = entry
	clear(f.previewed)
	f.guards = state.conditions.guards()
}
