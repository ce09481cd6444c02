package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/memory"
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
func (it *interpreter) leaveUnresolved(callee domain.Value, method string, c *frame.Call) []domain.Value {
	it.Note(model.CallsUnresolved)
	// Until the callee is known, the library's guess of what it does with its arguments stands.
	guess, _ := it.Program.Library.Guess(c.Callee)
	results := it.runModel(slices.DeleteFunc(guess, func(e model.Effect) bool { return e.Op != model.OpEmit }), c)
	if it.Quiet {
		it.exposeArguments(c, exposure{it: it})
		return results
	}
	p := &summary.UnresolvedCall{Scalars: it.scalarArguments(c), Sweeps: c.Sweeps, Before: it.Memory.Heap}
	e := &summary.Event{
		Kind: model.Unresolved, Name: method, Args: append([]domain.Value{callee}, c.Args...),
		Origin: it.Spelled, Timing: it.Timing, Unresolved: p,
	}
	if p.Number = it.numberOf(e); p.Number == 0 {
		it.Program.NoteBound(it.Func, "unresolved calls")
		it.GiveUp(callee, c)
		return results
	}
	for i, result := range results {
		results[i] = it.awaited(result, p.Number)
	}
	p.Results = slices.Clone(results)
	x := exposure{it: it, isCall: true}
	if it.Timing == summary.Now {
		x.pending = p
		it.findShortcut(c, callee, p)
		it.tick(p.Number)
		if method != "" {
			x.walk(callee, nil, nil, false)
		}
	}
	it.exposeArguments(c, x)
	p.After = it.Memory.Heap
	it.Emit(e)
	return results
}

// GiveUp stands in for a call that a bound keeps from being made. What its objects held is no witness afterwards.
func (it *interpreter) GiveUp(callee domain.Value, c *frame.Call) {
	it.Note(model.CallsUnknown)
	scalars := it.scalarArguments(c)
	for i, v := range append(slices.Clip(c.Args), callee) {
		if i < len(c.Args) && scalars&(1<<i) != 0 {
			continue
		}
		it.Lose(v)
		it.Change(v)
		for _, r := range v.Refs {
			isData := r.IsPointer() && !r.IsClosure()
			if isData && !r.IsOutOfSight() && !memory.IsElement(r.Atom) {
				it.Memory.Put(r.Atom, it.Memory.ChangedAt(r.Atom, 0))
			}
		}
	}
}

// numberOf returns the number of an unresolved call at the cursor, or 0 if there are too many.
func (it *interpreter) numberOf(e *summary.Event) domain.CallNumber {
	it.Point.Step++
	key := callKey{point: it.Point}
	if e.Timing != summary.Now {
		key = callKey{hash: e.Hash()}
	}
	if _, known := it.calls[key]; !known && it.hasRoomForCall() {
		it.calls[key] = domain.CallNumber(len(it.calls) + 1)
	}
	return it.calls[key]
}

// Each unresolved call keeps its own view of the heap, so their cost is their number times the objects there. maxViews bounds
// that product, once a function has fewCalls.
const fewCalls, maxViews = 16, 16_000

func (it *interpreter) hasRoomForCall() bool {
	calls := len(it.calls)
	return calls < fewCalls || calls < summary.MaxCalls && calls*len(it.Memory.Objects) < maxViews
}

// awaited returns a result that is like an unknown one, until a caller knows better.
func (it *interpreter) awaited(result domain.Value, number domain.CallNumber) domain.Value {
	like := result.Only()
	if like == nil || like == it.Universe.Top {
		return result
	}
	a := it.Intern(frame.SiteKey{Kind: domain.Unknown, Pos: like.Pos, Serial: like.Serial, Calls: like.Calls, Call: number})
	a.From, a.TypeName = like.From, like.TypeName
	return domain.Only(a)
}

// tick sets the clock: an object that holds the unresolved calls which may have been the last. Since
// it lies in the heap, branches and loops do to it what they do to all else.
func (it *interpreter) tick(number domain.CallNumber) {
	last := it.replaced(it.Memory.At(it.Memory.Heap, it.Program.Clock), number)
	if !it.hasShortcut(number) {
		last = domain.Value{}
	}
	it.Memory.SetContent(it.Program.Clock, it.Universe.Join(last, domain.Only(it.Intern(frame.SiteKey{Kind: domain.Const, Call: number}))))
}

// handOver marks what an unresolved call may overwrite. The old values stay, as witnesses for this
// function; callers drop them, since the Havoc atom tells them what is left.
func (x *exposure) handOver(pointer *domain.Atom) {
	p := x.pending
	if slices.Contains(p.Given, pointer) {
		return
	}
	p.Given = append(p.Given, pointer)
	x.it.Memory.Put(pointer, x.it.Universe.Join(x.it.replaced(x.it.Memory.At(x.it.Memory.Heap, pointer), p.Number), x.it.Memory.ChangedAt(pointer, p.Number)))
}

func (it *interpreter) replaced(v domain.Value, by domain.CallNumber) domain.Value {
	keepsAll := it.hasShortcut(by)
	return v.EditAll(func(r *domain.Ref) bool {
		if r.ReplacedBy == 0 {
			r.ReplacedBy = by
		}
		return keepsAll || r.Root.Kind != domain.Havoc || !r.IsAwaited()
	})
}

// findShortcut notes the block at which a path round a call joins again, if that path is taken only
// where there is nothing to call: the list is empty, or the function is nil. Callers will know
// that from the callee, so there the call counts as made on both paths.
func (it *interpreter) findShortcut(c *frame.Call, callee domain.Value, p *summary.UnresolvedCall) {
	if c.Common == nil || int(it.Point.Block) == len(it.Func.Blocks) {
		return
	}
	b := it.Func.Blocks[it.Point.Block]
	if head := it.Loops[b.Index]; head != nil && callee.IsEachElement() && !slices.ContainsFunc(head.Preds, func(from *ssa.BasicBlock) bool {
		return head.Dominates(from) && !b.Dominates(from)
	}) {
		p.Sweeps, it.shortcuts[head] = true, p.Number
		return
	}
	opensBranch := len(b.Preds) == 1 && it.Memory.Heap == it.Blocks[b.Index].Entry
	testsCallee := len(it.Guards) > 0 && it.Guards[0].Value.Has(callee.Refs[0].Atom)
	if !opensBranch || !testsCallee {
		return
	}
	if subject, zero := code.EdgeTest(b.Preds[0], b); subject != nil && !zero && subject == it.Paths.LastTested(b) {
		for _, join := range b.Preds[0].Succs {
			if join != b && len(join.Preds) == 2 && !slices.ContainsFunc(join.Preds, func(from *ssa.BasicBlock) bool {
				return from != b.Preds[0] && !b.Dominates(from)
			}) {
				it.shortcuts[join] = p.Number
			}
		}
	}
}

func (it *interpreter) hasShortcut(number domain.CallNumber) bool {
	for _, n := range it.shortcuts {
		if n == number {
			return true
		}
	}
	return false
}
