package object

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/wiring"
)

// IsClaimedBy reports whether an event happens only if an object names another as its only one: in a field that is no
// list, or as its controller. It supposes that each such test fails, and looks for a call on the way to the event that is then
// not made. Helpers know the two only by their types.
func IsClaimedBy(pass *wiring.Pass, e *summary.Event, held, holder *domain.Atom) bool {
	if held.Type() == "" || held.Type() == holder.Type() {
		return false
	}
	way := []token.Pos{pass.Flow.Local(e.Pos), pass.Flow.Local(e.Origin)}
	for _, hop := range e.Calls() {
		way = append(way, pass.Flow.Local(hop.Pos))
	}
	u := unclaimed{pass, held.Type(), holder.Type(), map[*ssa.BasicBlock]bool{}, map[ssa.Value]code.Nilness{}}
	for _, body := range pass.Flow.Funcs {
		for call := range code.Calls(body.Func) {
			isOnWay := call.Pos().IsValid() && slices.Contains(way, call.Pos())
			if isOnWay && !u.reaches(call.Block()) {
				return true
			}
		}
	}
	return false
}

// unclaimed works out what runs if no object of the type held names one of the type holder. Whatever depends on itself, by
// a loop or by recursion, may run and may have any value.
type unclaimed struct {
	pass         *wiring.Pass
	held, holder string
	blocks       map[*ssa.BasicBlock]bool
	values       map[ssa.Value]code.Nilness
}

func (u unclaimed) reaches(b *ssa.BasicBlock) bool {
	if _, isKnown := u.blocks[b]; !isKnown {
		enters := func(from *ssa.BasicBlock) bool { return !b.Dominates(from) && u.takes(from, b) }
		u.blocks[b] = true
		u.blocks[b] = b.Index == 0 || slices.ContainsFunc(b.Preds, enters)
	}
	return u.blocks[b]
}

func (u unclaimed) takes(from, to *ssa.BasicBlock) bool {
	branch, isBranch := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	isRuledOut := isBranch && from.Succs[0] != from.Succs[1] && u.of(branch.Cond) == nilness(to == from.Succs[0])
	return !isRuledOut && u.reaches(from)
}

func nilness(isZero bool) code.Nilness {
	if isZero {
		return code.Zero
	}
	return code.NotZero
}

func (u unclaimed) of(v ssa.Value) code.Nilness {
	if _, isKnown := u.values[v]; !isKnown {
		u.values[v] = code.MaybeZero
		u.values[v] = u.evaluate(code.Unspilled(v))
	}
	return u.values[v]
}

func (u unclaimed) evaluate(v ssa.Value) code.Nilness {
	switch v := v.(type) {
	case *ssa.Const:
		return nilness(code.IsZero(v))
	case *ssa.MakeInterface:
		return code.NotZero
	case *ssa.Call:
		return u.ofResult(code.Describe(v), 0)
	case *ssa.Extract:
		if call, ok := code.CallOf(v.Tuple); ok {
			return u.ofResult(call, v.Index)
		}
	case *ssa.Phi:
		var all []code.Nilness
		for i, from := range v.Block().Preds {
			if u.takes(from, v.Block()) {
				all = append(all, u.of(v.Edges[i]))
			}
		}
		return common(all)
	case *ssa.UnOp:
		if _, isSentinel := v.X.(*ssa.Global); isSentinel && code.IsError(v.Type()) {
			return code.NotZero
		}
	case *ssa.BinOp:
		if code.IsEquality(v) && (u.claims(v.X, v.Y) || u.claims(v.Y, v.X)) {
			return nilness(v.Op == token.EQL)
		}
	}
	if subject, isTrueIfZero := code.ZeroTest(v); subject != nil && subject != v && u.of(subject) != code.MaybeZero {
		return nilness(u.of(subject) != nilness(isTrueIfZero))
	}
	return code.MaybeZero
}

func (u unclaimed) ofResult(call code.Call, index int) code.Nilness {
	if call.Is(kube.MetaV1, "IsControlledBy") && typeOf(call.Arg(1)) == u.held && typeOf(call.Arg(2)) == u.holder {
		return code.Zero
	}
	if u.pass.Flow.Info(call.Callee) == nil {
		return u.ofError(call)
	}
	var all []code.Nilness
	for instruction := range code.Instructions(call.Callee) {
		if exit, ok := instruction.(*ssa.Return); ok && u.reaches(exit.Block()) {
			all = append(all, u.at(exit.Results[index], exit.Block()))
		}
	}
	return common(all)
}

// ofError knows the calls of other packages that make an error, or wrap one.
func (u unclaimed) ofError(call code.Call) code.Nilness {
	if call.Value() == nil || !code.IsError(call.Value().Type()) {
		return code.MaybeZero
	}
	isFailure := func(arg ssa.Value) bool {
		return arg != nil && code.IsError(arg.Type()) && u.at(arg, call.Block()) == code.NotZero
	}
	if call.Method == "New" || call.Method == "Errorf" || slices.ContainsFunc(call.Args, isFailure) {
		return code.NotZero
	}
	return code.MaybeZero
}

// at is of, with what the tests before a block have shown.
func (u unclaimed) at(v ssa.Value, block *ssa.BasicBlock) code.Nilness {
	for b := block; b != nil; b = b.Idom() {
		if len(b.Preds) != 1 {
			continue
		}
		if subject, isZero := code.EdgeTest(b.Preds[0], b); subject == code.Unspilled(v) {
			return nilness(isZero)
		}
	}
	return u.of(v)
}

func common(all []code.Nilness) code.Nilness {
	if all = slices.Compact(all); len(all) == 1 {
		return all[0]
	}
	return code.MaybeZero
}

// claims reports whether two values are a single reference in the held object, and the holder's identity.
func (u unclaimed) claims(reference, name ssa.Value) bool {
	from, path := partOf(reference)
	isSingle := path != "" && !isIdentity(path) && !strings.Contains(path, code.Element)
	named, field := partOf(name)
	return isSingle && from == u.held && named == u.holder && isIdentity(field)
}

func isIdentity(path string) bool {
	return path == "ObjectMeta.Name." || path == "ObjectMeta.UID."
}

// partOf returns the type of the value that another is read from, and the path to it there.
func partOf(v ssa.Value) (goType, path string) {
	if call, ok := code.CallOf(v); ok && call.Package == kube.MetaV1 && call.Arg(0) != nil {
		holder := code.PathOf(call.Arg(0))
		return typeOf(holder.Root), holder.Fields + strings.TrimPrefix(call.Method, "Get") + "."
	}
	whole := code.PathOf(v)
	return typeOf(whole.Root), whole.Fields
}

func typeOf(v ssa.Value) string {
	if box, ok := v.(*ssa.MakeInterface); ok {
		v = box.X
	}
	return model.TypeName(v.Type())
}
