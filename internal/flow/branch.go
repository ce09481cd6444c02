package flow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A condition is a test against zero that holds in a block. They form a list, nearest first.
type condition struct {
	subject ssa.Value
	summary.Guard
	screens bool // it is no test against zero and no guard, but shows that subject is not a watched constant
	outer   *condition
}

// maxConditions bounds the search through a block's conditions.
const maxConditions = 12

func (c *condition) nearest(yield func(*condition) bool) {
	for n := 0; c != nil && n < maxConditions && yield(c); n++ {
		c = c.outer
	}
}

// guards returns the conditions about which callers or clients may know more.
func (c *condition) guards() []summary.Guard {
	var guards []summary.Guard
	for c := range c.nearest {
		if len(guards) < maxGuards && !c.screens && !c.Holds() && slices.ContainsFunc(c.Value.Refs, func(r domain.Ref) bool {
			return r.IsSymbolic() || r.Root.Label != ""
		}) {
			guards = append(guards, c.Guard)
		}
	}
	return guards
}

// refine returns v, the value of subject, less what the conditions rule out.
func (f *frame) refine(conditions *condition, subject ssa.Value, v domain.Value) domain.Value {
	for c := range conditions.nearest {
		switch {
		case c.subject != subject || c.Zero:
		case c.screens:
			v = f.analyzer.notEqual(v)
		default:
			v = v.KnownSet()
		}
	}
	return v
}

// missing returns the input that has just been found to be zero, for which code here finds a fallback.
func (c *condition) missing() *domain.Atom {
	for c := range c.nearest {
		if a := c.Value.Only(); c.Zero && a != nil && a.IsInput() {
			return a
		}
	}
	return nil
}

// conditionsOn returns the conditions that hold on an edge.
func (f *frame) conditionsOn(from, to *ssa.BasicBlock) *condition {
	if subject := f.analyzer.notEqualOn(from, to); subject != nil {
		return &condition{subject: subject, screens: true, outer: f.blocks[from.Index].conditions}
	}
	subject, zero := code.EdgeTest(from, to)
	return f.withTest(subject, zero, f.blocks[from.Index].conditions)
}

// withTest adds to outer that subject is zero, or that it is not.
func (f *frame) withTest(subject ssa.Value, zero bool, outer *condition) *condition {
	if subject == nil || !f.analyzer.types.follows(subject.Type()) {
		return outer
	}
	if flag, ok := subject.(*ssa.Phi); ok && code.IsBasic(flag.Type(), types.IsBoolean) {
		outer = f.implied(flag, zero, outer)
	}
	v := f.unrefined(subject)
	if v.Only() == f.universe.Top {
		return outer
	}
	return &condition{subject: subject, Guard: summary.Guard{Value: v, Zero: zero}, outer: outer}
}

func (f *frame) conditionsOf(b *ssa.BasicBlock) *condition {
	switch {
	case len(b.Preds) == 1:
		return f.conditionsOn(b.Preds[0], b)
	case b.Idom() != nil:
		return f.blocks[b.Idom().Index].conditions
	}
	return nil
}

// branch takes the edges that the condition allows. Where it has shown that a variable or field is
// set, or is not a watched constant, the heap says so, for later loads of the same place.
func (f *frame) branch(instruction *ssa.If) {
	b := instruction.Block()
	for i, next := range b.Succs {
		out := edge{f.memory.heap, true}
		if subject, zero := code.EdgeTest(b, next); subject != nil && f.analyzer.types.follows(subject.Type()) {
			v := f.value(subject)
			out.taken = !summary.Guard{Value: v, Zero: zero}.Fails()
			if !zero && out.taken {
				out.heap = f.assume(subject, domain.Value.KnownSet)
			}
		} else if subject := f.analyzer.notEqualOn(b, next); subject != nil {
			v := f.value(subject)
			out = edge{f.assume(subject, f.analyzer.notEqual), v.IsEmpty() || !f.analyzer.notEqual(v).IsEmpty()}
		}
		f.blocks[b.Index].exits[i] = out
	}
}

// assume returns the heap in which the place that subject was loaded from is narrowed, if it still holds that.
func (f *frame) assume(subject ssa.Value, narrow func(domain.Value) domain.Value) domain.Heap {
	before := f.memory.heap
	load, ok := subject.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return before
	}
	defer func() { f.memory.heap = before }()
	pointers := f.value(load.X)
	if !f.memory.load(pointers).Equal(f.value(subject)) {
		return before
	}
	for _, r := range pointers.Refs {
		if r.IsPointer() && !isElement(r.Atom) && !r.IsOutOfSight() {
			f.memory.put(r.Atom, narrow(f.memory.at(f.memory.heap, r.Atom)))
		}
	}
	return f.memory.heap
}

func (f *frame) phi(phi *ssa.Phi) domain.Value {
	b := phi.Block()
	v := f.values[phi]
	for i, operand := range phi.Edges {
		if !f.incoming(b, i).taken {
			continue
		}
		conditions := f.conditionsOn(b.Preds[i], b)
		incoming := f.refine(conditions, operand, f.unrefined(operand))
		if f.presumed.rulesOutEdge(b.Preds[i], b) {
			incoming = f.unwitnessed(incoming)
		}
		v = f.universe.Join(v, incoming.FallbackFor(f.onlyIfZero(conditions, b.Preds[i], b)))
	}
	return v
}

// failsForCertain reports whether a return statement's last result is an error that is not nil.
func failsForCertain(ret *ssa.Return) bool {
	if len(ret.Results) == 0 || ret.Results[len(ret.Results)-1].Type() != code.ErrorType {
		return false
	}
	err := code.Unspilled(ret.Results[len(ret.Results)-1])
	if code.IsZero(err) {
		return false
	}
	if _, concrete := err.(*ssa.MakeInterface); concrete || makesError(err) {
		return true
	}
	if b := ret.Block(); len(b.Preds) == 1 {
		subject, zero := code.EdgeTest(b.Preds[0], b)
		return subject != nil && !zero && subject.Type() == code.ErrorType && (subject == err || wraps(err, subject) || sameVariable(subject, err))
	}
	return false
}

func sameVariable(a, b ssa.Value) bool {
	x, isLoad := a.(*ssa.UnOp)
	y, isAlsoLoad := b.(*ssa.UnOp)
	return isLoad && isAlsoLoad && x.X == y.X
}

// makesError reports whether v is built from a message, as by errors.New or fmt.Errorf.
func makesError(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	if !ok || call.Call.StaticCallee() == nil {
		return false
	}
	name := call.Call.StaticCallee().Name()
	return name == "Errorf" || name == "New"
}

// wraps reports whether v is built from cause and a message.
func wraps(v, cause ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	return ok && len(call.Call.Args) > 1 && call.Call.Args[0] == cause && code.IsBasic(call.Call.Args[1].Type(), types.IsString)
}
