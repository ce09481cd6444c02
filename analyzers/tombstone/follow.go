package tombstone

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

const tombstoneType = api.Cache + ".DeletedFinalStateUnknown"

// An outcome is what happens on the paths that a tombstone can take through a function.
type outcome struct {
	// Panics and Refuses are the first places where it is taken for an object.
	Panics  *report.Position `json:"p,omitempty"`
	Refuses *report.Position `json:"r,omitempty"`
	// Unwraps says that it is taken for what it is, and IsLost that it goes out of sight.
	Unwraps bool `json:"u,omitempty"`
	IsLost  bool `json:"h,omitempty"`
	// Works says that more than logging is done after it is refused, and WouldWork that more is done for an object.
	Works     bool `json:"w,omitempty"`
	WouldWork bool `json:"o,omitempty"`
	// Zero says, for each result that is the same on all those paths, whether it is zero.
	Zero map[int]bool `json:"z,omitempty"`
}

// keepsOut reports whether a filter sees to a tombstone by itself, and does not let it through, or may not for all
// that is known.
func (o outcome) keepsOut() bool { return o.Unwraps && (o.IsLost || o.Zero[0]) }

// drops reports whether a tombstone is refused, and nothing is done in place of the work for an object.
func (o outcome) drops() bool { return o.isRefused() && o.WouldWork && !o.Works }

func (o outcome) isRefused() bool { return o.Refuses != nil && !o.isHandled() }

func (o outcome) isHandled() bool { return o.Unwraps || o.IsLost }

// isOfInterest reports whether callers need the outcome. Without one, they take the tombstone to be handled.
func (o outcome) isOfInterest() bool {
	return o.Panics != nil || o.keepsOut() || o.isRefused()
}

// A walk runs a function with one parameter a tombstone.
type walk struct {
	outcome
	all     *summaries
	param   *ssa.Parameter
	zero    map[ssa.Value]bool         // whether a value is zero, where that is known
	results map[ssa.Value]map[int]bool // the same for the parts of a tuple
	holds   map[ssa.Value]bool         // the variables that have the tombstone on this path
	seen    map[[2]*ssa.BasicBlock]bool
	exits   int
}

func newWalk(all *summaries, param *ssa.Parameter) *walk {
	return &walk{
		all: all, param: param, zero: map[ssa.Value]bool{}, results: map[ssa.Value]map[int]bool{},
		holds: map[ssa.Value]bool{}, seen: map[[2]*ssa.BasicBlock]bool{},
	}
}

func follow(all *summaries, param *ssa.Parameter) outcome {
	w := newWalk(all, param)
	if w.enter(nil, param.Parent().Blocks[0]); w.Refuses == nil && w.Panics == nil {
		return w.outcome
	}
	for instruction := range code.Instructions(param.Parent()) {
		if exit, ok := instruction.(*ssa.Return); ok && len(exit.Results) == 1 && types.Identical(exit.Results[0].Type(), types.Typ[types.Bool]) {
			w.WouldWork = w.WouldWork || !code.IsZero(exit.Results[0]) // a filter lets something through
		}
		w.WouldWork = w.WouldWork || isWork(instruction) && !w.takesTombstone(instruction)
	}
	w.Works = w.Works || w.isFilter() && !w.Zero[0]
	return w.outcome
}

func (w *walk) isFilter() bool {
	results := w.param.Parent().Signature.Results()
	return results.Len() == 1 && types.Identical(results.At(0).Type(), types.Typ[types.Bool])
}

func (w *walk) isTombstone(v ssa.Value) bool {
	if v == nil || !api.IsAny(v.Type()) {
		return false
	}
	body := w.all.Flow.Info(w.param.Parent())
	if w.holds[v] || code.Resolve(v) == w.param {
		return true
	}
	return body != nil && slices.Contains(body.Aliases(w.param), v)
}

// isRewrapped reports whether v is a tombstone that is put back in an interface, in place of its object.
func isRewrapped(v ssa.Value) bool {
	box, ok := v.(*ssa.MakeInterface)
	return ok && model.TypeName(box.X.Type()) == tombstoneType
}

func (w *walk) takesTombstone(instruction ssa.Instruction) bool {
	return slices.ContainsFunc(instruction.Operands(nil), func(v *ssa.Value) bool { return w.isTombstone(*v) })
}

