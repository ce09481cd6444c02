package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Sequel is what follows an event on its own goroutine, up to the first wait, in this function and
// in the callees that lead to the event. Calls are taken to succeed. Only the events that are
// always lifted have one.
type Sequel struct {
	Traits   Traits // of the statements
	Deferred Traits // of the deferred calls of the functions that have returned
	Wait     Pos    // where the goroutine then waits, if it does
	// Settled says that a callee had seen all of it.
	Settled bool
}

// noteSequels extends the sequels of a body's events to the end of its function.
func (f *frame) noteSequels(body *Body) {
	for _, e := range body.Events {
		switch {
		case f.analyzer.library.Lifting(e.Kind) != LiftAlways:
		case e.Timing != Now || e.Sequel.Wait != 0:
		case int(e.point.block) == len(f.fn.Blocks):
			e.Sequel.Traits |= CallsUnknown // it is itself deferred
		default:
			f.extendSequel(body, e)
		}
	}
}

func (f *frame) extendSequel(body *Body, e *Event) {
	sequel, returns := &e.Sequel, false
	first := f.fn.Blocks[e.point.block]
	entered := map[*ssa.BasicBlock]bool{}
	var walk func(b *ssa.BasicBlock, from int)
	walk = func(b *ssa.BasicBlock, from int) {
		for i := from; i < len(b.Instrs); i++ {
			if store, ok := b.Instrs[i].(*ssa.Store); ok && store.Val.Type() == errorType {
				continue // it only keeps a result
			}
			at := point{block: int32(b.Index), instruction: int32(i)}
			traits := body.traitsWhere(at.sameInstruction)
			if traits&^NeverReturns == Waits && b.Instrs[i].Pos().IsValid() && !at.sameInstruction(e.point) {
				sequel.Wait = Pos(b.Instrs[i].Pos())
				return
			}
			sequel.Traits |= traits
			if ret, ok := b.Instrs[i].(*ssa.Return); ok {
				if returns = true; mayFailAnew(ret, first.Instrs[e.point.instruction]) {
					sequel.Traits |= Fails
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
	walk(first, int(e.point.instruction)+1)
	if body.reachable(e.point, nil)(point{block: e.point.block}) {
		sequel.Traits |= Repeats
	}
	if returns && sequel.Wait == 0 {
		sequel.Deferred |= body.traitsWhere(func(p point) bool { return int(p.block) == len(f.fn.Blocks) })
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

// Uses reports whether the function that fn stands for may do anything with one of its
// parameters: keep it, hand it to unknown code, or put it in an event.
func (r *Result) Uses(fn *Atom, param int) bool {
	s := r.analyzer.summaryNamed(fn.Name)
	if s == nil {
		return true
	}
	isParam := func(a *Atom) bool { return a.root.Kind == Param && a.root.ParamIndex() == param }
	used := slices.ContainsFunc(s.escapes, isParam)
	visit := func(r Ref) { used = used || isParam(r.Atom) || slices.ContainsFunc(r.root.From, isParam) }
	for _, stored := range s.stores {
		stored.content.each(visit)
	}
	for _, e := range slices.Concat(s.events, s.calls) {
		for _, arg := range e.Args {
			arg.each(visit)
		}
	}
	return used
}
