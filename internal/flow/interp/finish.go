package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/instantiate"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// finish joins the function's returns, and runs what was waiting for them.
func (it *interpreter) finish() {
	it.unwitnessReturns()
	it.joinReturns()
	end := int32(len(it.Blocks) - 1)
	it.Blocks[end].Visits = 1
	for i, instruction := range slices.Backward(it.deferred) {
		it.Cursor = frame.Cursor{Guards: it.Paths.GuardsIn(instruction.Block())}
		it.MoveTo(instruction, slices.Index(instruction.Block().Instrs, ssa.Instruction(instruction)))
		it.Point = summary.Point{Block: end, Instruction: int32(len(it.deferred) - i)}
		if it.precedesReturns(instruction.Block()) {
			it.callInstruction(instruction.Common())
			it.Forget(model.NeverReturns)
		} else {
			it.maybe(func() { it.callInstruction(instruction.Common()) })
		}
	}
	it.reloadResults()
	if it.Program.Initialising {
		return
	}
	it.registerStoredClosures()
	it.runCallbacks()
	for i := 0; i < len(it.laterEvents); i++ {
		it.instantiateLater(it.laterEvents[i])
	}
}

// precedesReturns reports whether the function succeeds only by way of b, once.
func (it *interpreter) precedesReturns(b *ssa.BasicBlock) bool {
	succeeds := false
	for _, end := range it.Func.Blocks {
		if state := &it.Blocks[end.Index]; len(end.Succs) == 0 && state.Exits[0].Taken && !state.Fails {
			if succeeds = true; !b.Dominates(end) {
				return false
			}
		}
	}
	return succeeds && it.Loops[b.Index] == nil
}

// reloadResults reads again the named results that deferred closures may have written to.
func (it *interpreter) reloadResults() {
	if it.Func.Recover == nil || !it.Returns {
		return
	}
	for i, result := range it.Func.Recover.Instrs[len(it.Func.Recover.Instrs)-1].(*ssa.Return).Results {
		if load, ok := result.(*ssa.UnOp); ok && it.Program.Types.Follows(load.Type()) {
			if variable, ok := load.X.(*ssa.Alloc); ok && variable.Heap {
				it.Results[i] = it.Memory.Load(it.Unrefined(variable))
			}
		}
	}
}

// joinReturns leaves out the returns that fail, if there are others: callers go on only after success.
func (it *interpreter) joinReturns() {
	last := it.Memory.Heap
	for _, fails := range []bool{false, true} {
		for _, b := range it.Func.Blocks {
			state := &it.Blocks[b.Index]
			if len(b.Succs) > 0 || !state.Exits[0].Taken || state.Fails != fails {
				continue
			}
			if !it.Returns {
				it.Returns, it.Memory.Heap, it.Results = true, state.Exits[0].Heap, slices.Clone(state.Results)
				continue
			}
			it.Memory.Heap, _ = it.Memory.JoinHeaps(it.Memory.Heap, state.Exits[0].Heap)
			for i, result := range state.Results {
				it.Results[i] = it.Universe.Join(it.Results[i], result)
			}
		}
		if it.Returns && !fails {
			// What was started on the way to a failure runs all the same, and needs its variables.
			for _, state := range it.Blocks {
				if state.Fails && len(it.callbacks)+len(it.deferred)+len(it.laterEvents) > 0 {
					it.Memory.Heap = it.Memory.WithAllocsOf(it.Memory.Heap, state.Exits[0].Heap)
				}
			}
			return
		}
	}
	// Unless it fails, it loops, waits or exits, but its goroutines and callbacks still run.
	it.Memory.Heap, _ = it.Memory.JoinHeaps(it.Memory.Heap, last)
	for _, state := range it.Blocks {
		if state.Visits > 0 {
			it.Memory.Heap, _ = it.Memory.JoinHeaps(it.Memory.Heap, state.Entry)
		}
	}
}

// registerStoredClosures registers the closures that nothing here has called, but for those that
// are returned, which are the callers' to call.
func (it *interpreter) registerStoredClosures() {
	for _, site := range it.Allocs {
		_, exists := it.Memory.Written(it.Memory.Heap, site)
		isWaiting := exists && site.IsClosure() && !site.Ran
		if isWaiting && !slices.ContainsFunc(it.Results, func(v domain.Value) bool { return v.Has(site) }) {
			it.Cursor = frame.Cursor{Point: summary.Point{Block: int32(len(it.Blocks) - 1)}, Pos: site.Arrival(), Serial: site.Serial}
			it.CallLater(domain.Only(site), "", nil, summary.Later)
		}
	}
}

// runCallbacks runs the callbacks twice, so that each sees what any other, or itself, has stored.
func (it *interpreter) runCallbacks() {
	run := func(quiet bool) {
		for i := 0; i < len(it.callbacks) && i < summary.MaxEvents*domain.MaxAtoms; i++ {
			waiting := it.callbacks[i]
			it.Cursor = waiting.at
			it.Quiet = quiet
			it.Nesting++
			waiting.run()
		}
	}
	run(true)
	run(false)
}

func (it *interpreter) awaitLater(waiting *instantiate.Later) {
	for i := len(it.laterEvents) - 1; i >= 0 && i >= len(it.laterEvents)-domain.MaxAtoms; i-- {
		if earlier := it.laterEvents[i]; earlier.At.Point == waiting.At.Point && earlier.Callee == waiting.Callee && it.Timing == summary.Now {
			it.laterEvents[i] = waiting
			return
		}
	}
	it.laterEvents = append(it.laterEvents, waiting)
}

func (it *interpreter) instantiateLater(waiting *instantiate.Later) {
	if it.Cursor = waiting.At; it.skips(waiting.Callee) {
		it.loseLater(waiting)
		return
	}
	first := len(it.callbacks)
	it.Escape(waiting.Resume(it.Frame, it)...)
	for i := first; i < len(it.callbacks) && i < first+summary.MaxEvents; i++ {
		waiting := it.callbacks[i]
		it.Cursor = waiting.at
		waiting.run()
	}
}

// loseLater gives up on a callee's callbacks, which may then do anything with what it was given or has made.
func (it *interpreter) loseLater(waiting *instantiate.Later) {
	for _, arg := range waiting.Args {
		it.Lose(arg)
	}
	for _, site := range it.Allocs {
		if site.Arrival() == waiting.At.Pos {
			it.Lose(domain.Only(site))
		}
	}
	for _, variable := range it.Memory.WrittenObjects(domain.Global) {
		it.Lose(domain.Only(variable))
	}
}
