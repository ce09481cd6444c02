package link

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// A function is one of a graph, with an index of its code.
type function struct {
	*graph.Function
	// params has the register of each parameter that is used, by its number.
	params   []graph.Reg
	effects  []graph.Reg
	returns  []graph.Reg
	deferred map[graph.Reg][]graph.Reg
	frames   int
	isOwn    bool
}

func (fn *function) index() {
	for i, in := range fn.Code() {
		switch reg := graph.Reg(i); {
		case in.Op == graph.Param:
			fn.params = append(fn.params, make([]graph.Reg, max(0, int(in.Index)+1-len(fn.params)))...)
			fn.params[in.Index] = reg
		case in.Op == graph.Return:
			fn.returns = append(fn.returns, reg)
		case in.Flags&graph.Deferred != 0:
			if fn.deferred == nil {
				fn.deferred = map[graph.Reg][]graph.Reg{}
			}
			fn.deferred[graph.Reg(in.Index)] = append(fn.deferred[graph.Reg(in.Index)], reg)
		case in.Op.IsEffect():
			fn.effects = append(fn.effects, reg)
		}
	}
}

func (fn *function) isClosure() bool { return strings.ContainsAny(fn.Name, "$|") }

// A Frame stands for some of the runs of a function.
type Frame struct {
	*graph.Function
	TypeArgs graph.TypeRef
	IsRoot   bool
	// Order is its place among the program's Frames.
	Order int
	// IsBlurred says that a bound has made it stand for calls that should have been kept apart.
	IsBlurred bool
	Callers   []Edge
	// Closures are the function values whose variables it has.
	Closures []*Object
	// Calls are those that it makes, and its escapes.
	Calls []*Call
	// Context is the first of the calls that it is kept apart for, if there are any. All are of one instruction.
	Context *Call
	// Whole is set in a frame that makes just one call, for one Row of a table. It has all other values from there.
	Whole *Frame
	Row   *Object

	program  *Program
	function *function
	nodes    []*node
	results  []*node
	calls    map[graph.Reg]*Call
	// origin is what it is kept apart for, and nesting counts the receivers among that which were made for another receiver.
	origin  origin
	nesting uint8
	// rowReg holds the Row, and rowNodes what is computed from that.
	rowReg   graph.Reg
	rowNodes map[graph.Reg]*node
}

// An Edge is one way into a frame.
type Edge struct {
	*Call
	// Via is the box or the closure through which the call goes, if any.
	Via *Object
	// IsGuess says that it is only not ruled out.
	IsGuess bool
}

// At returns an instruction.
func (f *Frame) At(reg graph.Reg) Site { return Site{f, &f.Code()[reg]} }

// Returns has the instructions by which it returns something.
func (f *Frame) Returns() []graph.Reg { return f.function.returns }

// Objects returns all that a register may point to.
func (f *Frame) Objects(reg graph.Reg) []*Object { return f.program.settled(f.node(reg)) }

// Has reports whether an object is among those.
func (f *Frame) Has(reg graph.Reg, o *Object) bool {
	return len(f.Objects(reg)) > 0 && f.node(reg).has(o)
}

// ShapeOf returns the shape of an instruction's value under the frame's type arguments.
func (f *Frame) ShapeOf(in *graph.Instr) graph.Shape {
	if in.Shape != graph.Generic {
		return in.Shape
	}
	if shape := in.Type.With(f.TypeArgs).Shape(); shape != graph.Generic {
		return shape
	}
	return graph.Reference
}

// Owner returns the frame that has a register's value: this one, unless it is for a row that the value does not depend on.
func (f *Frame) Owner(reg graph.Reg) *Frame {
	if f.Whole == nil || f.dependsOnRow(reg, 0) {
		return f
	}
	return f.Whole
}

const maxRowDepth = 8

func (f *Frame) dependsOnRow(reg graph.Reg, depth int) bool {
	in := &f.Code()[reg]
	if reg == f.rowReg {
		return true
	}
	goesOn := depth < maxRowDepth && graph.FollowsRow(in.Op)
	return goesOn && slices.ContainsFunc(in.Args, func(arg graph.Reg) bool { return arg != 0 && f.dependsOnRow(arg, depth+1) })
}

// IsRow reports whether a register holds the frame's Row.
func (f *Frame) IsRow(reg graph.Reg) bool { return f.Whole != nil && reg == f.rowReg }

// RowReg returns that register.
func (f *Frame) RowReg() graph.Reg { return f.rowReg }

func (f *Frame) rowFrame(reg graph.Reg, row *Object) *Frame {
	return &Frame{
		Function: f.Function, Order: f.Order, TypeArgs: f.TypeArgs, Context: f.Context, Whole: f, Row: row, program: f.program, function: f.function,
		origin: origin{object: row}, nesting: f.nesting, rowReg: reg, rowNodes: map[graph.Reg]*node{reg: f.program.single(row)},
	}
}

func (f *Frame) param(index int) *node {
	if index >= len(f.function.params) {
		return nil
	}
	return f.node(f.function.params[index])
}

func (f *Frame) result(index int) *node {
	for len(f.results) <= index {
		f.results = append(f.results, nil)
	}
	if f.results[index] == nil {
		f.results[index] = &node{}
		for _, reg := range f.function.returns {
			f.program.connect(f.node(f.Code()[reg].Arg(index)), f.results[index])
		}
	}
	return f.results[index]
}

func (f *Frame) start() {
	for _, reg := range f.function.effects {
		f.run(reg)
	}
}

func (f *Frame) run(reg graph.Reg) {
	p, in := f.program, &f.Code()[reg]
	switch in.Op {
	case graph.Store:
		f.store(in)
	case graph.Gives:
		// See Call.markUnread.
	case graph.Fill:
		p.fill(f.node(in.Arg(0)), f.CallAt(graph.Reg(in.Index)).foreign(filled), 0)
	default:
		f.CallAt(reg).start()
	}
}

func (f *Frame) store(in *graph.Instr) {
	p, shape, value := f.program, f.ShapeOf(in), f.node(in.Arg(1))
	isHandedOver := false
	p.watch(f.node(in.Arg(0)), func(o *Object) {
		switch {
		case o.Class == Outside:
			return
		case o.IsForeign && o.isDeepest():
			// It stands for all the fields below it, so a load from any of them would give the value, whatever its type.
			if !isHandedOver {
				isHandedOver = true
				f.Base().handOver(Site{f, in}, value)
			}
			return
		case o.Parent != nil || len(o.Writers) > 0:
			o.change()
		}
		switch o.Writers = append(o.Writers, Site{f, in}); shape {
		case graph.Reference:
			p.connect(value, p.content(o))
		case graph.Struct:
			p.watch(value, func(base *Object) { p.inherit(o, base) })
		}
	})
}

// fill makes variables copies of something foreign. It looks into a box, and behind a pointer.
func (p *Program) fill(targets *node, with *Object, depth int) {
	p.watch(targets, func(o *Object) {
		if o.Class != Box && o.Class != Closure && !o.IsForeign {
			o.change()
			p.inherit(o, with)
		}
		if depth < 2 && !o.IsForeign {
			p.fill(p.content(o), with, depth+1)
		}
	})
}
