package flow

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A callback is a call that happens at some later time. It is made when the function has
// returned, on the state that the function left.
type callback struct {
	at  cursor
	key callbackKey
	run func()
}

type callbackKey struct {
	point  summary.Point
	callee *domain.Atom
	method string
}

// laterEvents are the events of a summary that happen after its call has returned.
type laterEvents struct {
	at       cursor
	callee   *summary.Function
	args     []domain.Value
	before   domain.Heap
	outcomes map[domain.CallNumber]*outcome
}

func (f *frame) register(callee *domain.Atom, method string, run func()) {
	if f.quiet {
		return
	}
	added := callback{f.cursor, callbackKey{f.point, callee, method}, run}
	added.key.point.Step = 0
	// A later pass over a loop knows more than an earlier one.
	for i := len(f.callbacks) - 1; i >= 0 && i >= len(f.callbacks)-domain.MaxAtoms; i-- {
		if f.callbacks[i].key == added.key {
			f.callbacks[i] = added
			return
		}
	}
	f.callbacks = append(f.callbacks, added)
}

// callLater registers a call of each thing that callee may be.
func (f *frame) callLater(callee domain.Value, method string, args []domain.Value, timing summary.Timing) {
	defer f.under(timing, nil)()
	defer func(entry string) { f.entry = entry }(f.entry)
	f.entry = cmp.Or(strings.TrimPrefix(method, optionalMark), f.entry)
	for _, r := range callee.Refs {
		if r.IsZero() {
			continue
		}
		one := domain.Value{Refs: []domain.Ref{r}}
		if r.IsClosure() {
			r.Ran = r.Ran || !f.quiet
			f.preview(one, method, args)
		}
		f.register(r.Atom, method, func() { f.callMaybe(one, method, args) })
	}
}

// optionalMark starts the name of a method that is called only on the objects that have it.
const optionalMark = "?"

func (f *frame) dispatchOptional(callee domain.Value, method string, c *call) []domain.Value {
	if open := callee.Edit(func(r *domain.Ref) bool { return r.IsInput() && r.TypeName == "" }); len(open.Refs) > 0 && f.callersMayKnow(c) {
		f.leaveUnresolved(open, optionalMark+method, c)
	}
	if known := f.implementers(callee, method); len(known.Refs) > 0 {
		return f.dispatch(known, method, c)
	}
	return nil
}

// callbackInstruction registers the call of a go statement.
func (f *frame) callbackInstruction(common *ssa.CallCommon) {
	if _, ok := common.Value.(*ssa.Builtin); ok {
		return
	}
	c, static := f.newCall(common)
	function := f.value(common.Value)
	run := func() { f.maybe(func() { f.perform(c, function, static) }) }
	f.quietly(run)
	for _, r := range function.Refs {
		r.Ran = r.Ran || r.IsClosure()
	}
	f.register(nil, "", run)
}

// preview makes the stores of a callback now, since it may run at once.
func (f *frame) preview(callee domain.Value, method string, args []domain.Value) {
	// Once in a block is enough: closures that hand each other on would be tried in every order.
	if closure := callee.Only(); !f.previewed[closure] {
		f.previewed[closure] = true
		f.quietly(func() { f.callMaybe(callee, method, args) })
	}
}

func (f *frame) quietly(run func()) {
	defer func(quiet bool) { f.quiet = quiet }(f.quiet)
	f.quiet = true
	run()
}

// callMaybe makes a call that may not happen, and whose results go to unknown code.
func (f *frame) callMaybe(callee domain.Value, method string, args []domain.Value) {
	if !callee.IsZero() && len(callee.Refs) > 0 {
		f.maybe(func() { f.escape(f.relay(callee, method, &call{args: args})...) })
	}
}

// callNow makes a call on behalf of other code, unless the callee is nil.
func (f *frame) callNow(callee domain.Value, args []domain.Value) []domain.Value {
	const modelResults = 2
	set, before := callee.Edit(func(r *domain.Ref) bool { return !r.IsZero() }), f.memory.heap
	if set.IsEmpty() {
		return nil
	}
	c := &call{args: args}
	for i := range modelResults {
		c.standIns = append(c.standIns, domain.Only(f.made(domain.Unknown, "", i)))
	}
	results := f.relay(set, "", c)
	if f.forget(model.NeverReturns); len(set.Refs) < len(callee.Refs) {
		f.memory.heap, _ = f.memory.joinHeaps(before, f.memory.heap)
	}
	return results
}

// relay makes a call on behalf of other code.
func (f *frame) relay(callee domain.Value, method string, c *call) []domain.Value {
	if f.nesting >= maxNesting {
		if !f.quiet {
			f.note(model.CallsUnknown)
			f.analyzer.noteBound(f.fn, "nested callbacks")
			for _, v := range append([]domain.Value{callee}, c.args...) {
				f.lose(v)
			}
		}
		return nil
	}
	defer func(was bool) { f.relayed, f.nesting = was, f.nesting-1 }(f.relayed)
	f.relayed = true
	f.nesting++
	if name, isOptional := strings.CutPrefix(method, optionalMark); isOptional {
		return f.dispatchOptional(callee, name, c)
	}
	return f.dispatch(callee, method, c)
}

func (f *frame) maybe(run func()) {
	before := f.memory.heap
	run()
	f.memory.heap, _ = f.memory.joinHeaps(before, f.memory.heap)
	f.forget(model.NeverReturns)
}

