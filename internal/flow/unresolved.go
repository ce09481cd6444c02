package flow

import (
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A call through a parameter, a field or an interface is left unresolved: it keeps its place in the
// summary, and the first caller that knows the callee makes it. Until then its results are Unknown
// atoms, and what it leaves in its arguments are Havoc atoms, all of which bear its number.

// A callKey is the same for one unresolved call on each pass over its loop.
type callKey struct {
	point summary.Point
	hash  uint64 // in place of the point, for a call that is made later
}

// leaveUnresolved leaves a call to the callers, who know the callee.
func (f *frame) leaveUnresolved(callee domain.Value, method string, c *call) []domain.Value {
	f.note(model.CallsUnresolved)
	// Until the callee is known, the library's guess of what it does with its arguments stands.
	guess, _ := f.analyzer.library.Guess(c.Callee)
	results := f.runModel(slices.DeleteFunc(guess, func(e model.Effect) bool { return e.Op != model.OpEmit }), c)
	if f.quiet {
		f.exposeArguments(c, exposure{frame: f})
		return results
	}
	p := &summary.UnresolvedCall{Scalars: f.scalarArguments(c), Sweeps: c.sweeps, Before: f.memory.heap}
	e := &summary.Event{Kind: model.Unresolved, Name: method, Args: append([]domain.Value{callee}, c.args...), Origin: f.spelled, Timing: f.timing, Unresolved: p}
	if p.Number = f.numberOf(e); p.Number == 0 {
		f.analyzer.noteBound(f.fn, "unresolved calls")
		f.giveUp(callee, c)
		return results
	}
	for i, result := range results {
		results[i] = f.awaited(result, p.Number)
	}
	p.Results = slices.Clone(results)
	x := exposure{frame: f, isCall: true}
	if f.timing == summary.Now {
		x.pending = p
		f.findShortcut(c, callee, p)
		f.tick(p.Number)
		if method != "" {
			x.walk(callee, nil, nil, false)
		}
	}
	f.exposeArguments(c, x)
	p.After = f.memory.heap
	f.emit(e)
	return results
}

// giveUp stands in for a call that a bound keeps from being made. What its objects held is no witness afterwards.
func (f *frame) giveUp(callee domain.Value, c *call) {
	f.note(model.CallsUnknown)
	scalars := f.scalarArguments(c)
	for i, v := range append(slices.Clip(c.args), callee) {
		if i < len(c.args) && scalars&(1<<i) != 0 {
			continue
		}
		f.lose(v)
		f.change(v)
		for _, r := range v.Refs {
			if r.IsPointer() && !r.IsClosure() && !r.IsOutOfSight() && !isElement(r.Atom) {
				f.memory.put(r.Atom, f.changedAt(r.Atom, 0))
			}
		}
	}
}

// numberOf returns the number of an unresolved call at the cursor, or 0 if there are too many.
func (f *frame) numberOf(e *summary.Event) domain.CallNumber {
	f.point.Step++
	key := callKey{point: f.point}
	if e.Timing != summary.Now {
		key = callKey{hash: e.Hash()}
	}
	if _, known := f.calls[key]; !known && len(f.calls) < maxUnresolvedCalls {
		f.calls[key] = domain.CallNumber(len(f.calls) + 1)
	}
	return f.calls[key]
}

// awaited returns a result that is like an unknown one, until a caller knows better.
func (f *frame) awaited(result domain.Value, number domain.CallNumber) domain.Value {
	like := result.Only()
	if like == nil || like == f.universe.Top {
		return result
	}
	a := f.intern(madeKey{kind: domain.Unknown, pos: like.Pos, serial: like.Serial, calls: like.Calls, call: number})
	a.From, a.TypeName = like.From, like.TypeName
	return domain.Only(a)
}

// tick sets the clock: an object that holds the unresolved calls which may have been the last. Since
// it lies in the heap, branches and loops do to it what they do to all else.
func (f *frame) tick(number domain.CallNumber) {
	last := f.replaced(f.memory.at(f.memory.heap, f.analyzer.clock), number)
	if !f.hasShortcut(number) {
		last = domain.Value{}
	}
	f.memory.setContent(f.analyzer.clock, f.universe.Join(last, domain.Only(f.intern(madeKey{kind: domain.Const, call: number}))))
}

// lastCalls reads the clock in h, for the call of that number.
func (f *frame) lastCalls(h domain.Heap, reader domain.CallNumber) (calls []domain.CallNumber) {
	for _, r := range f.memory.at(h, f.analyzer.clock).Refs {
		if r.ReplacedBy == 0 || r.ReplacedBy == reader {
			calls = append(calls, r.Call)
		}
	}
	return calls
}

// handOver marks what an unresolved call may overwrite. The old values stay, as witnesses for this
// function; callers drop them, since the Havoc atom tells them what is left.
func (x *exposure) handOver(pointer *domain.Atom) {
	p := x.pending
	if slices.Contains(p.Given, pointer) {
		return
	}
	p.Given = append(p.Given, pointer)
	x.frame.memory.put(pointer, x.frame.universe.Join(x.frame.replaced(x.frame.memory.at(x.frame.memory.heap, pointer), p.Number), x.frame.changedAt(pointer, p.Number)))
}

func (f *frame) replaced(v domain.Value, by domain.CallNumber) domain.Value {
	keepsAll := f.hasShortcut(by)
	return v.EditAll(func(r *domain.Ref) bool {
		if r.ReplacedBy == 0 {
			r.ReplacedBy = by
		}
		return keepsAll || r.Root.Kind != domain.Havoc || !r.IsAwaited()
	})
}

// changeName is the Name of the Havoc atoms that an unresolved call leaves.
func changeName(number domain.CallNumber) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(int(number))
}

