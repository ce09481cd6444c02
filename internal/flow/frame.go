package flow

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A frame is the interpretation of one function.
type frame struct {
	analyzer  *analyzer
	universe  *domain.Universe
	memory    memory
	fn        *ssa.Function
	params    []*domain.Atom // the parameters, then the free variables
	values    map[ssa.Value]domain.Value
	callees   map[*ssa.CallCommon][]string
	unused    map[ssa.Instruction]bool // instructions that only feed calls without effect
	atoms     map[madeKey]*domain.Atom
	allocs    []*domain.Atom
	births    map[*domain.Atom]summary.Point // where each Alloc is made
	blocks    []block                        // by index, with one more for what happens after the return
	escaped   escapes
	exposures map[*domain.Atom][]Exposure
	// lostObjects are those that lose has followed in lostHeap.
	lostObjects reach
	lostHeap    domain.Heap
	// deferred, callbacks and laterEvents wait for the function's end.
	deferred    []*ssa.Defer
	callbacks   []callback
	laterEvents []laterEvents
	previewed   map[*domain.Atom]bool // the closures whose stores have been made in this block
	results     []domain.Value
	// calls numbers the unresolved calls. shortcuts has the blocks where a path round one of them ends.
	calls                  map[callKey]domain.CallNumber
	shortcuts              map[*ssa.BasicBlock]domain.CallNumber
	replaying, replayLimit int               // see isSpent
	rank                   []int             // each block's place in the order of interpretation
	loops                  []*ssa.BasicBlock // the head of each block's innermost loop, or nil
	shallow                bool              // its callees count as unknown, since following them was too much work
	returns                bool
	presumed               *presumptions

	cursor
}

// A cursor is where the interpretation stands.
type cursor struct {
	point   summary.Point
	pos     domain.Pos
	serial  int32
	guards  []summary.Guard
	timing  summary.Timing
	nesting int
	relayed bool // the call is made by code that is not followed, and returns there
	quiet   bool // only stores count: the events come when the callback is run in earnest
	// route has the calls that lead to the unresolved call which is being made, and spelled is where that is written.
	route   *domain.Trace
	spelled domain.Pos
	entry   string // see Event.Entry
	via     int32  // stands for the unresolved calls that are being made
}

// A block is what the last pass over a basic block left.
type block struct {
	entry       domain.Heap
	exits       [2]edge // to each successor; for a return, the first
	visits      int
	conditions  *condition
	tests       map[*domain.Atom]bool // see testedAlone; nil until it is asked for
	conditional *bool                 // see isConditional
	events      []*summary.Event
	traits      []tracedTraits
	results     []domain.Value
	fails       bool // it returns an error for certain
}

type edge struct {
	heap  domain.Heap
	taken bool
}

type tracedTraits struct {
	point  summary.Point
	traits model.Traits
}

type madeKey struct {
	kind   domain.AtomKind
	label  model.Label
	pos    domain.Pos
	serial int32
	calls  [domain.MaxCallContext]domain.Pos
	call   domain.CallNumber
	via    int32
}

func (a *analyzer) newFrame(fn *ssa.Function) *frame {
	f := &frame{
		analyzer:  a,
		universe:  a.universe,
		memory:    memory{analyzer: a, universe: a.universe, slots: &domain.Numbering{Kind: domain.HeapSlots}, atRoot: isRoot(fn)},
		fn:        fn,
		values:    map[ssa.Value]domain.Value{},
		atoms:     map[madeKey]*domain.Atom{},
		calls:     map[callKey]domain.CallNumber{},
		shortcuts: map[*ssa.BasicBlock]domain.CallNumber{},
		previewed: map[*domain.Atom]bool{},
		callees:   map[*ssa.CallCommon][]string{},
		exposures: map[*domain.Atom][]Exposure{},
		births:    map[*domain.Atom]summary.Point{},
		blocks:    make([]block, len(fn.Blocks)+1),
	}
	bind := func(v ssa.Value) {
		param := a.universe.Add(&domain.Atom{Kind: domain.Param, Name: v.Name(), Pos: domain.Pos(v.Pos()), Serial: int32(len(f.params))})
		f.params = append(f.params, param)
		if !isBoxed(v.Type()) && !isInterface(pointee(v.Type())) { // what an interface holds has a type of its own
			param.NoteType(a.types.typeName(v.Type()))
		}
		f.values[v] = domain.Only(param)
	}
	for _, param := range fn.Params {
		bind(param)
	}
	for _, variable := range fn.FreeVars {
		bind(variable)
	}
	f.findUnused()
	return f
}

// made returns the Alloc or Unknown that the current instruction makes, the same on each pass.
func (f *frame) made(kind domain.AtomKind, label model.Label, index int) *domain.Atom {
	const indexes = 16
	return f.intern(madeKey{kind: kind, label: label, pos: f.pos, via: f.via, serial: f.serial*indexes + int32(index%indexes)})
}

func (f *frame) intern(key madeKey) *domain.Atom {
	a := f.atoms[key]
	if a == nil {
		a = f.universe.Add(&domain.Atom{Kind: key.kind, Label: key.label, Pos: key.pos, Serial: key.serial, Calls: key.calls, Call: key.call})
		f.atoms[key] = a
		if key.kind == domain.Alloc {
			f.allocs = append(f.allocs, a)
			f.noteLoopSite(a)
			f.births[a] = summary.Point{Block: f.point.Block, Instruction: f.point.Instruction, Step: -1}
		}
	}
	return a
}

// emit records an event at the cursor. Its own guards come before those around it.
func (f *frame) emit(e *summary.Event) {
	if f.quiet {
		return
	}
	if len(e.Guards) == 0 {
		e.Guards = f.guards
	} else {
		e.Guards = slices.Concat(e.Guards, f.guards)
	}
	e.Guards = e.Guards[:min(len(e.Guards), maxGuards)]
	e.InCallback = e.InCallback || f.nesting > 0
	e.ControlDependent = e.ControlDependent || f.isTested(e)
	f.refineFiltered(e)
	f.unwitnessEvent(e)
	e.Conditional = e.Conditional || f.isConditional()
	e.Pos, e.Point, e.Timing = f.pos, f.point, max(e.Timing, f.timing)
	e.Route, e.Entry = f.route.Then(e.Route), cmp.Or(e.Entry, f.entry)
	e.Relayed = e.Relayed || f.relayed
	if e.Origin == 0 && (f.fn.Syntax() != nil || f.analyzer.initialising) { // or else the caller's place is the better one
		e.Origin = f.pos
	}
	b := f.recording()
	b.events = append(b.events, e)
}

// recording returns the block that gathers events: the last one, once the function has returned.
func (f *frame) recording() *block {
	if last := &f.blocks[len(f.blocks)-1]; last.visits > 0 {
		return last
	}
	return &f.blocks[f.point.Block]
}

func (f *frame) note(traits model.Traits) {
	if traits != 0 && f.timing == summary.Now && !f.quiet {
		if traits&model.Waits != 0 && int(f.point.Block) < len(f.loops) && f.loops[f.point.Block] != nil {
			traits |= model.Lingers
		}
		b := f.recording()
		b.traits = append(b.traits, tracedTraits{f.point, traits})
	}
}

// under adds to the circumstances of the events to come, until the function it returns is called.
func (f *frame) under(timing summary.Timing, guards []summary.Guard) (restore func()) {
	oldTiming, oldGuards := f.timing, f.guards
	f.timing, f.guards = max(timing, f.timing), slices.Concat(guards, f.guards)
	return func() { f.timing, f.guards = oldTiming, oldGuards }
}
