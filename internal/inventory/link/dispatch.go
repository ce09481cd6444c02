package link

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// This file finds the functions behind interfaces and function values, and those that unread code calls.

// dispatch calls a method of an interface's value.
func (c *Call) dispatch(edge Edge, o *Object, method string) {
	p := c.Frame.program
	switch {
	case !c.isFirst(visit{object: o, method: method, isGuess: edge.IsGuess}):
	case o.Class == Box:
		c.callMethod(edge, o, o.Type, method, p.receiversIn(o))
	default:
		if c.markUnread(p.single(o)); c.Op == graph.Invoke && c.Callee.Interface != "" && c.isFirst(visit{method: "guess"}) {
			c.guess(method)
		}
	}
}

func (p *Program) receiversIn(box *Object) *node {
	if box.Flags&graph.Indirect == 0 {
		return box.content
	}
	receivers := &node{} // the method may take the pointer, or what it points to
	p.connect(box.content, receivers)
	p.connect(p.load(box.content), receivers)
	return receivers
}

// guess is for a value of the program's own interface that comes from unread code. It may be any that fits.
func (c *Call) guess(method string) {
	p := c.Frame.program
	p.watch(p.boxesFor(method, c.Callee.Interface), func(o *Object) {
		edge := Edge{Call: c, Via: o, IsGuess: true}
		switch all := p.guessed[guessKey{o.Type, method, c.Callee.Interface}]; {
		case all == nil:
			c.dispatch(edge, o, method)
		case c.fits(p.functions[o.Type.Name()+"."+method]):
			c.callMethod(edge, o, o.Type, method, all)
		}
	})
}

// fits reports whether a method takes as many arguments as the call gives. Types list their methods by name alone.
func (c *Call) fits(method *function) bool { return method.Arity == 0 || method.Arity == len(c.Args) }

// A guessKey names the receivers of one type that a call of an interface's method may have.
type guessKey struct {
	receiver        graph.TypeRef
	method, methods string
}

// boxesFor returns those that may have a method and all others of its interface. Each is tested once, however many calls ask.
// Where the method has code, the first box of a type stands for the rest, or each call would be made for each box.
func (p *Program) boxesFor(method, methods string) *node {
	key := method + " of " + methods
	if p.boxes[key] != nil {
		return p.boxes[key]
	}
	fitting := nodeOf(p.boxes, key)
	p.watch(nodeOf(p.boxes, method), func(o *Object) {
		like := guessKey{o.Type, method, methods}
		if all := p.guessed[like]; all != nil {
			p.connect(p.receiversIn(o), all)
			return
		}
		if fits, _ := p.hasMethods(o.Type, methods); !fits {
			return
		}
		if p.functions[o.Type.Name()+"."+method] != nil {
			p.guessed[like] = &node{}
			p.connect(p.receiversIn(o), p.guessed[like])
		}
		p.add(fitting, o)
	})
	return fitting
}

// callMethod calls the method of a type, which may have it from an embedded field. The receivers are in box, or in a field of that.
func (c *Call) callMethod(edge Edge, box *Object, t graph.TypeRef, method string, receivers *node) {
	p := c.Frame.program
	if fn := p.functions[t.Name()+"."+method]; fn != nil {
		c.bind(edge, frameKey{function: fn, typeArgs: t.Arguments()}, receivers)
		return
	}
	described := p.types[t.Name()]
	if described == nil {
		c.callUnread(edge, box, t, receivers)
		return
	}
	i := slices.IndexFunc(described.Embedded, func(e graph.Embedded) bool { return slices.Contains(e.Methods, method) })
	if i < 0 {
		if slices.Contains(described.Methods, method) {
			c.callUnread(edge, box, t, receivers)
		}
		return
	}
	inner, field := described.Embedded[i].Type.With(t.Arguments()), p.field(receivers, described.Embedded[i].Field)
	if inner.Shape() != graph.Struct {
		field = p.load(field)
	}
	if inner.IsInterface() {
		p.watch(field, func(o *Object) { c.dispatch(edge, o, method) })
	} else {
		c.callMethod(edge, box, inner, method, field)
	}
}

// callUnread calls a method with no code. If its type is one of functions, as http.HandlerFunc is, it calls the function.
func (c *Call) callUnread(edge Edge, box *Object, t graph.TypeRef, receivers *node) {
	p := c.Frame.program
	if t.Is(box.Type) {
		c.markUnread(p.single(box))
	} else {
		c.markUnread(receivers)
	}
	p.watch(receivers, func(o *Object) {
		if o.Class == Closure {
			c.apply(edge, o)
		}
	})
}

// apply calls a function value.
func (c *Call) apply(edge Edge, o *Object) {
	p := c.Frame.program
	if o.Class == Stub {
		c.applyStub(o)
		return
	}
	if o.Class != Closure {
		if o.IsForeign && c.Op == graph.Apply {
			c.applyForeign(o)
		}
		return
	}
	key := frameKey{function: p.functions[o.Text], typeArgs: o.Instr.Type.With(o.Frame.TypeArgs)}
	if o.Flags&graph.Inherits != 0 {
		key.typeArgs = o.Frame.TypeArgs
	}
	if len(o.Args) > 0 {
		key.closure = o
	}
	switch {
	case key.function != nil:
		c.enter(edge, key, nil)
	case c.Callee == nil || c.Callee == o.Callee:
		c.Callee = o.Callee
		c.markUnread(nil)
	case c.Op == graph.Apply && o.Callee != nil: // each callee with no code needs a call of its own
		other := &Call{Site: c.Site, Callee: o.Callee, reg: c.reg, whole: c.whole}
		c.whole.Rows = append(c.whole.Rows, other)
		other.markUnread(nil)
	}
}