// lose marks all that v leads to as escaped, and does nothing more.
func (f *frame) lose(v domain.Value) {
	if f.lostHeap != f.memory.heap { // or else what was followed before need not be followed again
		f.lostHeap, f.lostObjects = f.memory.heap, reach{}
	}
	known := len(f.lostObjects.objects)
	f.memory.follow(&f.lostObjects, v)
	for _, object := range f.lostObjects.objects[known:] {
		f.escaped.add(object, f.pos)
		f.noteExposure(object, summary.Later, true)
	}
}

// finish joins the function's returns, and runs what was waiting for them.
func (f *frame) finish() {
	f.unwitnessReturns()
	f.joinReturns()
	end := int32(len(f.blocks) - 1)
	f.blocks[end].visits = 1
	for i, instruction := range slices.Backward(f.deferred) {
		f.cursor = cursor{guards: f.blocks[instruction.Block().Index].conditions.guards()}
		f.moveTo(instruction, slices.Index(instruction.Block().Instrs, ssa.Instruction(instruction)))
		f.point = summary.Point{Block: end, Instruction: int32(len(f.deferred) - i)}
		if f.precedesReturns(instruction.Block()) {
			f.callInstruction(instruction.Common())
			f.forget(model.NeverReturns)
		} else {
			f.maybe(func() { f.callInstruction(instruction.Common()) })
		}
	}
	f.reloadResults()
	if f.analyzer.initialising {
		return
	}
	f.registerStoredClosures()
	f.runCallbacks()
	for i := 0; i < len(f.laterEvents); i++ {
		f.instantiateLater(f.laterEvents[i])
	}
}

// precedesReturns reports whether the function succeeds only by way of b, once.
func (f *frame) precedesReturns(b *ssa.BasicBlock) bool {
	succeeds := false
	for _, end := range f.fn.Blocks {
		if state := &f.blocks[end.Index]; len(end.Succs) == 0 && state.exits[0].taken && !state.fails {
			if succeeds = true; !b.Dominates(end) {
				return false
			}
		}
	}
	return succeeds && f.loops[b.Index] == nil
}

// reloadResults reads again the named results that deferred closures may have written to.
func (f *frame) reloadResults() {
	if f.fn.Recover == nil || !f.returns {
		return
	}
	for i, result := range f.fn.Recover.Instrs[len(f.fn.Recover.Instrs)-1].(*ssa.Return).Results {
		if load, ok := result.(*ssa.UnOp); ok && f.analyzer.types.follows(load.Type()) {
			if variable, ok := load.X.(*ssa.Alloc); ok && variable.Heap {
				f.results[i] = f.memory.load(f.unrefined(variable))
			}
		}
	}
}

// joinReturns leaves out the returns that fail, if there are others: callers go on only after success.
func (f *frame) joinReturns() {
	last := f.memory.heap
	for _, fails := range []bool{false, true} {
		for _, b := range f.fn.Blocks {
			state := &f.blocks[b.Index]
			if len(b.Succs) > 0 || !state.exits[0].taken || state.fails != fails {
				continue
			}
			if !f.returns {
				f.returns, f.memory.heap, f.results = true, state.exits[0].heap, slices.Clone(state.results)
				continue
			}
			f.memory.heap, _ = f.memory.joinHeaps(f.memory.heap, state.exits[0].heap)
			for i, result := range state.results {
				f.results[i] = f.universe.Join(f.results[i], result)
			}
		}
		if f.returns && !fails {
			// What was started on the way to a failure runs all the same, and needs its variables.
			for _, state := range f.blocks {
				if state.fails && len(f.callbacks)+len(f.deferred)+len(f.laterEvents) > 0 {
					f.memory.heap = f.memory.withAllocsOf(f.memory.heap, state.exits[0].heap)
				}
			}
			return
		}
	}
	// Unless it fails, it loops, waits or exits, but its goroutines and callbacks still run.
	f.memory.heap, _ = f.memory.joinHeaps(f.memory.heap, last)
	for _, state := range f.blocks {
		if state.visits > 0 {
			f.memory.heap, _ = f.memory.joinHeaps(f.memory.heap, state.entry)
		}
	}
}

// registerStoredClosures registers the closures that nothing here has called, but for those that
// are returned, which are the callers' to call.
func (f *frame) registerStoredClosures() {
	for _, site := range f.allocs {
		_, exists := f.memory.written(f.memory.heap, site)
		if site.IsClosure() && !site.Ran && exists && !slices.ContainsFunc(f.results, func(v domain.Value) bool { return v.Has(site) }) {
			f.cursor = cursor{point: summary.Point{Block: int32(len(f.blocks) - 1)}, pos: site.Arrival(), serial: site.Serial}
			f.callLater(domain.Only(site), "", nil, summary.Later)
		}
	}
}

// runCallbacks runs the callbacks twice, so that each sees what any other, or itself, has stored.
func (f *frame) runCallbacks() {
	run := func(quiet bool) {
		for i := 0; i < len(f.callbacks) && i < summary.MaxEvents*domain.MaxAtoms; i++ {
			waiting := f.callbacks[i]
			f.cursor = waiting.at
			f.quiet = quiet
			f.nesting++
			waiting.run()
		}
	}
	run(true)
	run(false)
}
