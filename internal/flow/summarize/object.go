package summarize

import (
	"slices"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/transcript"
)

// loseUnreachable lets escape what was stored in unknown objects, or dropped at a bound.
func (z *summarizer) loseUnreachable() {
	z.Pos = domain.Pos(z.Func.Pos())
	for _, object := range z.Memory.WrittenObjects(domain.Unknown, domain.Havoc) {
		if object.IsAwaited() {
			continue
		}
		z.Pos = object.Root.Arrival()
		z.Memory.At(z.Memory.Heap, object).Each(func(r domain.Ref) {
			// A closure has been run already, as all stored ones are.
			if !memory.IsInitialOf(r.Atom, object) && (!r.IsClosure() || z.Program.SummaryNamed(r.Name) == nil) {
				z.Lose(domain.Only(r.Atom))
			}
		})
	}
	z.Pos = domain.Pos(z.Func.Pos())
	if lost := z.Universe.Lost; len(lost) > 0 {
		z.Universe.Lost = nil
		for _, a := range lost {
			z.Lose(domain.Only(a))
		}
		if z.Universe.Passed != "" {
			z.Program.NoteBound(z.Func, z.Universe.Passed)
		}
	}
}

// sharedObjects returns the objects that callers can reach when the function has returned.
func (z *summarizer) sharedObjects(body *transcript.Function) *memory.Reach {
	shared := &memory.Reach{}
	var confined map[*domain.Atom]bool
	if z.Memory.AtRoot {
		confined = z.Program.ConfinedVariables(z.Func)
	}
	for _, object := range z.Memory.WrittenInputs() {
		if _, escapes := z.Escaped.At[object.Root]; escapes || !confined[object.Root] {
			z.Memory.Follow(shared, domain.Only(object))
		}
	}
	for _, result := range z.Results {
		z.Memory.Follow(shared, result)
	}
	body.Lent = map[*domain.Atom]domain.Pos{}
	for _, e := range body.Unresolved {
		known := len(shared.Objects)
		for _, arg := range e.Args {
			z.Memory.Follow(shared, arg)
		}
		for _, object := range shared.Objects[known:] {
			body.Lent[object] = e.Pos
		}
	}
	return shared
}

func (z *summarizer) propagateStores(s *summary.Function, shared *memory.Reach) {
	var dropped []domain.Value
	for _, object := range shared.Objects {
		content, written := z.Memory.Written(z.Memory.Heap, object)
		switch {
		case !written || object.IsOutOfSight():
		case len(s.Stores) < maxObjects:
			s.Stores = append(s.Stores, summary.Stored{Object: object, Content: content})
		default:
			dropped = append(dropped, domain.Only(object))
		}
	}
	for _, v := range dropped {
		z.Lose(v)
	}
	if len(dropped) > 0 {
		z.Program.NoteBound(z.Func, "objects in a summary")
	}
}

// propagateContents adds the objects that callers cannot reach, but must read to make sense of an event.
func (z *summarizer) propagateContents(s *summary.Function, shared *memory.Reach) {
	kept := map[*domain.Atom]bool{}
	var keep func(domain.Ref)
	keep = func(r domain.Ref) {
		if r.Kind != domain.Alloc || shared.Has[r.Atom] || kept[r.Atom] {
			return
		}
		if content, written := z.Memory.Written(z.Memory.Heap, r.Atom); written && len(s.Stores) < maxObjects {
			kept[r.Atom], s.Stores = true, append(s.Stores, summary.Stored{Object: r.Atom, Content: content})
			content.Each(func(inner domain.Ref) {
				if !inner.IsClosure() || r.IsClosure() {
					keep(inner)
				}
			})
		}
	}
	for _, e := range s.Events {
		if z.Program.Library.KeepsContent(e.Kind) {
			for _, arg := range e.Args {
				arg.Each(keep)
			}
		}
	}
}

// A getter that makes its object on the first call, and hands it out again on the others, seems to
// make one on each. Such Allocs are twins, and share one uses.

// noteTwins marks the labelled objects that a function keeps for its callers after finding something absent.
func (z *summarizer) noteTwins() {
	var kept *memory.Reach
	for i, site := range z.Allocs {
		birth := int(z.Births[site].Block)
		if site.Label == "" || site.Twin.Pos != 0 || birth >= len(z.Func.Blocks) {
			continue
		}
		if !slices.ContainsFunc(ssaquery.TestsIn(z.Func.Blocks[birth]), findsAbsent) {
			continue
		}
		if kept == nil {
			kept = &memory.Reach{}
			for _, object := range z.Memory.WrittenInputs() {
				z.Memory.Follow(kept, domain.Only(object))
			}
		}
		if kept.Has[site] {
			site.Twin = domain.TwinKey{Pos: site.Arrival(), Serial: i}
		}
	}
}

func findsAbsent(t ssaquery.Test) bool { return t.Zero && t.Subject.Type() != code.ErrorType }
