package summarize

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/transcript"
	"github.com/kubevet/kubevet/internal/flow/typetable"
)

const maxObjects = 256 // objects in a summary

// A summarizer reads the frame of a function that has returned.
type summarizer struct{ *frame.Frame }

// Function returns the transcript of a function that has been interpreted, with its summary.
func Function(interpreted *frame.Frame) *transcript.Function {
	z := &summarizer{interpreted}
	s := &summary.Function{Name: z.Program.NameOf(z.Func), Arity: len(z.Func.Params), Bindings: len(z.Func.FreeVars), Results: z.Results}
	if recv := z.Func.Signature.Recv(); recv != nil {
		s.ValueReceiver = typetable.IsBoxed(recv.Type())
	}
	if !z.Returns {
		s.Results = make([]domain.Value, z.Func.Signature.Results().Len())
	}
	s.Presumed = z.Paths.PresumedResults()
	s.IsLoopBody = z.Func.Synthetic == "range-over-func yield"
	body := z.newTranscript()
	if s.Traits = body.TraitsWhere(func(summary.Point) bool { return true }) &^ model.NeverReturns; !z.Returns {
		s.Traits |= model.NeverReturns
	}
	z.noteTwins()
	z.loseUnreachable()
	shared := z.sharedObjects(body)
	if z.widen(shared) {
		z.Program.NoteBound(z.Func, "alternatives in a summary")
		shared = z.sharedObjects(body)
	}
	z.propagateCalls(s, body, shared)
	settle(body, shared)
	z.propagateEvents(s, body, shared)
	z.propagateAccesses(s, body, shared)
	z.propagateStores(s, shared)
	z.propagateContents(s, shared)
	z.propagateEscapes(s, shared)
	body.Summary = s
	z.listAllocs(body, shared)
	return body
}

// newTranscript gathers what the blocks have recorded. Its memory is that of this moment, before any widening.
func (z *summarizer) newTranscript() *transcript.Function {
	body := &transcript.Function{
		Results: z.Results, Memory: z.Memory, Escaped: z.Escaped,
		AllAllocs: z.Allocs, Births: z.Births, Sites: maps.Values(z.Sites), Values: z.Values, Callees: z.Callees,
	}
	end := int32(len(z.Func.Blocks))
	body.Successors = make([][]int32, end+1)
	for _, b := range z.Func.Blocks {
		for i, next := range b.Succs {
			if z.Blocks[b.Index].Exits[i].Taken {
				body.Successors[b.Index] = append(body.Successors[b.Index], int32(next.Index))
			}
		}
		if z.Paths.PresumesAgainst(b) {
			body.Unusual = append(body.Unusual, b)
		}
		if len(b.Succs) == 0 && z.Blocks[b.Index].Exits[0].Taken {
			body.Successors[b.Index] = []int32{end}
		}
	}
	for _, state := range z.Blocks {
		body.Traits = append(body.Traits, state.Traits...)
		for _, e := range state.Events {
			if e.Kind == model.Unresolved {
				body.Unresolved = append(body.Unresolved, e)
			} else {
				body.Events = append(body.Events, e)
			}
		}
	}
	slices.SortStableFunc(body.Unresolved, func(a, b *summary.Event) int { return cmp.Compare(z.turnOf(a), z.turnOf(b)) })
	return body
}

func (z *summarizer) turnOf(e *summary.Event) int {
	if e.Timing != summary.Now || int(e.Point.Block) == len(z.Rank) {
		return len(z.Rank)
	}
	return z.Rank[e.Point.Block]
}

// listAllocs gives a body the labelled objects that can be made in it, and that no callee has judged.
func (z *summarizer) listAllocs(body *transcript.Function, shared *memory.Reach) {
	made := map[*domain.Atom]bool{}
	body.Events = slices.DeleteFunc(body.Events, func(e *summary.Event) bool {
		if e.Kind == model.Born {
			made[e.Args[0].Only()] = true
		} else if e.IsUse() {
			for _, r := range e.Args[0].Refs {
				r.Used = r.Used || r.Kind == domain.Alloc
			}
		}
		return e.Kind == model.Born || e.Kind == model.RuledOut
	})
	for _, site := range z.Allocs {
		if made[site] && !site.Judged {
			body.Allocs = append(body.Allocs, site)
		}
		if site.Judged {
			body.CalleesOwn = append(body.CalleesOwn, site)
		}
		site.Judged = site.Judged || !shared.Has[site]
	}
}