func (w *walk) enter(from, block *ssa.BasicBlock) {
	if w.seen[[2]*ssa.BasicBlock{from, block}] {
		return
	}
	w.seen[[2]*ssa.BasicBlock{from, block}] = true
	for _, instruction := range block.Instrs {
		if phi, ok := instruction.(*ssa.Phi); ok {
			edge := phi.Edges[slices.Index(block.Preds, from)]
			w.holds[phi] = w.isTombstone(edge) || isRewrapped(edge)
			w.Unwraps = w.Unwraps && !isRewrapped(edge)
			w.copy(phi, edge)
		} else if !w.step(instruction) || w.IsLost {
			return
		}
	}
	for i, next := range block.Succs {
		if branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If); ok {
			if isZero, known := w.isZero(branch.Cond); known && isZero == (i == 0) {
				continue
			}
		}
		w.enter(block, next)
	}
}

func (w *walk) copy(to, from ssa.Value) {
	if isZero, known := w.isZero(from); known {
		w.zero[to] = isZero
	} else {
		delete(w.zero, to)
	}
}

// isContent reports whether v is read from the field of a tombstone that has its object.
func isContent(v ssa.Value) bool {
	if load, isLoad := v.(*ssa.UnOp); isLoad && load.Op == token.MUL {
		v = load.X
	}
	holder, field := code.Step(v)
	return field == "Obj" && model.TypeName(holder.Type()) == tombstoneType
}

func (w *walk) isZero(v ssa.Value) (isZero, known bool) {
	if isContent(v) {
		return false, true
	}
	switch v := v.(type) {
	case *ssa.Const:
		return code.IsZero(v), true
	case *ssa.Extract:
		isZero, known = w.results[v.Tuple][v.Index]
		return isZero, known
	case *ssa.UnOp:
		if isZero, known = w.isZero(v.X); v.Op == token.NOT {
			return !isZero, known
		}
		return false, false
	case *ssa.BinOp:
		isZero, known = w.isZero(v.X)
		return isZero != (v.Op == token.EQL), known && code.IsZero(v.Y) && code.IsEquality(v)
	}
	if isZero, known = w.zero[v]; w.isTombstone(v) {
		return false, true
	}
	return isZero, known
}

func (w *walk) place(instruction ssa.Instruction) *report.Position {
	return new(w.all.PlaceOf(instruction.Pos()))
}

// step reports whether the path goes on.
func (w *walk) step(instruction ssa.Instruction) bool {
	switch at := instruction.(type) {
	case *ssa.TypeAssert:
		if w.isTombstone(at.X) && !api.IsAny(at.AssertedType) {
			return w.assert(at)
		}
	case *ssa.FieldAddr:
		if isZero, _ := w.isZero(at.X); isZero && w.Refuses != nil && !w.Unwraps {
			w.Panics = cmp.Or(w.Panics, w.Refuses)
			return false
		}
	case *ssa.Panic:
		if w.Refuses != nil && !w.Unwraps && len(at.Block().Preds) == 1 {
			_, isDecided := w.isZero(conditionOf(at.Block().Preds[0]))
			if isDecided {
				w.Panics = cmp.Or(w.Panics, w.Refuses)
			}
		}
	case *ssa.Store:
		// It may go into a closure's variable, or the arguments of a call that logs.
		if w.isTombstone(at.Val) {
			w.IsLost = !isLogged(at.Addr) && (code.Variable(at.Addr) == nil || len(code.StoresTo(at.Addr)) != 1)
			return true
		}
	case *ssa.MakeClosure:
		w.capture(at)
	case *ssa.Return:
		w.exit(at)
	case *ssa.BinOp, *ssa.ChangeType, *ssa.ChangeInterface:
	default:
		if call, ok := code.CallOf(instruction); ok && w.onlyCarries(call) {
			return true
		} else if ok && w.takesTombstone(instruction) {
			return w.call(call)
		}
		w.IsLost = w.takesTombstone(instruction)
	}
	w.Works = w.Works || isWork(instruction)
	return true
}

// onlyCarries reports whether a call hands the tombstone back, or in a generic container, and does nothing else.
func (w *walk) onlyCarries(call code.Call) bool {
	body := w.all.Flow.Info(call.Parent())
	if call.Value() == nil || body == nil || !body.DoesNothing(call.CallInstruction) {
		return false
	}
	isGeneric := call.Callee != nil && call.Callee.TypeParams().Len() > 0
	return w.isTombstone(call.Value()) || isGeneric && code.IsReference(call.Value().Type())
}

