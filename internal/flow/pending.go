package flow

import (
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"
)

// A call through a parameter, a field or an interface is left pending: it keeps its place in the
// summary, and the first caller that knows the callee makes it. Until then its results are Opaque
// atoms, and what it leaves in its arguments are Changed atoms, all of which bear its number.

// A callNumber tells the pending calls of one function apart. They count from 1.
type callNumber int16

// A pending is what the event of a pending call holds besides its callee and arguments.
type pending struct {
	number  callNumber
	results []Value
	// scalars has a bit for each argument that leads to no object.
	scalars uint32
	// sweeps says that the callee is each element of a list in turn, as with functional options.
	sweeps bool

	// The rest is set only for a call that is made before the function returns.
	follows []callNumber // the calls that may be the last before it; 0 is the function's entry
	given   []*Atom      // the pointers through which it may write
	stores  []stored     // what the function has written since those calls

	before, after heap // until the function is summarized
}

// A callKey is the same for one pending call on each pass over its loop.
type callKey struct {
	point point
	hash  uint64 // in place of the point, for a call that is made later
}

// IsAwaited reports whether a comes from a pending call.
func (a *Atom) IsAwaited() bool { return a.root.call != 0 }

// isInput reports whether callers put a value of their own in a's place.
func (a *Atom) isInput() bool { return a.root.Kind == Param || a.IsAwaited() }

// isOutOfSight reports whether not even callers will know what a is.
func (a *Atom) isOutOfSight() bool { return a.IsUnknown() && !a.IsAwaited() }

// callPending leaves a call to the callers, who know the callee.
func (f *frame) callPending(callee Value, method string, c *call) []Value {
	f.note(CallsUnknown)
	// Until the callee is known, the library's guess of what it does with its arguments stands.
	guess, _ := f.analyzer.library.Guess(c.Callee)
	results := f.runModel(slices.DeleteFunc(guess, func(e Effect) bool { return e.Op != OpEmit }), c)
	if f.quiet {
		f.exposeArguments(c, exposure{frame: f})
		return results
	}
	p := &pending{scalars: f.scalarArguments(c), sweeps: c.sweeps, before: f.memory.heap}
	e := &Event{Kind: pendingCall, Name: method, Args: append([]Value{callee}, c.args...), Origin: f.spelled, Timing: f.timing, pending: p}
	if p.number = f.numberOf(e); p.number == 0 {
		f.analyzer.noteBound(f.fn, "unresolved calls")
		f.giveUp(callee, c)
		return results
	}
	for i, result := range results {
		results[i] = f.awaited(result, p.number)
	}
	p.results = slices.Clone(results)
	x := exposure{frame: f}
	if f.timing == Now {
		x.pending = p
		f.findShortcut(c, callee, p)
		f.tick(p.number)
		if method != "" {
			x.walk(callee, nil, nil, false)
		}
	}
	f.exposeArguments(c, x)
	p.after = f.memory.heap
	f.emit(e)
	return results
}

// giveUp stands in for a call that a bound keeps from being made. What its objects held is no witness afterwards.
func (f *frame) giveUp(callee Value, c *call) {
	f.note(CallsUnknown)
	scalars := f.scalarArguments(c)
	for i, v := range append(slices.Clip(c.args), callee) {
		if i < len(c.args) && scalars&(1<<i) != 0 {
			continue
		}
		f.lose(v)
		f.change(v)
		for _, r := range v.Refs {
			if r.isPointer() && !r.isClosure() && !r.isOutOfSight() && !isElement(r.Atom) {
				f.memory.put(r.Atom, f.changedAt(r.Atom, 0))
			}
		}
	}
}

// numberOf returns the number of a pending call at the cursor, or 0 if there are too many.
func (f *frame) numberOf(e *Event) callNumber {
	f.point.step++
	key := callKey{point: f.point}
	if e.Timing != Now {
		key = callKey{hash: e.hash()}
	}
	if _, known := f.calls[key]; !known && len(f.calls) < maxPendingCalls {
		f.calls[key] = callNumber(len(f.calls) + 1)
	}
	return f.calls[key]
}

// awaited returns a result that is like an opaque one, until a caller knows better.
func (f *frame) awaited(result Value, number callNumber) Value {
	like := result.Only()
	if like == nil || like == f.universe.unknown {
		return result
	}
	a := f.intern(madeKey{kind: Opaque, pos: like.Pos, serial: like.serial, calls: like.Calls, call: number})
	a.From, a.typeName = like.From, like.typeName
	return only(a)
}

// tick sets the clock: an object that holds the pending calls which may have been the last. Since
// it lies in the heap, branches and loops do to it what they do to all else.
func (f *frame) tick(number callNumber) {
	last := f.replaced(f.memory.at(f.memory.heap, f.analyzer.clock), number)
	if !f.hasShortcut(number) {
		last = Value{}
	}
	f.memory.setContent(f.analyzer.clock, f.universe.join(last, only(f.intern(madeKey{kind: Const, call: number}))))
}

