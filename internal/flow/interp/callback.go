package interp

import (
	"cmp"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

const maxNesting = 10 // callbacks resolved inside callbacks

// A callback is a call that happens at some later time. It is made when the function has
// returned, on the state that the function left.
type callback struct {
	at  frame.Cursor
	key callbackKey
	run func()
}

type callbackKey struct {
	point  summary.Point
	callee *domain.Atom
	method string
}

func (it *interpreter) register(callee *domain.Atom, method string, run func()) {
	if it.Quiet {
		return
	}
	added := callback{it.Cursor, callbackKey{it.Point, callee, method}, run}
	added.key.point.Step = 0
	// A later pass over a loop knows more than an earlier one.
	for i := len(it.callbacks) - 1; i >= 0 && i >= len(it.callbacks)-domain.MaxAtoms; i-- {
		if it.callbacks[i].key == added.key {
			it.callbacks[i] = added
			return
		}
	}
	it.callbacks = append(it.callbacks, added)
}

// CallLater registers a call of each thing that callee may be.
func (it *interpreter) CallLater(callee domain.Value, method string, args []domain.Value, timing summary.Timing) {
	defer it.Under(timing, nil)()
	defer func(entry string) { it.Entry = entry }(it.Entry)
	it.Entry = cmp.Or(strings.TrimPrefix(method, optionalMark), it.Entry)
	for _, r := range callee.Refs {
		if r.IsZero() {
			continue
		}
		one := domain.Value{Refs: []domain.Ref{r}}
		if r.IsClosure() {
			r.Ran = r.Ran || !it.Quiet
			it.preview(one, method, args)
		}
		it.register(r.Atom, method, func() { it.CallMaybe(one, method, args) })
	}
}

// optionalMark starts the name of a method that is called only on the objects that have it.
const optionalMark = "?"

func (it *interpreter) dispatchOptional(callee domain.Value, method string, c *frame.Call) []domain.Value {
	if open := callee.Edit(func(r *domain.Ref) bool { return r.IsInput() && r.TypeName == "" }); len(open.Refs) > 0 && it.callersMayKnow(c) {
		it.leaveUnresolved(open, optionalMark+method, c)
	}
	if known := it.implementers(callee, method); len(known.Refs) > 0 {
		return it.dispatch(known, method, c)
	}
	return nil
}

// callbackInstruction registers the call of a go statement.
func (it *interpreter) callbackInstruction(common *ssa.CallCommon) {
	if _, ok := common.Value.(*ssa.Builtin); ok {
		return
	}
	c, static := it.newCall(common)
	function := it.Value(common.Value)
	run := func() { it.maybe(func() { it.perform(c, function, static) }) }
	it.quietly(run)
	for _, r := range function.Refs {
		r.Ran = r.Ran || r.IsClosure()
	}
	it.register(nil, "", run)
}

// preview makes the stores of a callback now, since it may run at once.
func (it *interpreter) preview(callee domain.Value, method string, args []domain.Value) {
	// Once in a block is enough: closures that hand each other on would be tried in every order.
	if closure := callee.Only(); !it.previewed[closure] {
		it.previewed[closure] = true
		it.quietly(func() { it.CallMaybe(callee, method, args) })
	}
}

func (it *interpreter) quietly(run func()) {
	defer func(quiet bool) { it.Quiet = quiet }(it.Quiet)
	it.Quiet = true
	run()
}

// CallMaybe makes a call that may not happen, and whose results go to unknown code.
func (it *interpreter) CallMaybe(callee domain.Value, method string, args []domain.Value) {
	if !callee.IsZero() && len(callee.Refs) > 0 {
		it.maybe(func() { it.Escape(it.Relay(callee, method, &frame.Call{Args: args})...) })
	}
}

// CallNow makes a call on behalf of other code, unless the callee is nil.
func (it *interpreter) CallNow(callee domain.Value, args []domain.Value) []domain.Value {
	const modelResults = 2
	set, before := callee.Edit(func(r *domain.Ref) bool { return !r.IsZero() }), it.Memory.Heap
	if set.IsEmpty() {
		return nil
	}
	c := &frame.Call{Args: args}
	for i := range modelResults {
		c.StandIns = append(c.StandIns, domain.Only(it.Site(domain.Unknown, "", i)))
	}
	results := it.Relay(set, "", c)
	if it.Forget(model.NeverReturns); len(set.Refs) < len(callee.Refs) {
		it.Memory.Heap, _ = it.Memory.JoinHeaps(before, it.Memory.Heap)
	}
	return results
}

// Relay makes a call on behalf of other code.
func (it *interpreter) Relay(callee domain.Value, method string, c *frame.Call) []domain.Value {
	if it.Nesting >= maxNesting {
		if !it.Quiet {
			it.Note(model.CallsUnknown)
			it.Program.NoteBound(it.Func, "nested callbacks")
			for _, v := range append([]domain.Value{callee}, c.Args...) {
				it.Lose(v)
			}
		}
		return nil
	}
	defer func(was bool) { it.Relayed, it.Nesting = was, it.Nesting-1 }(it.Relayed)
	it.Relayed = true
	it.Nesting++
	if name, isOptional := strings.CutPrefix(method, optionalMark); isOptional {
		return it.dispatchOptional(callee, name, c)
	}
	return it.dispatch(callee, method, c)
}

func (it *interpreter) maybe(run func()) {
	before := it.Memory.Heap
	run()
	it.Memory.Heap, _ = it.Memory.JoinHeaps(before, it.Memory.Heap)
	it.Forget(model.NeverReturns)
}

// Once makes a call that only the first of its kind makes.
func (it *interpreter) Once(function domain.Value) {
	known := len(it.Allocs)
	it.CallMaybe(function, "", nil)
	for i, site := range it.Allocs[known:] {
		if site.Twin.Pos == 0 {
			site.Twin = domain.TwinKey{Pos: site.Pos, Serial: i}
		}
	}
}

// CallLaterIfAny is CallLater for a method that the receiver need not have.
func (it *interpreter) CallLaterIfAny(receiver domain.Value, method string) {
	it.CallLater(receiver, optionalMark+method, nil, summary.Later)
}

// Afterwards registers steps of the model of that name, which may or may not happen.
func (it *interpreter) Afterwards(name string, steps func()) {
	defer it.Under(summary.Later, nil)()
	it.register(nil, name, func() { it.maybe(steps) })
}