// findShortcut notes the block at which a path round a call joins again, if that path is taken only
// where there is nothing to call: the list is empty, or the function is nil. Callers will know
// that from the callee, so there the call counts as made on both paths.
func (f *frame) findShortcut(c *call, callee domain.Value, p *summary.UnresolvedCall) {
	if c.common == nil || int(f.point.Block) == len(f.fn.Blocks) {
		return
	}
	b := f.fn.Blocks[f.point.Block]
	if head := f.loops[b.Index]; head != nil && isEachElement(callee) && !slices.ContainsFunc(head.Preds, func(from *ssa.BasicBlock) bool {
		return head.Dominates(from) && !b.Dominates(from)
	}) {
		p.Sweeps, f.shortcuts[head] = true, p.Number
		return
	}
	if len(b.Preds) != 1 || f.memory.heap != f.blocks[b.Index].entry || len(f.guards) == 0 || !f.guards[0].Value.Has(callee.Refs[0].Atom) {
		return
	}
	if subject, zero := code.EdgeTest(b.Preds[0], b); subject != nil && !zero && subject == f.blocks[b.Index].conditions.subject {
		for _, join := range b.Preds[0].Succs {
			if join != b && len(join.Preds) == 2 && !slices.ContainsFunc(join.Preds, func(from *ssa.BasicBlock) bool {
				return from != b.Preds[0] && !b.Dominates(from)
			}) {
				f.shortcuts[join] = p.Number
			}
		}
	}
}

func (f *frame) hasShortcut(number domain.CallNumber) bool {
	for _, n := range f.shortcuts {
		if n == number {
			return true
		}
	}
	return false
}

func isEachElement(v domain.Value) bool {
	return v.All(func(r domain.Ref) bool { return slices.Contains(r.Keys(), model.Element) })
}

// propagateCalls puts a body's unresolved calls in its summary, in the order in which they are made, each
// with what its callee can see of the heap.
func (f *frame) propagateCalls(s *summary.Function, body *FuncInfo, shared *reach) {
	seenBy := map[*domain.Atom]summary.Bitset{} // the numbers of the calls that can see an object
	made := map[domain.CallNumber]*summary.Event{}
	for _, e := range body.unresolved {
		p := e.Unresolved
		if first := made[p.Number]; first != nil {
			first.Guards = slices.DeleteFunc(first.Guards, func(g summary.Guard) bool { return !e.HasGuard(g) })
			continue
		}
		call := summary.ForCallers(e)
		// A call of nil is none, so that guard says nothing.
		call.Guards = slices.DeleteFunc(call.Guards, func(g summary.Guard) bool {
			return !g.Zero && e.Args[0].All(func(r domain.Ref) bool { return g.Value.Has(r.Atom) })
		})
		made[p.Number], s.Calls = call, append(s.Calls, call)
		if e.Timing != summary.Now {
			continue
		}
		p.Follows = f.lastCalls(p.Before, p.Number)
		for _, object := range f.visibleAt(e).objects {
			content, written := f.memory.written(p.Before, object)
			viewers := seenBy[object]
			viewers.Set(int(p.Number))
			seenBy[object] = viewers
			if written && !object.IsOutOfSight() && slices.ContainsFunc(p.Follows, func(last domain.CallNumber) bool {
				if last == p.Number || !viewers.Has(int(last)) {
					return true
				}
				left, _ := f.memory.written(made[last].Unresolved.After, object)
				return !left.Equal(content)
			}) {
				p.Stores = append(p.Stores, summary.Stored{Object: object, Content: content})
			}
			f.memory.follow(shared, domain.Only(object))
		}
	}
	if len(s.Calls) > 0 {
		s.Ends = f.lastCalls(f.memory.heap, 0)
	}
	for _, e := range body.unresolved {
		e.Unresolved.Before, e.Unresolved.After = domain.Heap{}, domain.Heap{}
	}
}

// visibleAt returns the objects that the callee of an unresolved call can reach.
func (f *frame) visibleAt(e *summary.Event) *reach {
	defer func(h domain.Heap) { f.memory.heap = h }(f.memory.heap)
	f.memory.heap = e.Unresolved.Before
	visible := &reach{}
	for _, object := range f.memory.writtenInputs() {
		f.memory.follow(visible, domain.Only(object))
	}
	for _, arg := range e.Args {
		f.memory.follow(visible, arg)
	}
	return visible
}
