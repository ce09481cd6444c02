package flow

import (
	"fmt"
	"slices"
)

// An EventKind names something that a function does. Models add kinds of their own.
type EventKind string

// The kinds that the engine emits, where the Library watches for them.
const (
	// Send has the channel as its argument.
	Send EventKind = "send"
	// Receive has the channel, and all the channels of its select statement.
	Receive EventKind = "receive"
	// Write has a pointer to the struct, the value stored, and the struct as it was before.
	// Name is the path of the field, as in "A.B", and Owner the struct's type.
	Write EventKind = "write"
	// Read has a pointer to the struct, and the value loaded. Name and Owner are as for Write;
	// Name is empty where the whole struct is copied.
	Read EventKind = "read"
	// Invoke has the receiver of a method call. Name is the method, and Owner the receiver's type.
	Invoke EventKind = "invoke"
	// Return has the results of a return statement that does not certainly fail, then what each
	// points to. It is not passed on to callers.
	Return EventKind = "return"

	// born has a labelled Site, and the guards under which it is made. Bodies do not show it.
	born EventKind = "born"
	// ruledOut has the first argument of an event that cannot happen. Bodies do not show it either.
	ruledOut EventKind = "ruled out"
	// pendingCall has a callee that only callers know, then the arguments. Name is the method, if any.
	pendingCall EventKind = "call"
)

// An Event is something that a function does, itself or through its callees.
type Event struct {
	Kind        EventKind
	Name, Owner string // Name is the callee, for the event of a model
	Args        []Value
	// Pos is the statement of this function that leads to the event, and Origin the one that does it.
	Pos, Origin Pos
	// Guards are the nearest conditions on which it happens.
	Guards []Guard
	Timing Timing
	// Inherited says that the event is from a callee's summary, and so is in the callee's Body too.
	Inherited bool
	// InLiteral marks the event of a store that is part of a composite literal.
	InLiteral bool
	// Tested says that it depends on a test of its own arguments that Guards cannot express: a
	// comparison of strings, a type switch or a predicate, here or in a callee. For an Invoke, it may
	// also be a test of nothing but the object that holds the receiver.
	Tested bool
	// InCallback says that it happens in a function value that a callee runs, so that its order
	// against that callee's own events is not known.
	InCallback bool
	// Entry is the method that a library calls at some later time, if that is what leads to the event.
	Entry string
	// Conditional says that a branch, other than on an error, may lead past it, here or in a callee.
	Conditional bool
	Sequel      Sequel

	calls   *trail
	pending *pending // for a pendingCall
	point   point
	// For an inherited event: the summary, and the event's index there.
	from  *summary
	index int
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
	Value Value
	Zero  bool
}

func (g Guard) holds() bool { return g.Zero && g.Value.IsZero() || !g.Zero && g.Value.IsSet() }
func (g Guard) fails() bool { return Guard{g.Value, !g.Zero}.holds() }

func (e *Event) hasGuard(g Guard) bool {
	return slices.ContainsFunc(e.Guards, func(h Guard) bool { return g.Zero == h.Zero && g.Value.equal(h.Value) })
}

// Calls returns the calls that lead from Pos to Origin.
func (e *Event) Calls() []Hop { return e.calls.appendTo(nil) }

// isUse reports whether the event puts its first argument to use, as against making or accessing it.
func (e *Event) isUse() bool {
	return len(e.Args) > 0 && e.Kind != born && e.Kind != Return && e.Kind != Read && e.Kind != Write && e.Kind != Invoke
}

// Mentions reports whether one of the event's arguments may be a.
func (e *Event) Mentions(a *Atom) bool {
	return slices.ContainsFunc(e.Args, func(v Value) bool { return v.Has(a) })
}

// String describes the event for debugging.
func (e *Event) String() string {
	return fmt.Sprintf("%s %s %v guards=%v timing=%d", e.Kind, e.Name, e.Args, e.Guards, e.Timing)
}

// Traits are things that a function may do before it returns, to whatever value.
type Traits uint32

// The traits that the engine finds. Models number theirs from FirstModelTrait.
const (
	Sends        Traits = 1 << iota // on any channel
	Closes                          // any channel
	Panics                          // by a panic statement
	Waits                           // on a receive, or a select with no default
	NeverReturns                    // no path returns
	CallsUnknown                    // code with neither a summary nor a model
	WritesShared                    // to a variable or object that is not its own
	Spawns                          // a goroutine
	Fails                           // by returning an error; only in a Sequel
	Repeats                         // the event, in a loop; only in a Sequel
	FirstModelTrait
)
