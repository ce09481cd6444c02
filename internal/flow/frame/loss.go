package frame

import (
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/escapes"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

const maxReplayWork = 20000 // alternatives joined for the unresolved calls that one statement makes

// NoteExposure records that the statement at the cursor hands an atom to code that is not in sight.
func (f *Frame) NoteExposure(a *domain.Atom, timing summary.Timing, inCallback bool) {
	if !f.Quiet {
		statement := summary.Point{Block: f.Point.Block, Instruction: f.Point.Instruction}
		f.Escaped.Expose(a, escapes.Exposure{Point: statement, Timing: timing, InCallback: inCallback || timing != summary.Now})
	}
}

// Lose marks all that v leads to as escaped, and does nothing more.
func (f *Frame) Lose(v domain.Value) {
	if f.lostHeap != f.Memory.Heap { // or else what was followed before need not be followed again
		f.lostHeap, f.lostObjects = f.Memory.Heap, memory.Reach{}
	}
	known := len(f.lostObjects.Objects)
	f.Memory.Follow(&f.lostObjects, v)
	for _, object := range f.lostObjects.Objects[known:] {
		f.Escaped.Add(object, f.Pos)
		f.NoteExposure(object, summary.Later, true)
	}
}

// LoseArguments loses those of an event that is dropped.
func (f *Frame) LoseArguments(e *summary.Event) {
	f.Pos = e.Pos
	for _, arg := range e.Args {
		f.Lose(arg)
	}
}

// MeterCalls counts the work of unresolved calls, until the function that it returns is called.
func (f *Frame) MeterCalls() (stop func()) {
	if f.replaying++; f.replaying == 1 {
		f.replayLimit = min(f.Universe.Work+maxReplayWork, f.Universe.Budget/2)
	}
	return func() { f.replaying-- }
}

// IsSpent reports whether unresolved calls have been too much work: those of one statement, as where
// they lead to each other in circles, or the function's, which has the rest of its code to see to.
func (f *Frame) IsSpent() bool { return f.replaying > 0 && f.Universe.Work > f.replayLimit }
