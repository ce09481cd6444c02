package flow

import (
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
)

// run interprets the blocks until nothing changes, loops before what follows them. A loop is repeated
// only when all of its body has had a turn, since a pass for each way back would be quadratic.
func (f *frame) run() {
	turns, rank := ssabuild.BlockOrder(f.fn)
	f.rank, f.loops = rank, ssabuild.InnermostLoops(turns, len(rank))
	turns[0].Dirty = true
	for i := 0; i < len(turns); i++ {
		t := &turns[i]
		if t.Dirty {
			t.Dirty = false
			f.enter(t.BasicBlock)
			f.interpret(t.BasicBlock)
			for n, succ := range t.Succs {
				switch next := rank[succ.Index]; {
				case !f.blocks[t.Index].exits[n].taken:
				case next > i:
					turns[next].Dirty = true
				default:
					turns[next].Looped = true
				}
			}
		}
		for _, first := range t.Closes {
			head := &turns[first]
			head.Dirty, head.Looped = head.Looped && f.loopChanged(head.BasicBlock), false
			if head.Dirty {
				i = first - 1
				break
			}
		}
	}
	f.finish()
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
func (f *frame) merged(b *ssa.BasicBlock, keep bool) (domain.Heap, bool) {
	entry, changed := f.blocks[b.Index].entry, false
	f.universe.Shortcut = f.shortcuts[b]
	defer func() { f.universe.Shortcut = 0 }()
	for i := range b.Preds {
		switch in := f.incoming(b, i); {
		case !in.taken:
		case !keep:
			entry, keep = f.heapOn(b, i), true
		default:
			var grew bool
			entry, grew = f.memory.joinHeaps(entry, f.heapOn(b, i))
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
			changed = !f.phi(phi).Equal(f.values[phi])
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
