package frame

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/escapes"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/pathcond"
	"github.com/kubevet/kubevet/internal/flow/program"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/transcript"
	"github.com/kubevet/kubevet/internal/flow/typetable"
)

// A Frame is the state of the interpretation of one function.
type Frame struct {
	Program  *program.Package
	Universe *domain.Universe
	Func     *ssa.Function
	Rank     []int             // each block's place in the order of interpretation
	Loops    []*ssa.BasicBlock // the head of each block's innermost loop, or nil

	Memory  memory.Memory
	Paths   *pathcond.Tracker
	Values  map[ssa.Value]domain.Value
	Blocks  []Block                      // by index, with one more for what happens after the return
	Callees map[*ssa.CallCommon][]string // of dynamic calls; "" is one that is not known

	Sites  map[SiteKey]*domain.Atom // the Allocs and Unknowns
	Allocs []*domain.Atom
	Births map[*domain.Atom]summary.Point // where each Alloc is made

	Escaped *escapes.Set
	// lostObjects are those that lose has followed in lostHeap.
	lostObjects memory.Reach
	lostHeap    domain.Heap

	replaying, replayLimit int // see IsSpent

	// Returns says that some path does, and results what it gives unless it fails. They are set at the end.
	Returns bool
	Results []domain.Value

	Cursor
}

// A Cursor is where the interpretation stands.
type Cursor struct {
	Point   summary.Point
	Pos     domain.Pos
	Serial  int32 // tells apart the instructions at one position
	Guards  []summary.Guard
	Timing  summary.Timing
	Nesting int  // callbacks within callbacks
	Relayed bool // the call is made by code that is not followed, and returns there
	Quiet   bool // only stores count: the events come when the callback is run in earnest
	// Route has the calls that lead to the unresolved call which is being made, and spelled is where that is written.
	Route   *domain.Trace
	Spelled domain.Pos
	Entry   string // see Event.Entry
	Via     int32  // stands for the unresolved calls that are being made
}

// A Block is what the last pass over a basic block left.
type Block struct {
	Entry   domain.Heap
	Exits   [2]Edge // to each successor; for a return, the first
	Visits  int
	Events  []*summary.Event
	Traits  []transcript.TraitsAt
	Results []domain.Value
	Fails   bool // it returns an error for certain
}

// An Edge is the heap that control takes to a successor, if it may go there.
type Edge struct {
	Heap  domain.Heap
	Taken bool
}

// New returns the state at the entry of a function, whose blocks have these ranks and innermost loops.
func New(p *program.Package, fn *ssa.Function, rank []int, loops []*ssa.BasicBlock) *Frame {
	f := &Frame{
		Program:  p,
		Universe: p.Universe,
		Func:     fn,
		Rank:     rank,
		Loops:    loops,
		Memory:   memory.New(p.Universe, p, ssaquery.IsRoot(fn)),
		Values:   map[ssa.Value]domain.Value{},
		Blocks:   make([]Block, len(fn.Blocks)+1),
		Callees:  map[*ssa.CallCommon][]string{},
		Sites:    map[SiteKey]*domain.Atom{},
		Births:   map[*domain.Atom]summary.Point{},
		Escaped:  &escapes.Set{},
	}
	f.Paths = pathcond.New(p, fn, loops, f)
	for _, param := range fn.Params {
		f.bind(param)
	}
	for _, variable := range fn.FreeVars {
		f.bind(variable)
	}
	return f
}

// bind gives the next parameter, or free variable, its symbolic value.
func (f *Frame) bind(v ssa.Value) {
	param := f.Universe.Add(&domain.Atom{Kind: domain.Param, Name: v.Name(), Pos: domain.Pos(v.Pos()), Serial: int32(len(f.Values))})
	if !typetable.IsBoxed(v.Type()) && !types.IsInterface(code.Pointee(v.Type())) { // what an interface holds has a type of its own
		param.NoteType(f.Program.Types.NameOf(v.Type()))
	}
	f.Values[v] = domain.Only(param)
}

// CurrentBlock returns the block at the cursor, or nil once the function has returned.
func (f *Frame) CurrentBlock() *ssa.BasicBlock {
	if int(f.Point.Block) >= len(f.Func.Blocks) {
		return nil
	}
	return f.Func.Blocks[f.Point.Block]
}

// isInLoop reports whether the cursor is.
func (f *Frame) isInLoop() bool { return f.CurrentBlock() != nil && f.Loops[f.Point.Block] != nil }

// MoveTo puts the cursor on the instruction that has this index in its block.
func (f *Frame) MoveTo(instruction ssa.Instruction, index int) {
	b := instruction.Block()
	f.Point = summary.Point{Block: int32(b.Index), Instruction: int32(index)}
	f.Serial = f.Point.Block<<12 ^ f.Point.Instruction
	if pos := instruction.Pos(); pos.IsValid() {
		f.Pos = domain.Pos(pos)
	}
}

// Under adds to the circumstances of the events to come, until the function it returns is called.
func (f *Frame) Under(timing summary.Timing, guards []summary.Guard) (restore func()) {
	oldTiming, oldGuards := f.Timing, f.Guards
	f.Timing, f.Guards = max(timing, f.Timing), slices.Concat(guards, f.Guards)
	return func() { f.Timing, f.Guards = oldTiming, oldGuards }
}
