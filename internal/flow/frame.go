package flow

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A frame is the interpretation of one function.
type frame struct {
	analyzer *analyzer
	universe *universe
	memory   memory
	fn       *ssa.Function
	params   []*Atom // the parameters, then the free variables
	values   map[ssa.Value]Value
	unused   map[ssa.Instruction]bool // instructions that only feed calls without effect
	atoms    map[madeKey]*Atom
	sites    []*Atom
	births   map[*Atom]point // where each Site is made
	blocks   []block         // by index, with one more for what happens after the return
	escaped  escapes
	// lostObjects are those that lose has followed in lostHeap.
	lostObjects reach
	lostHeap    heap
	// deferred, callbacks and laterEvents wait for the function's end.
	deferred    []*ssa.Defer
	callbacks   []callback
	laterEvents []laterEvents
	previewed   map[*Atom]bool // the closures whose stores have been made in this block
	results     []Value
	// calls numbers the pending calls. shortcuts has the blocks where a path round one of them ends.
	calls                  map[callKey]callNumber
	shortcuts              map[*ssa.BasicBlock]callNumber
	replaying, replayLimit int               // see isSpent
	rank                   []int             // each block's place in the order of interpretation
	loops                  []*ssa.BasicBlock // the head of each block's innermost loop, or nil
	shallow                bool              // its callees count as unknown, since following them was too much work
	returns                bool

	cursor
}

// A cursor is where the interpretation stands.
type cursor struct {
	point   point
	pos     Pos
	serial  int32
	guards  []Guard
	timing  Timing
	nesting int
	relayed bool // the call is made by code that is not followed, and returns there
	quiet   bool // only stores count: the events come when the callback is run in earnest
	// route has the calls that lead to the pending call which is being made, and spelled is where that is written.
	route   *trail
	spelled Pos
	entry   string // see Event.Entry
	via     int32  // stands for the pending calls that are being made
}

// A point orders events. Each call that one instruction leads to has a step of its own.
type point struct{ block, instruction, step int32 }

// A block is what the last pass over a basic block left.
type block struct {
	entry       heap
	exits       [2]edge // to each successor; for a return, the first
	visits      int
	conditions  *condition
	tests       map[*Atom]bool // see testedAlone; nil until it is asked for
	conditional *bool          // see isConditional
	events      []*Event
	traits      []tracedTraits
	results     []Value
	fails       bool // it returns an error for certain
}

type edge struct {
	heap  heap
	taken bool
}

type tracedTraits struct {
	point  point
	traits Traits
}

type madeKey struct {
	kind   AtomKind
	label  Label
	pos    Pos
	serial int32
	calls  [maxCallContext]Pos
	call   callNumber
	via    int32
}

func (a *analyzer) newFrame(fn *ssa.Function) *frame {
	f := &frame{
		analyzer:  a,
		universe:  a.universe,
		memory:    memory{analyzer: a, universe: a.universe, slots: &numbering{sort: heapSlots}, atRoot: isRoot(fn)},
		fn:        fn,
		values:    map[ssa.Value]Value{},
		atoms:     map[madeKey]*Atom{},
		calls:     map[callKey]callNumber{},
		shortcuts: map[*ssa.BasicBlock]callNumber{},
		previewed: map[*Atom]bool{},
		births:    map[*Atom]point{},
		blocks:    make([]block, len(fn.Blocks)+1),
	}
	bind := func(v ssa.Value) {
		param := a.universe.add(&Atom{Kind: Param, Name: v.Name(), Pos: Pos(v.Pos()), serial: int32(len(f.params))})
		f.params = append(f.params, param)
		if !isBoxed(v.Type()) && !isInterface(v.Type()) {
			param.noteType(a.types.typeName(v.Type()))
		}
		f.values[v] = only(param)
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

// made returns the Site or Opaque that the current instruction makes, the same on each pass.
func (f *frame) made(kind AtomKind, label Label, index int) *Atom {
	const indexes = 16
	return f.intern(madeKey{kind: kind, label: label, pos: f.pos, via: f.via, serial: f.serial*indexes + int32(index%indexes)})
}

func (f *frame) intern(key madeKey) *Atom {
	a := f.atoms[key]
	if a == nil {
		a = f.universe.add(&Atom{Kind: key.kind, Label: key.label, Pos: key.pos, serial: key.serial, Calls: key.calls, call: key.call})
		f.atoms[key] = a
		if key.kind == Site {
			f.sites = append(f.sites, a)
			f.noteLoopSite(a)
			f.births[a] = point{block: f.point.block, instruction: f.point.instruction, step: -1}
		}
	}
	return a
}

// emit records an event at the cursor. Its own guards come before those around it.
func (f *frame) emit(e *Event) {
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
	e.Tested = e.Tested || f.isTested(e)
	f.screenFiltered(e)
	e.Conditional = e.Conditional || f.isConditional()
	e.Pos, e.point, e.Timing = f.pos, f.point, max(e.Timing, f.timing)
	e.calls, e.Entry = f.route.then(e.calls), cmp.Or(e.Entry, f.entry)
	if f.relayed {
		e.Sequel.Traits |= CallsUnknown
	}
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
	return &f.blocks[f.point.block]
}

func (f *frame) note(traits Traits) {
	if traits != 0 && f.timing == Now && !f.quiet {
		b := f.recording()
		b.traits = append(b.traits, tracedTraits{f.point, traits})
	}
}

// under adds to the circumstances of the events to come, until the function it returns is called.
func (f *frame) under(timing Timing, guards []Guard) (restore func()) {
	oldTiming, oldGuards := f.timing, f.guards
	f.timing, f.guards = max(timing, f.timing), slices.Concat(guards, f.guards)
	return func() { f.timing, f.guards = oldTiming, oldGuards }
}
