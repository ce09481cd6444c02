package summary

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// An Event is something that a function does, itself or through its callees.
type Event struct {
	Kind        model.EventKind
	Name, Owner string // Name is the callee, for the event of a model
	Args        []domain.Value
	// Pos is the statement of this function that leads to the event, and Origin the one that does it.
	Pos, Origin domain.Pos
	// Guards are the nearest conditions on which it happens.
	Guards []Guard
	Timing Timing
	// Inherited says that the event is from a callee's summary, and so is in the callee's FuncInfo too.
	Inherited bool
	// InLiteral marks the event of a store that is part of a composite literal.
	InLiteral bool
	// ControlDependent says that it depends on a test of its own arguments that Guards cannot express: a
	// comparison of strings, a type switch or a predicate, here or in a callee. For an Invoke, it may
	// also be a test of nothing but the object that holds the receiver.
	ControlDependent bool
	// InCallback says that it happens in a function value that a callee runs, so that its order
	// against that callee's own events is not known.
	InCallback bool
	// Entry is the method that a library calls at some later time, if that is what leads to the event.
	Entry string
	// Conditional says that a branch, other than on an error, may lead past it, here or in a callee.
	Conditional bool
	// Relayed says that code which is not followed makes one of the calls that lead to it, and goes on afterwards.
	Relayed bool

	Route      *domain.Trace
	Unresolved *UnresolvedCall // for an Unresolved
	Point      Point
	// For an inherited event: the summary, and the event's index there.
	From  *Function
	Index int
}

// Timing says when an event happens, against the statement that leads to it.
type Timing uint8

// The timings. Each but Now may follow any other event.
const (
	Now        Timing = iota
	Later             // in a callback that was stored or registered
	Concurrent        // in a goroutine
)

// A Guard is a condition: that Value is zero, or that it is not.
type Guard struct {
	Value domain.Value
	Zero  bool
}

// Holds reports whether the condition is certainly met.
func (g Guard) Holds() bool {
	if g.Zero {
		return g.Value.IsZero()
	}
	return g.Value.IsSet()
}

// Fails reports whether it is certainly not.
func (g Guard) Fails() bool { return Guard{g.Value, !g.Zero}.Holds() }

func (e *Event) HasGuard(g Guard) bool {
	return slices.ContainsFunc(e.Guards, func(h Guard) bool { return g.Zero == h.Zero && g.Value.Equal(h.Value) })
}

// Calls returns the calls that lead from Pos to Origin.
func (e *Event) Calls() []domain.Hop { return e.Route.AppendTo(nil) }

// IsUse reports whether the event puts its first argument to use, as against making or accessing it.
func (e *Event) IsUse() bool {
	switch e.Kind {
	case model.Born, model.Return, model.Read, model.Write, model.Invoke:
		return false
	}
	return len(e.Args) > 0 && !e.Kind.IsAccess()
}

// Mentions reports whether one of the event's arguments may be a.
func (e *Event) Mentions(a *domain.Atom) bool {
	return slices.ContainsFunc(e.Args, func(v domain.Value) bool { return v.Has(a) })
}

// String describes the event for debugging.
func (e *Event) String() string {
	return fmt.Sprintf("%s %s %v guards=%v timing=%d", e.Kind, e.Name, e.Args, e.Guards, e.Timing)
}

// A Point orders events. Each call that one instruction leads to has a step of its own.
type Point struct{ Block, Instruction, Step int32 }

func (p Point) SameInstruction(q Point) bool {
	return p.Block == q.Block && p.Instruction == q.Instruction
}

func (p Point) Before(q Point) bool {
	return p.Instruction < q.Instruction || p.Instruction == q.Instruction && p.Step < q.Step
}

// InCallee returns an inherited event as the callee saw it, in terms of its own parameters, and
// else nil. What was already wrong with that one has been reported there.
func (e *Event) InCallee() *Event {
	if !e.Inherited || e.From == nil {
		return nil
	}
	return e.From.Events[e.Index]
}

// Hash is the same for events that callers need not tell apart. Hashes only ever meet in one
// function, where a collision of 64 bits is out of reach.
func (e *Event) Hash() uint64 {
	h := maphash.String(domain.HashSeed, string(e.Kind)) + uint64(e.Timing)
	if e.Kind != model.Invoke {
		h = domain.Mix(h, maphash.String(domain.HashSeed, e.Name))
	}
	if e.Kind == model.Write {
		h = domain.Mix(h, uint64(e.Origin))
	}
	if e.Kind == model.Send {
		h = domain.Mix(h, maphash.String(domain.HashSeed, e.Entry))
	}
	for _, arg := range e.Args {
		h = arg.Hash(domain.Mix(h, 0))
	}
	return h
}

// Subject returns what the event is about: its first argument.
func (e *Event) Subject() domain.Value { return e.Arg(0) }

// Arg returns an argument, or an empty value if there are not so many.
func (e *Event) Arg(i int) domain.Value {
	if i >= len(e.Args) {
		return domain.Value{}
	}
	return e.Args[i]
}
