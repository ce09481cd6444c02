package interp

import (
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/instantiate"
	"github.com/kubevet/kubevet/internal/flow/program"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
)

// An interpreter runs one function in its frame.
type interpreter struct {
	*frame.Frame
	shallow bool                     // its callees count as unknown
	unused  map[ssa.Instruction]bool // instructions that only feed calls without effect

	// deferred, callbacks and Later wait for the function's end.
	deferred    []*ssa.Defer
	callbacks   []callback
	laterEvents []*instantiate.Later
	previewed   map[*domain.Atom]bool // the closures whose stores have been made in this block

	// calls numbers the unresolved calls. shortcuts has the blocks where a path round one of them ends.
	calls     map[callKey]domain.CallNumber
	shortcuts map[*ssa.BasicBlock]domain.CallNumber
}

// Run interprets a function, with its deferred calls and callbacks, and returns the state that they leave.
func Run(p *program.Package, fn *ssa.Function) *frame.Frame { return start(p, fn, false) }

// RunShallow is the same, but takes each callee that has no model for unknown code.
func RunShallow(p *program.Package, fn *ssa.Function) *frame.Frame { return start(p, fn, true) }

func start(p *program.Package, fn *ssa.Function, shallow bool) *frame.Frame {
	turns, rank := ssabuild.BlockOrder(fn)
	it := &interpreter{
		Frame:     frame.New(p, fn, rank, ssabuild.InnermostLoops(turns, len(rank))),
		shallow:   shallow,
		previewed: map[*domain.Atom]bool{},
		calls:     map[callKey]domain.CallNumber{},
		shortcuts: map[*ssa.BasicBlock]domain.CallNumber{},
	}
	it.findUnused()
	it.run(turns)
	return it.Frame
}

// runInitialisers makes the calls that come before main.
func (it *interpreter) runInitialisers() {
	for i, name := range append(it.Program.Imported.Initialisers(), it.Program.Path+".init") {
		if s := it.Program.SummaryNamed(name); s != nil && !it.shallow {
			it.Via = int32(i + 1)
			it.applySummary(s, nil)
			it.Universe.Work = 0 // main's own share is for its own code
		}
	}
	it.Via = 0
}