// lastCalls reads the clock in h, for the call of that number.
func (f *frame) lastCalls(h heap, reader callNumber) (calls []callNumber) {
	for _, r := range f.memory.at(h, f.analyzer.clock).Refs {
		if r.replacedBy == 0 || r.replacedBy == reader {
			calls = append(calls, r.call)
		}
	}
	return calls
}

// handOver marks what a pending call may overwrite. The old values stay, as witnesses for this
// function; callers drop them, since the Changed atom tells them what is left.
func (x *exposure) handOver(pointer *Atom) {
	p := x.pending
	if slices.Contains(p.given, pointer) {
		return
	}
	p.given = append(p.given, pointer)
	x.frame.memory.put(pointer, x.frame.universe.join(x.frame.replaced(x.frame.memory.at(x.frame.memory.heap, pointer), p.number), x.frame.changedAt(pointer, p.number)))
}

func (f *frame) replaced(v Value, by callNumber) Value {
	keepsAll := f.hasShortcut(by)
	return v.editAll(func(r *Ref) bool {
		if r.replacedBy == 0 {
			r.replacedBy = by
		}
		return keepsAll || r.root.Kind != Changed || !r.IsAwaited()
	})
}

// changeName is the Name of the Changed atoms that a pending call leaves.
func changeName(number callNumber) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(int(number))
}

// findShortcut notes the block at which a path round a call joins again, if that path is taken only
// where there is nothing to call: the list is empty, or the function is nil. Callers will know
// that from the callee, so there the call counts as made on both paths.
func (f *frame) findShortcut(c *call, callee Value, p *pending) {
	if c.common == nil || int(f.point.block) == len(f.fn.Blocks) {
		return
	}
	b := f.fn.Blocks[f.point.block]
	if head := f.loops[b.Index]; head != nil && isEachElement(callee) && !slices.ContainsFunc(head.Preds, func(from *ssa.BasicBlock) bool {
		return head.Dominates(from) && !b.Dominates(from)
	}) {
		p.sweeps, f.shortcuts[head] = true, p.number
		return
	}
	if len(b.Preds) != 1 || f.memory.heap != f.blocks[b.Index].entry || len(f.guards) == 0 || !f.guards[0].Value.Has(callee.Refs[0].Atom) {
		return
	}
	if subject, zero := edgeTest(b.Preds[0], b); subject != nil && !zero && subject == f.blocks[b.Index].conditions.subject {
		for _, join := range b.Preds[0].Succs {
			if join != b && len(join.Preds) == 2 && !slices.ContainsFunc(join.Preds, func(from *ssa.BasicBlock) bool {
				return from != b.Preds[0] && !b.Dominates(from)
			}) {
				f.shortcuts[join] = p.number
			}
		}
	}
}

func (f *frame) hasShortcut(number callNumber) bool {
	for _, n := range f.shortcuts {
		if n == number {
			return true
		}
	}
	return false
}

func isEachElement(v Value) bool {
	return v.All(func(r Ref) bool { return slices.Contains(r.keys(), Element) })
}

// liftCalls puts a body's pending calls in its summary, in the order in which they are made, each
// with what its callee can see of the heap.
func (f *frame) liftCalls(s *summary, body *Body, shared *reach) {
	seen := map[callNumber]*reach{}
	made := map[callNumber]*Event{}
	for _, e := range body.pending {
		p := e.pending
		if first := made[p.number]; first != nil {
			first.Guards = slices.DeleteFunc(first.Guards, func(g Guard) bool { return !e.hasGuard(g) })
			continue
		}
		call := lifted(e)
		// A call of nil is none, so that guard says nothing.
		call.Guards = slices.DeleteFunc(call.Guards, func(g Guard) bool {
			return !g.Zero && e.Args[0].All(func(r Ref) bool { return g.Value.Has(r.Atom) })
		})
		made[p.number], s.calls = call, append(s.calls, call)
		if e.Timing != Now {
			continue
		}
		p.follows, seen[p.number] = f.lastCalls(p.before, p.number), f.visibleAt(e)
		for _, object := range seen[p.number].objects {
			content, written := f.memory.written(p.before, object)
			if written && !object.isOutOfSight() && slices.ContainsFunc(p.follows, func(last callNumber) bool {
				if last == p.number || made[last] == nil || seen[last] == nil || !seen[last].has[object] {
					return true
				}
				left, _ := f.memory.written(made[last].pending.after, object)
				return !left.equal(content)
			}) {
				p.stores = append(p.stores, stored{object, content})
			}
			f.memory.follow(shared, only(object))
		}
	}
	if len(s.calls) > 0 {
		s.ends = f.lastCalls(f.memory.heap, 0)
	}
	for _, e := range body.pending {
		e.pending.before, e.pending.after = heap{}, heap{}
	}
}

// visibleAt returns the objects that the callee of a pending call can reach.
func (f *frame) visibleAt(e *Event) *reach {
	defer func(h heap) { f.memory.heap = h }(f.memory.heap)
	f.memory.heap = e.pending.before
	visible := &reach{}
	for _, object := range f.memory.writtenInputs() {
		f.memory.follow(visible, only(object))
	}
	for _, arg := range e.Args {
		f.memory.follow(visible, arg)
	}
	return visible
}
