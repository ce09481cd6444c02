// Package link joins the graphs of a binary's packages, and finds all that may happen when it runs: which functions
// are reached, what each call may call, and which objects each reference may point to.
//
// It is Andersen's analysis, with the call graph found on the way, as in x/tools' rta and vta: one worklist runs to a
// fixed point. Fields are kept apart. So are the calls of a function whose arguments say what its requests are for,
// each of which gets a Frame of its own. Counted bounds make frames shared, and at last stop the work: see Exhausted.
//
// A value that enters unread code is not lost. Its functions and methods are taken to be called, and what unread code
// gives back is a Foreign object that remembers its call. What stays out of sight is what package unsafe does, and a
// field that reflection sets outside a decoder.
package link

import (
	"maps"
	"math"
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// A Program is a linked binary.
type Program struct {
	// Packages are sorted by path.
	Packages []*graph.Package
	// Frames are the runs of functions that were told apart, and Unread the calls that may go to unread code. Both are in the order found.
	Frames []*Frame
	Unread []*Call
	// Exhausted says that the bound on work was reached, so that anything may be missing.
	Exhausted bool

	functions map[string]*function
	types     map[string]*graph.Type
	frames    map[frameKey]*Frame
	globals   map[string]*Object
	// escaped has, for each type, what is in the boxes that unread code has been given. boxes has all that are made, by their methods.
	escaped map[string]*node
	boxes   map[string]*node
	guessed map[guessKey]*node // see boxesFor

	// The worklist is of nodes with objects that are not passed on yet, and of frames that have not started.
	changed []*node
	waiting []*Frame
	// lastResorts wait for the fixed point, since each is for something that has not happened by then.
	lastResorts []func()

	bounds                attempt
	objects, work, cloned int
}

// An attempt bounds the frames of each function of the project and of its dependencies, and how often an object is passed
// from one node to another. One that runs out of work is given up for the next.
type attempt struct{ own, others, work int }

var attempts = []attempt{{1000, 200, 15_000_000}, {1000, 8, 30_000_000}, {50, 1, 60_000_000}, {1, 1, 200_000_000}}

func (a attempt) limitFor(fn *function) int {
	if fn.isOwn {
		return a.own
	}
	return a.others
}

// hasRunsBeyond reports whether other bounds would have joined some of the frames.
func (p *Program) hasRunsBeyond(bounds attempt) bool {
	return slices.ContainsFunc(p.Frames, func(f *Frame) bool { return f.function.frames > bounds.limitFor(f.function)+1 })
}

// Link runs a binary's main function and the initialisers of its packages. isOwn tells the project's from its dependencies.
func Link(main string, packages []*graph.Package, isOwn func(*graph.Package) bool) (p *Program) {
	for _, bounds := range attempts {
		if p == nil || p.hasRunsBeyond(bounds) {
			p = start(main, packages, isOwn, bounds)
		}
		// Where the new bounds would have changed nothing so far, the work goes on from where it stopped.
		p.bounds = bounds
		if p.solve(); !p.Exhausted {
			p.bounds.work = math.MaxInt // questions that are asked later add nodes, but no calls
			break
		}
	}
	return p
}

func start(main string, packages []*graph.Package, isOwn func(*graph.Package) bool, bounds attempt) *Program {
	p := &Program{
		Packages: packages, bounds: bounds, functions: map[string]*function{}, types: map[string]*graph.Type{}, frames: map[frameKey]*Frame{},
		globals: map[string]*Object{}, escaped: map[string]*node{}, boxes: map[string]*node{}, guessed: map[guessKey]*node{},
	}
	var roots []*function
	for _, pkg := range packages {
		own := isOwn(pkg)
		for _, t := range pkg.Types {
			p.types[t.Name] = t
		}
		for _, fn := range pkg.Functions {
			if p.functions[fn.Name] = (&function{Function: fn, isOwn: own}); fn.Traits&graph.IsInit != 0 || fn.Name == main+".main" {
				roots = append(roots, p.functions[fn.Name])
			}
		}
	}
	for _, fn := range roots {
		p.frame(frameKey{function: fn}, nil).IsRoot = true
	}
	return p
}

// ReachAll also runs each function of the project that nothing has called, as if unread code did.
func (p *Program) ReachAll() {
	p.bounds.work = attempts[len(attempts)-1].work
	for _, name := range slices.Sorted(maps.Keys(p.functions)) {
		if fn := p.functions[name]; fn.frames == 0 && fn.isOwn && fn.Traits&graph.TakesKind == 0 && !fn.isClosure() {
			frame := p.frame(frameKey{function: fn}, nil)
			frame.IsRoot = true
			unknown := p.single(p.newObject(Outside, frame, &graph.Instr{}))
			for index := range fn.params {
				p.connect(unknown, frame.param(index))
			}
			p.solve()
		}
	}
}

// IsRead reports whether a package has a graph.
func (p *Program) IsRead(path string) bool { return p.functions[path+".init"] != nil }

func (p *Program) solve() {
	for {
		switch p.Exhausted = p.work > p.bounds.work; {
		case p.Exhausted:
			return
		case len(p.changed) > 0:
			batch := p.changed
			p.changed = nil
			for ; len(batch) > 0 && p.work <= p.bounds.work; batch = batch[1:] {
				p.propagate(batch[0])
			}
			if len(batch) > 0 {
				p.changed = slices.Concat(batch, p.changed)
			}
		case len(p.waiting) > 0:
			batch := p.waiting
			p.waiting = nil
			for _, frame := range batch {
				frame.start()
			}
		case len(p.lastResorts) > 0:
			try := p.lastResorts[0]
			p.lastResorts = p.lastResorts[1:]
			try()
		default:
			return
		}
	}
}
