package link

import (
	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// node returns the node of a register, which is made when it is first asked for. It is nil for a scalar.
func (f *Frame) node(reg graph.Reg) *node {
	if reg == 0 {
		return nil
	}
	in := &f.Code()[reg]
	if f.Whole != nil {
		if f.Owner(reg) != f {
			return f.Whole.node(reg)
		} else if f.rowNodes[reg] == nil && f.ShapeOf(in) > graph.Scalar {
			f.rowNodes[reg] = f.compute(in)
		}
		return f.rowNodes[reg]
	}
	if f.nodes[reg] != nil || f.ShapeOf(in) <= graph.Scalar {
		return f.nodes[reg]
	}
	if in.Op == graph.Merge {
		f.nodes[reg] = &node{}
		for i := 0; i < len(in.Args); i += 2 {
			f.program.connect(f.node(in.Args[i]), f.nodes[reg])
		}
		return f.nodes[reg]
	}
	// Its operands come first, since a loop may lead from them back to here.
	for _, arg := range in.Args {
		if in.Op != graph.Result {
			f.node(arg)
		}
	}
	if f.nodes[reg] == nil {
		f.nodes[reg] = f.compute(in)
	}
	return f.nodes[reg]
}

func (f *Frame) compute(in *graph.Instr) *node {
	p := f.program
	switch in.Op {
	case graph.Free:
		return f.free(int(in.Index))
	case graph.New:
		o := p.newObject(Variable, f, in)
		o.Type = in.Type.With(f.TypeArgs)
		return p.single(o)
	case graph.Global:
		return p.single(p.Global(in.Text))
	case graph.Outside:
		return p.single(p.newObject(Outside, f, in))
	case graph.Func:
		return p.single(p.newObject(Closure, f, in))
	case graph.Stub:
		return p.single(p.newObject(Stub, f, in))
	case graph.Box:
		return f.box(in)
	case graph.Unbox:
		return f.unbox(in)
	case graph.Narrow:
		return p.derive(f.node(in.Arg(0)), func(o *Object, to *node) {
			holds, fails := f.Passes(in, o)
			if in.Flags&graph.Negated != 0 {
				holds = fails
			}
			if holds {
				p.add(to, o)
			}
		})
	case graph.Field:
		return p.field(f.node(in.Arg(0)), in.Text)
	case graph.Element:
		if in.Flags&graph.Written != 0 {
			p.watch(f.node(in.Arg(0)), p.addBlank)
		}
		return p.element(f.node(in.Arg(0)), in.Text)
	case graph.Load:
		if f.ShapeOf(in) == graph.Struct {
			return f.node(in.Arg(0))
		}
		return p.load(f.node(in.Arg(0)))
	case graph.Result:
		return f.CallAt(in.Arg(0)).result(int(in.Index))
	}
	return &node{}
}

func (f *Frame) free(index int) *node {
	n := &node{}
	for _, closure := range f.Closures {
		f.program.connect(closure.Frame.node(closure.Arg(index)), n)
	}
	return n
}

// capture gives a frame the variables of a closure.
func (f *Frame) capture(closure *Object) {
	if f.Closures = append(f.Closures, closure); len(f.Closures) == 1 && len(f.Callers) == 0 {
		return
	}
	for reg, in := range f.Code() {
		if in.Op == graph.Free && f.nodes[reg] != nil {
			f.program.connect(closure.Frame.node(closure.Arg(int(in.Index))), f.nodes[reg])
		}
	}
}

func (p *Program) field(records *node, name string) *node {
	if records != nil && records.isSingle() {
		return p.single(p.part(records.objects[0], name))
	}
	return p.derive(records, func(o *Object, to *node) { p.add(to, p.part(o, name)) })
}

func (p *Program) element(containers *node, key string) *node {
	all := p.derive(containers, func(o *Object, to *node) { p.connect(p.elements(o), to) })
	if key == "" {
		return all
	}
	return p.derive(all, func(o *Object, to *node) {
		if o.Name == key || o.Name == graph.AnyKey || !o.IsElement() {
			p.add(to, o)
		}
	})
}

// addBlank gives a list an element, unless a literal does.
func (p *Program) addBlank(list *Object) {
	if !list.IsForeign {
		p.lastResorts = append(p.lastResorts, func() {
			if len(p.elements(list).objects) == 0 {
				p.part(list, graph.AnyKey)
			}
		})
	}
}

func (p *Program) load(addresses *node) *node {
	if addresses != nil && addresses.isSingle() {
		return p.content(addresses.objects[0])
	}
	return p.derive(addresses, func(o *Object, to *node) { p.connect(p.content(o), to) })
}

func (f *Frame) box(in *graph.Instr) *node {
	p, t := f.program, in.Type.With(f.TypeArgs)
	if t.IsInterface() { // a type argument
		return f.node(in.Arg(0))
	}
	o := p.newObject(Box, f, in)
	if o.Type, o.content = t, f.node(in.Arg(0)); o.content == nil {
		o.content = &node{}
	}
	if described := p.types[t.Name()]; described != nil {
		for _, method := range described.Methods {
			p.add(nodeOf(p.boxes, method), o)
		}
	}
	return p.single(o)
}

func nodeOf(nodes map[string]*node, key string) *node {
	if nodes[key] == nil {
		nodes[key] = &node{}
	}
	return nodes[key]
}

// unbox lets what is foreign through. It may also be one of the program's own values that unread code has kept.
func (f *Frame) unbox(in *graph.Instr) *node {
	p, t, isOpen := f.program, in.Type.With(f.TypeArgs), false
	if t.IsInterface() {
		return f.node(in.Arg(0))
	}
	return p.derive(f.node(in.Arg(0)), func(o *Object, to *node) {
		if o.Class == Box {
			if o.Type.Is(t) || o.Type.Shape() == graph.Generic || t.Shape() == graph.Generic {
				p.connect(o.content, to)
			}
			return
		}
		if p.add(to, o); !isOpen && p.types[t.Name()] != nil {
			isOpen = true
			p.connect(nodeOf(p.escaped, t.Name()), to)
		}
	})
}
