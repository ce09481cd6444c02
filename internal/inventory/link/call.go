package link

import (
	"slices"
	"strconv"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A Call is a call or an escape in one frame.
type Call struct {
	Site
	// Callee is that of the instruction, or of the function value that it applies. It is nil if unread code made that.
	Callee  *graph.Callee
	Targets []*Frame
	// IsUnread says that it may go to unread code.
	IsUnread bool
	// Rows make the call in its place, if it is made once for each row of a table.
	Rows []*Call

	reg graph.Reg
	// whole is the call that this is a row of, and else itself. It has the results.
	whole     *Call
	results   []*node
	foreigns  []*Object
	receivers *node
	seen      map[visit]bool
	hasRun    bool // of the deferred effects
}

// A visit is something that a call has been through, and need not go through again.
type visit struct {
	object  *Object
	frame   *Frame
	method  string
	isGuess bool
}

func (c *Call) isFirst(v visit) bool {
	if c.seen[v] {
		return false
	} else if c.seen == nil {
		c.seen = map[visit]bool{}
	}
	c.seen[v] = true
	return true
}

// CallAt returns the call that an instruction makes.
func (f *Frame) CallAt(reg graph.Reg) *Call {
	if f.Whole != nil {
		return f.Whole.CallAt(reg)
	}
	c := f.calls[reg]
	if c == nil {
		if f.calls == nil {
			f.calls = map[graph.Reg]*Call{}
		}
		c = &Call{Site: f.At(reg), Callee: f.Code()[reg].Callee, reg: reg}
		c.whole, f.calls[reg] = c, c
	}
	return c
}

// Cause returns the unread call on whose behalf this one is made, or nil.
func (c *Call) Cause() *Call {
	if c.Flags&graph.Deferred == 0 {
		return nil
	}
	return c.Frame.CallAt(graph.Reg(c.Index))
}

// Argument returns the objects of one argument. Those of the receiver are the ones for which the call is unread.
func (c *Call) Argument(position int) []*Object {
	if position == 0 && c.Op != graph.Call {
		return c.Frame.program.settled(c.receivers)
	}
	return c.Frame.Objects(c.Arg(position))
}

// Made returns the foreign object that is one of its results, or nil.
func (c *Call) Made(result int) *Object {
	if i := slices.IndexFunc(c.foreigns, func(o *Object) bool { return o.Result == result }); i >= 0 {
		return c.foreigns[i]
	}
	return nil
}

// Given returns the instruction that gives a result in place of unread code, if there is one.
func (c *Call) Given(result int) *graph.Instr {
	for _, reg := range c.Frame.function.deferred[c.reg] {
		in := &c.Frame.Code()[reg]
		isFirstResult := in.Text == "" && result == 0
		if in.Op == graph.Gives && (isFirstResult || in.Text == strconv.Itoa(result)) {
			return in
		}
	}
	return nil
}

// These stand in Object.Result for what is no result.
const (
	passed = -1 - iota
	filled
)

// IsDecoded reports whether a foreign object is what a decoder writes.
func (o *Object) IsDecoded() bool { return o.Class == Foreign && o.Result == filled }

// IsPassed reports whether it is an argument that unread code passes.
func (o *Object) IsPassed() bool { return o.Class == Foreign && o.Result == passed }

func (c *Call) foreign(result int) *Object {
	o := c.Made(result)
	if o == nil {
		o = c.Frame.program.newObject(Foreign, c.Frame, c.Instr)
		if o.Call, o.Result = c, result; result >= 0 && c.Callee != nil && result < len(c.Callee.Results) {
			o.Type = graph.TypeRef(c.Callee.Results[result])
		}
		c.foreigns = append(c.foreigns, o)
	}
	return o
}

func (c *Call) result(index int) *node {
	for len(c.results) <= index {
		c.results = append(c.results, nil)
	}
	if c.results[index] == nil {
		c.results[index] = &node{}
		for _, part := range append(c.Rows[:len(c.Rows):len(c.Rows)], c) {
			for _, target := range part.Targets {
				c.Frame.program.connect(target.result(index), c.results[index])
			}
			if part.IsUnread {
				part.giveUnread(index)
			}
		}
	}
	return c.results[index]
}

func (c *Call) giveUnread(index int) {
	p, to, given := c.Frame.program, c.whole.results[index], c.Given(index)
	if given != nil {
		p.connect(c.whole.Frame.node(given.Arg(0)), to)
	}
	if given == nil || given.Flags&graph.Besides != 0 {
		p.add(to, c.foreign(index))
	}
}

func (c *Call) start() {
	p, f := c.Frame.program, c.Frame
	if !c.Op.IsCall() || c.Index == 0 || c.Flags&graph.Deferred != 0 {
		c.resolve()
		return
	}
	p.watchRows(f.node(graph.Reg(c.Index)), func(row *Object) {
		part := &Call{Site: Site{f.rowFrame(graph.Reg(c.Index), row), c.Instr}, Callee: c.Callee, reg: c.reg, whole: c}
		c.Rows = append(c.Rows, part)
		part.resolve()
	})
	p.lastResorts = append(p.lastResorts, func() {
		if len(c.Rows) == 0 {
			c.resolve()
		}
	})
}

func (c *Call) resolve() {
	p, first := c.Frame.program, c.Frame.node(c.Arg(0))
	c.whole.Frame.Calls = append(c.whole.Frame.Calls, c)
	switch c.Op {
	case graph.Call:
		if fn := p.functions[c.Callee.Name]; fn != nil {
			c.bind(Edge{Call: c}, frameKey{function: fn, typeArgs: c.Type.With(c.Frame.TypeArgs)}, first)
			return
		}
		c.markUnread(nil)
		if fn := p.functions[c.Callee.Name+graph.LeftOut]; fn != nil {
			c.bind(Edge{Call: c}, frameKey{function: fn}, nil)
		}
	case graph.Invoke:
		p.watch(first, func(o *Object) { c.dispatch(Edge{Call: c, Via: o}, o, c.Name()) })
		// A client that nothing in sight has made still makes its request.
		if c.Callee.Op.Class != api.Unknown {
			p.lastResorts = append(p.lastResorts, func() {
				if len(c.Targets) == 0 && !c.IsUnread {
					c.markUnread(nil)
				}
			})
		}
	case graph.Apply:
		p.watch(first, func(o *Object) { c.apply(Edge{Call: c, Via: o}, o) })
	case graph.Escape:
		p.watch(first, func(o *Object) { c.escape(o, c.Text, c.Flags&graph.Reflective != 0) })
	}
}

// bind runs a function for a call. A method whose receiver holds a kind is run for each receiver alone.
func (c *Call) bind(edge Edge, key frameKey, receivers *node) {
	p := c.Frame.program
	if key.function.Traits&graph.HoldsKind == 0 || receivers == nil {
		c.enter(edge, key, receivers)
		return
	}
	p.watch(receivers, func(self *Object) {
		own := key
		own.self = self
		c.enter(edge, own, p.single(self))
	})
	p.lastResorts = append(p.lastResorts, func() {
		if len(receivers.objects) == 0 {
			c.enter(edge, key, nil)
		}
	})
}

func (c *Call) enter(edge Edge, key frameKey, receivers *node) {
	p := c.Frame.program
	frame := p.frameFor(c, key)
	if key.closure != nil && !slices.Contains(frame.Closures, key.closure) {
		frame.capture(key.closure)
	}
	p.connect(receivers, frame.param(0))
	if c.Op != graph.Call && !c.isFirst(visit{object: edge.Via, frame: frame, isGuess: edge.IsGuess}) {
		return
	}
	if frame.Callers = append(frame.Callers, edge); edge.Via != nil && (c.Op == graph.Escape || c.Flags&graph.Deferred != 0) {
		edge.Via.runs = append(edge.Via.runs, frame)
	}
	if len(c.Targets) > 0 && (!c.isFirst(visit{frame: frame, method: "target"}) || c.Targets[0] == frame) {
		return
	}
	c.Targets = append(c.Targets, frame)
	for position := 1; position < len(frame.function.params); position++ {
		if param := frame.param(position); param != nil && c.Op == graph.Escape {
			p.add(param, c.foreign(passed))
			// As in dependency injection, it may be one that the program has handed over.
			if t := frame.At(frame.function.params[position]).Type; t != "" {
				p.connect(nodeOf(p.escaped, t.Name()), param)
			}
		} else if param != nil {
			p.connect(c.Frame.node(c.Arg(position)), param)
		}
	}
	for index, result := range c.whole.results {
		if result != nil {
			p.connect(frame.result(index), result)
		}
	}
	if c.Op == graph.Escape {
		c.escapeResults(frame)
	}
}

// markUnread notes that the call goes to unread code, for some receivers.
func (c *Call) markUnread(receivers *node) {
	p := c.Frame.program
	if c.Op == graph.Escape {
		return
	}
	if c.receivers == nil {
		c.receivers = &node{}
	}
	if p.connect(receivers, c.receivers); c.IsUnread {
		return
	}
	c.IsUnread, p.Unread = true, append(p.Unread, c)
	for position, arg := range c.Args {
		if position == 0 && c.Op != graph.Call {
			c.noteUse(c.receivers, 0)
		} else {
			c.noteUse(c.Frame.node(arg), position)
		}
	}
	for index, result := range c.whole.results {
		if result != nil {
			c.giveUnread(index)
		}
	}
	if !c.whole.hasRun {
		c.whole.hasRun = true
		for _, reg := range c.Frame.function.deferred[c.reg] {
			c.whole.Frame.run(reg)
		}
	}
}

func (c *Call) noteUse(objects *node, position int) {
	c.Frame.program.watch(objects, func(o *Object) {
		if o.Class == Box {
			c.Frame.program.watch(o.content, func(o *Object) { o.use(c, position) })
		} else {
			o.use(c, position)
		}
	})
}

func (o *Object) use(c *Call, position int) {
	if o.Class != Outside && o.Class != Closure {
		o.Uses = append(o.Uses, Use{c, position})
	}
}

// Escapes returns those by which an unread call is handed its arguments.
func (c *Call) Escapes() (escapes []*Call) {
	for _, reg := range c.Frame.function.deferred[c.reg] {
		if c.Frame.Code()[reg].Op == graph.Escape {
			escapes = append(escapes, c.Frame.CallAt(reg))
		}
	}
	return escapes
}

// Passed returns what an escape passes to the functions that it calls, or nil.
func (c *Call) Passed() *Object { return c.Made(passed) }

// Step is what the call does if it is unread.
func (c *Call) Step() api.Step {
	if c == nil || c.Callee == nil {
		return ""
	}
	return c.Callee.Op.Step
}

// Name is the callee's own, with no package or type.
func (c *Call) Name() string {
	if c.Callee == nil {
		return "a function value"
	}
	return model.BareName(c.Callee.Name)
}

// Named returns the argument for the first parameter that has one of the names, or 0.
func (c *Call) Named(names ...string) graph.Reg {
	if c.Callee == nil {
		return 0
	}
	return c.Arg(slices.IndexFunc(c.Callee.Params, func(name string) bool { return slices.Contains(names, name) }))
}

// Sends reports whether the call is a request if it is unread, by a method that has one of the names.
func (c *Call) Sends(names ...string) bool {
	return c != nil && c.Callee != nil && c.Callee.Op.Class == api.Sends && slices.Contains(names, c.Name())
}
