package frame

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/pathcond"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/transcript"
)

// Emit records an event at the cursor. Its own guards come before those around it.
func (f *Frame) Emit(e *summary.Event) {
	if f.Quiet {
		return
	}
	if len(e.Guards) == 0 {
		e.Guards = f.Guards
	} else {
		e.Guards = slices.Concat(e.Guards, f.Guards)
	}
	f.boundGuards(e)
	e.InCallback = e.InCallback || f.Nesting > 0
	f.Paths.Qualify(e)
	e.Pos, e.Point, e.Timing = f.Pos, f.Point, max(e.Timing, f.Timing)
	e.Route, e.Entry = f.Route.Then(e.Route), cmp.Or(e.Entry, f.Entry)
	e.Relayed = e.Relayed || f.Relayed
	if e.Origin == 0 && (f.Func.Syntax() != nil || f.Program.Initialising) { // or else the caller's place is the better one
		e.Origin = f.Pos
	}
	b := f.Recording()
	b.Events = append(b.Events, e)
}

// boundGuards keeps the nearest of an event's guards. It then seems to happen on more paths than it does, which is noted.
func (f *Frame) boundGuards(e *summary.Event) {
	isRead := e.Kind.IsAccess() && !e.Kind.IsWrite() // nothing asks for the guards of those
	if !isRead && (len(e.Guards) > pathcond.MaxGuards || f.Paths.MissesGuards()) {
		f.Program.NoteBound(f.Func, "guards of an event")
	}
	e.Guards = e.Guards[:min(len(e.Guards), pathcond.MaxGuards)]
}

// Recording returns the block that gathers events: the last one, once the function has returned.
func (f *Frame) Recording() *Block {
	if last := &f.Blocks[len(f.Blocks)-1]; last.Visits > 0 {
		return last
	}
	return &f.Blocks[f.Point.Block]
}

// Note records what the current instruction may do.
func (f *Frame) Note(traits model.Traits) {
	if traits != 0 && f.Timing == summary.Now && !f.Quiet {
		if traits&model.Waits != 0 && f.isInLoop() {
			traits |= model.Lingers
		}
		b := f.Recording()
		b.Traits = append(b.Traits, transcript.TraitsAt{Point: f.Point, Traits: traits})
	}
}

// Forget takes back traits of the current instruction that hold only for some of its callees.
func (f *Frame) Forget(traits model.Traits) {
	noted := f.Recording().Traits
	for i := len(noted) - 1; i >= 0 && noted[i].Point.Instruction == f.Point.Instruction; i-- {
		noted[i].Traits &^= traits
	}
}