// capture follows the tombstone into a closure that is called or started where it is made.
func (w *walk) capture(closure *ssa.MakeClosure) {
	w.IsLost = slices.ContainsFunc(closure.Bindings, func(v ssa.Value) bool {
		return slices.ContainsFunc(code.StoresTo(v), func(store *ssa.Store) bool { return w.isTombstone(store.Val) })
	})
	isCalled := slices.ContainsFunc(*closure.Referrers(), func(use ssa.Instruction) bool {
		call, ok := use.(ssa.CallInstruction)
		return ok && call.Common().Value == closure && call.Block() == closure.Block()
	})
	if w.IsLost && isCalled {
		inner := newWalk(w.all, w.param)
		inner.enter(nil, closure.Fn.(*ssa.Function).Blocks[0])
		w.Panics = cmp.Or(w.Panics, inner.Panics)
		w.IsLost = inner.isHandled() || inner.Refuses != nil // what it tells its caller is not followed
	}
}

func conditionOf(block *ssa.BasicBlock) ssa.Value {
	if branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If); ok {
		return branch.Cond
	}
	return nil
}

func (w *walk) assert(at *ssa.TypeAssert) bool {
	// The informer passes it by value.
	_, isPointer := at.AssertedType.(*types.Pointer)
	switch {
	case model.TypeName(at.AssertedType) == tombstoneType && !isPointer:
		w.Unwraps, w.results[at] = true, map[int]bool{1: false}
		w.IsLost = at.CommaOk && isAnswerStored(at)
	case !at.CommaOk:
		w.Panics = cmp.Or(w.Panics, w.place(at))
		return false
	default:
		w.Refuses, w.results[at] = cmp.Or(w.Refuses, w.place(at)), map[int]bool{0: true, 1: true}
	}
	return true
}

// isAnswerStored reports whether the second result of an assertion goes to memory, where the walk cannot follow it.
func isAnswerStored(assertion *ssa.TypeAssert) bool {
	return slices.ContainsFunc(code.Uses(assertion), func(use ssa.Instruction) bool {
		answer, ok := use.(*ssa.Extract)
		return ok && answer.Index == 1 && slices.ContainsFunc(code.Uses(answer), func(use ssa.Instruction) bool {
			_, isStore := use.(*ssa.Store)
			return isStore
		})
	})
}

func (w *walk) call(call code.Call) bool {
	callee, _ := w.all.Of(call.Callee)
	o, known := callee.Params[slices.IndexFunc(call.Args, w.isTombstone)]
	switch {
	case call.OnlyReports():
		return true
	case call.Is(api.Cache, "MetaNamespaceKeyFunc", "ObjectToName"), call.Is(api.Meta, "Accessor"):
		o = outcome{Refuses: w.place(call), Zero: map[int]bool{1: false}}
	case !known:
		o.IsLost = true
	}
	w.Panics, w.Refuses, w.IsLost = cmp.Or(w.Panics, o.Panics), cmp.Or(w.Refuses, o.Refuses), o.IsLost
	w.Unwraps = w.Unwraps || o.Unwraps
	w.Works, w.WouldWork = w.Works || o.Works, w.WouldWork || o.WouldWork
	if result := call.Value(); result != nil {
		w.results[result] = o.Zero
		if isZero, known := o.Zero[0]; known {
			w.zero[result] = isZero
		}
	}
	return o.Panics == nil
}

func (w *walk) exit(at *ssa.Return) {
	if w.exits++; w.Zero == nil {
		w.Zero = map[int]bool{}
	}
	for i, result := range at.Results {
		isZero, known := w.isZero(result)
		if call, ok := code.CallOf(code.Resolve(result)); ok && (call.Is("fmt", "Errorf") || call.Is("errors", "New")) {
			isZero, known = false, true
		}
		before, wasKnown := w.Zero[i]
		agrees := w.exits == 1 || wasKnown && before == isZero
		if known && agrees {
			w.Zero[i] = isZero
		} else {
			delete(w.Zero, i)
		}
		w.IsLost = w.IsLost || w.isTombstone(result)
	}
}