func (c *Call) applyStub(stub *Object) {
	p := c.Frame.program
	for position := 1; position < len(c.Args) && c.Op != graph.Escape; position++ {
		slot := p.part(stub, "$"+strconv.Itoa(position))
		slot.Writers = append(slot.Writers, Site{c.Frame, &graph.Instr{Op: graph.Store, Shape: graph.Scalar, Args: []graph.Reg{0, c.Args[position]}}})
		p.connect(c.Frame.node(c.Args[position]), p.content(slot))
		if c.Frame.ShapeOf(&c.Frame.Code()[c.Args[position]]) > graph.Scalar { // it may be a struct
			p.watch(c.Frame.node(c.Args[position]), func(o *Object) {
				if o.Class == Variable || o.Class == Part {
					p.inherit(slot, o)
				}
			})
		}
	}
	for index := range int(stub.Index) {
		result := p.part(stub, graph.StubResult(index))
		p.connect(p.content(result), c.whole.result(index))
		p.lastResorts = append(p.lastResorts, func() {
			if len(result.Bases) > 0 { // it is a struct
				p.add(c.whole.result(index), result)
			}
		})
	}
}

// applyForeign calls a function that unread code made, and so hands it all the arguments.
func (c *Call) applyForeign(fn *Object) {
	p := c.Frame.program
	if c.markUnread(p.single(fn)); !c.isFirst(visit{method: "foreign"}) {
		return
	}
	var args []*node
	for _, arg := range c.Args[1:] {
		args = append(args, c.Frame.node(arg))
	}
	c.whole.Frame.handOver(c.Site, args...)
}

// handOver gives values to unread code at a place that has no instruction for that.
func (f *Frame) handOver(at Site, values ...*node) {
	escape := &Call{Site: Site{at.Frame, &graph.Instr{Op: graph.Escape, Guard: at.Guard, Pos: at.Pos}}}
	escape.whole, f.Calls = escape, append(f.Calls, escape)
	for _, value := range values {
		escape.escapeAll(value, 0)
	}
}

// maxHandedDepth bounds the lists and structs within each other that unread code is taken to look into.
const maxHandedDepth = 3

// escapeAll is escape for values whose types are not known here. Unread code can take apart a list, a map and its own structs.
func (c *Call) escapeAll(values *node, depth int) {
	p := c.Frame.program
	inside := func(part *Object) {
		c.escapeAll(p.content(part), depth+1)
		c.escapeAll(p.single(part), depth+1)
	}
	p.watch(values, func(o *Object) {
		c.escape(o, "", true)
		isData := o.Class == Variable || o.Class == Part
		if !isData || o.IsForeign || depth == maxHandedDepth || !c.isFirst(visit{object: o, method: "inside"}) {
			return
		}
		p.watch(p.elements(o), inside)
		if owner := model.Qualifier(o.Type.Name()); owner != "" && !p.IsRead(owner) {
			p.lastResorts = append(p.lastResorts, func() {
				for _, field := range o.parts {
					inside(field)
				}
			})
		}
	})
}

// escape calls what unread code may: a function, or some methods.
func (c *Call) escape(o *Object, methods string, isReflective bool) {
	p, edge := c.Frame.program, Edge{Call: c, Via: o}
	if o.Class == Closure && c.isFirst(visit{object: o}) {
		c.apply(edge, o)
	}
	if o.Class != Box || !c.isFirst(visit{object: o, method: "escape " + methods}) {
		return
	}
	described := p.types[o.Type.Name()]
	if described == nil {
		if o.Type.Shape() == graph.Reference {
			c.callUnread(edge, o, o.Type, o.content)
		}
		return
	}
	o.HasEscaped = true
	p.connect(o.content, nodeOf(p.escaped, o.Type.Name()))
	for method := range strings.FieldsSeq(methods) {
		if slices.Contains(described.Methods, method) {
			c.dispatch(edge, o, method)
		}
	}
	if isReflective {
		p.lastResorts = append(p.lastResorts, func() { c.reflect(o, described) })
	}
}

// reflect calls the exported methods that nothing else does. They may be there for reflection to find.
func (c *Call) reflect(o *Object, described *graph.Type) {
	for _, method := range described.Methods {
		if fn := c.Frame.program.functions[described.Name+"."+method]; fn != nil && fn.frames == 0 && token.IsExported(method) {
			c.dispatch(Edge{Call: c, Via: o, IsGuess: true}, o, method)
		}
	}
}

// escapeResults hands over what a function returns to unread code.
func (c *Call) escapeResults(frame *Frame) {
	for _, reg := range frame.function.returns {
		in := &frame.Code()[reg]
		if in.Flags&graph.Failing != 0 {
			continue
		}
		for _, result := range in.Args {
			c.Frame.program.watch(frame.node(result), func(o *Object) {
				if c.escape(o, in.Text, false); o.Class == Variable && c.Frame.program.types[o.Type.Name()] != nil {
					c.Frame.program.add(nodeOf(c.Frame.program.escaped, o.Type.Name()), o)
				}
			})
		}
	}
}
