package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// noteContinuations extends the continuations of a body's events to the end of its function.
func (f *frame) noteContinuations(body *FuncInfo) {
	for _, e := range body.Events {
		switch {
		case f.analyzer.library.Propagation(e.Kind) != model.PropagateAlways:
		case e.Timing != summary.Now || e.Continuation.Wait != 0:
		case int(e.Point.Block) == len(f.fn.Blocks):
			e.Continuation.Traits |= model.CallsUnknown // it is itself deferred
		default:
			f.extendContinuation(body, e)
		}
	}
}

func (f *frame) extendContinuation(body *FuncInfo, e *summary.Event) {
	sequel, returns := &e.Continuation, false
	first := f.fn.Blocks[e.Point.Block]
	entered := map[*ssa.BasicBlock]bool{}
	var walk func(b *ssa.BasicBlock, from int)
	walk = func(b *ssa.BasicBlock, from int) {
		for i := from; i < len(b.Instrs); i++ {
			if store, ok := b.Instrs[i].(*ssa.Store); ok && store.Val.Type() == errorType {
				continue // it only keeps a result
			}
			at := summary.Point{Block: int32(b.Index), Instruction: int32(i)}
			traits := body.traitsWhere(at.SameInstruction)
			if traits&^model.NeverReturns == model.Waits && b.Instrs[i].Pos().IsValid() && !at.SameInstruction(e.Point) {
				sequel.Wait = domain.Pos(b.Instrs[i].Pos())
				return
			}
			sequel.Traits |= traits
			if ret, ok := b.Instrs[i].(*ssa.Return); ok {
				if returns = true; mayFailAnew(ret, first.Instrs[e.Point.Instruction]) {
					sequel.Traits |= model.Fails
				}
			}
		}
		for i, next := range b.Succs {
			subject, zero := edgeTest(b, next)
			onFailure := subject != nil && subject.Type() == errorType && !zero
			if f.blocks[b.Index].exits[i].taken && !onFailure && !entered[next] {
				entered[next] = true
				walk(next, 0)
			}
		}
	}
	walk(first, int(e.Point.Instruction)+1)
	if body.reachable(e.Point, nil)(summary.Point{Block: e.Point.Block}) {
		sequel.Traits |= model.Repeats
	}
	if returns && sequel.Wait == 0 {
		sequel.Deferred |= body.traitsWhere(func(p summary.Point) bool { return int(p.Block) == len(f.fn.Blocks) })
	}
}

// mayFailAnew reports whether a return statement may give an error other than that of call.
func mayFailAnew(ret *ssa.Return, call ssa.Instruction) bool {
	if len(ret.Results) == 0 || ret.Results[len(ret.Results)-1].Type() != errorType {
		return false
	}
	err := unspilled(ret.Results[len(ret.Results)-1])
	own, _ := call.(ssa.Value)
	return !isZeroConst(err) && err != own
}

// UsesParam reports whether the function that fn stands for may do anything with one of its
// parameters: keep it, hand it to unknown code, or put it in an event.
func (r *Result) UsesParam(fn *domain.Atom, param int) bool {
	s := r.analyzer.summaryNamed(fn.Name)
	if s == nil {
		return true
	}
	isParam := func(a *domain.Atom) bool { return a.Root.Kind == domain.Param && a.Root.ParamIndex() == param }
	used := slices.ContainsFunc(s.Escapes, isParam)
	visit := func(r domain.Ref) { used = used || isParam(r.Atom) || slices.ContainsFunc(r.Root.From, isParam) }
	for _, stored := range s.Stores {
		stored.Content.Each(visit)
	}
	for _, e := range slices.Concat(s.Events, s.Calls) {
		for _, arg := range e.Args {
			arg.Each(visit)
		}
	}
	return used
}
