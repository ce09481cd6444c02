package link

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file says which runs of a function get a frame of their own. Keeping each chain of calls apart takes time that
// is exponential in its length. So a frame is for one call instruction and one origin, which it hands down to its callees.

// An origin is the call at which a kind enters a chain of calls, or else the receiver or the row that holds it.
type origin struct {
	call   *graph.Instr
	object *Object
}

type frameKey struct {
	function      *function
	typeArgs      graph.TypeRef
	closure, self *Object
	call          *graph.Instr
	origin        origin
}

// The bounds on keeping frames apart: receivers that are made for receivers, and the instructions of all frames.
const (
	maxNesting = 2
	maxCloned  = 3_000_000
)

func (p *Program) frame(key frameKey, context *Call) *Frame {
	frame := p.frames[key]
	if frame != nil {
		return frame
	}
	fn := key.function
	if fn.frames++; fn.frames == 1 {
		fn.index()
	} else {
		p.cloned += len(fn.Code())
	}
	frame = &Frame{
		Function: fn.Function, Order: len(p.Frames), TypeArgs: key.typeArgs, Context: context,
		program: p, function: fn, origin: key.origin, nodes: make([]*node, len(fn.Code())),
	}
	switch {
	case key.self != nil:
		if frame.nesting = key.self.nesting() + 1; key.call == nil {
			frame.origin = origin{object: key.self}
		}
	case context != nil:
		frame.nesting = context.Frame.nesting
	case key.closure != nil:
		frame.origin, frame.nesting = key.closure.Frame.origin, key.closure.Frame.nesting
	}
	p.frames[key], p.Frames, p.waiting = frame, append(p.Frames, frame), append(p.waiting, frame)
	return frame
}

func (o *Object) nesting() uint8 {
	if frame := o.Root().Frame; frame != nil {
		return frame.nesting
	}
	return 0
}

// frameFor returns the frame in which a call runs a function.
func (p *Program) frameFor(c *Call, key frameKey) *Frame {
	fn := key.function
	takesKind := fn.Traits&graph.TakesKind != 0
	var context *Call
	if c.Op != graph.Escape && fn.Traits&(graph.TakesKind|graph.IsHelper) != 0 {
		// Wrappers that hand a call on, each to the next, all work for the first call.
		if context = c; c.Op == graph.Invoke && c.Frame.Context != nil && strings.HasSuffix(c.Frame.Name, "."+c.Name()) {
			context = c.Frame.Context
		}
		if key.call, key.origin = context.Instr, c.Frame.origin; key.origin == (origin{}) || c.isOrigin(takesKind) {
			key.origin = origin{call: c.Instr}
		}
	}
	isTooDeep := key.self != nil && key.self.nesting() >= maxNesting
	hasRoom := !isTooDeep && fn.frames < p.bounds.limitFor(fn) && p.cloned < maxCloned
	if p.frames[key] != nil || hasRoom {
		return p.frame(key, context)
	}
	shared := p.frame(frameKey{function: fn, typeArgs: key.typeArgs}, nil)
	shared.IsBlurred = shared.IsBlurred || takesKind || key.self != nil
	return shared
}

// isOrigin reports whether a call brings in what its callee depends on: a typed object or a command, or for a helper a constant.
func (c *Call) isOrigin(takesKind bool) bool {
	code := c.Frame.Code()
	if takesKind {
		return slices.ContainsFunc(c.Args, func(arg graph.Reg) bool {
			isObject := code[arg].Op == graph.Box && code[arg].Flags&graph.TellsKind != 0
			return isObject || code[arg].Op == graph.New && code[arg].Type.Name() == kube.CobraCommand
		})
	}
	return !slices.ContainsFunc(c.Args, func(arg graph.Reg) bool { return arg != 0 && code[arg].Op != graph.Const })
}
