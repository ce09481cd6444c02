package interp

import (
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
)

const maxLoopVisits = 8 // passes over a loop

// run interprets the blocks until nothing changes, loops before what follows them. A loop is repeated
// only when all of its body has had a turn, since a pass for each way back would be quadratic.
func (it *interpreter) run(turns []ssabuild.Turn) {
	turns[0].Dirty = true
	for i := 0; i < len(turns); i++ {
		t := &turns[i]
		if t.Dirty {
			t.Dirty = false
			it.enter(t.BasicBlock)
			it.interpret(t.BasicBlock)
			for n, succ := range t.Succs {
				switch next := it.Rank[succ.Index]; {
				case !it.Blocks[t.Index].Exits[n].Taken:
				case next > i:
					turns[next].Dirty = true
				default:
					turns[next].Looped = true
				}
			}
		}
		for _, first := range t.Closes {
			head := &turns[first]
			head.Dirty, head.Looped = head.Looped && it.loopChanged(head.BasicBlock), false
			if head.Dirty {
				i = first - 1
				break
			}
		}
	}
	it.finish()
}

// incoming returns the edge from b's i'th predecessor.
func (it *interpreter) incoming(b *ssa.BasicBlock, i int) frame.Edge {
	from := b.Preds[i]
	exits := it.Blocks[from.Index].Exits
	hasBothEdges := len(from.Succs) > 1 && from.Succs[1] == b
	if from.Succs[0] == b && (exits[0].Taken || !hasBothEdges) {
		return exits[0]
	}
	return exits[1]
}

// merged joins what b's predecessors left into what it had, and reports whether that is news.
func (it *interpreter) merged(b *ssa.BasicBlock, keep bool) (domain.Heap, bool) {
	entry, changed := it.Blocks[b.Index].Entry, false
	it.Universe.Shortcut = it.shortcuts[b]
	defer func() { it.Universe.Shortcut = 0 }()
	for i := range b.Preds {
		switch in := it.incoming(b, i); {
		case !in.Taken:
		case !keep:
			entry, keep = it.heapOn(b, i), true
		default:
			var grew bool
			entry, grew = it.Memory.JoinHeaps(entry, it.heapOn(b, i))
			changed = changed || grew
		}
	}
	return entry, changed
}

// loopChanged reports whether the loop that starts at head needs another pass.
func (it *interpreter) loopChanged(head *ssa.BasicBlock) bool {
	_, changed := it.merged(head, true)
	for _, instruction := range head.Instrs {
		if phi, ok := instruction.(*ssa.Phi); ok && !changed && it.Program.Types.Follows(phi.Type()) {
			changed = !it.phi(phi).Equal(it.Values[phi])
		}
	}
	if changed && it.Blocks[head.Index].Visits >= maxLoopVisits*(1+len(head.Preds)) {
		it.Program.NoteBound(it.Func, "passes over a loop")
		return false
	}
	return changed
}

func (it *interpreter) enter(b *ssa.BasicBlock) {
	state := &it.Blocks[b.Index]
	entry, _ := it.merged(b, state.Visits > 0 && len(b.Preds) > 1)
	// The exits stay, since a loop of one block reads its own.
	*state = frame.Block{Entry: entry, Exits: state.Exits, Visits: state.Visits + 1}
	it.Paths.Enter(b)
	it.Memory.Heap = entry
	clear(it.previewed)
	it.Guards = it.Paths.GuardsIn(b)
}
