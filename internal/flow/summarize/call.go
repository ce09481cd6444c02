package summarize

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/transcript"
)

// propagateCalls puts a body's unresolved calls in its summary, in the order in which they are made, each
// with what its callee can see of the heap.
func (z *summarizer) propagateCalls(s *summary.Function, body *transcript.Function, shared *memory.Reach) {
	seenBy := map[*domain.Atom]summary.Bitset{} // the numbers of the calls that can see an object
	made := map[domain.CallNumber]*summary.Event{}
	var visible memory.Reach
	for _, e := range body.Unresolved {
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
		p.Follows = z.lastCalls(p.Before, p.Number)
		for _, object := range z.visibleAt(e, &visible) {
			content, written := z.Memory.Written(p.Before, object)
			viewers := seenBy[object]
			viewers.Set(int(p.Number))
			seenBy[object] = viewers
			if written && !object.IsOutOfSight() && slices.ContainsFunc(p.Follows, func(last domain.CallNumber) bool {
				if last == p.Number || !viewers.Has(int(last)) {
					return true
				}
				left, _ := z.Memory.Written(made[last].Unresolved.After, object)
				return !left.Equal(content)
			}) {
				p.Stores = append(p.Stores, summary.Stored{Object: object, Content: content})
			}
			z.Memory.Follow(shared, domain.Only(object))
		}
	}
	if len(s.Calls) > 0 {
		s.Ends = z.lastCalls(z.Memory.Heap, 0)
	}
	for _, e := range body.Unresolved {
		e.Unresolved.Before, e.Unresolved.After = domain.Heap{}, domain.Heap{}
	}
}

// lastCalls reads the clock in h, for the call of that number.
func (z *summarizer) lastCalls(h domain.Heap, reader domain.CallNumber) (calls []domain.CallNumber) {
	for _, r := range z.Memory.At(h, z.Program.Clock).Refs {
		if r.ReplacedBy == 0 || r.ReplacedBy == reader {
			calls = append(calls, r.Call)
		}
	}
	return calls
}

// visibleAt returns the objects that the callee of an unresolved call can reach. It reuses the memory of visible.
func (z *summarizer) visibleAt(e *summary.Event, visible *memory.Reach) []*domain.Atom {
	defer func(h domain.Heap) { z.Memory.Heap = h }(z.Memory.Heap)
	z.Memory.Heap = e.Unresolved.Before
	clear(visible.Has)
	visible.Objects = visible.Objects[:0]
	for _, object := range z.Memory.WrittenInputs() {
		z.Memory.Follow(visible, domain.Only(object))
	}
	for _, arg := range e.Args {
		z.Memory.Follow(visible, arg)
	}
	return visible.Objects
}
