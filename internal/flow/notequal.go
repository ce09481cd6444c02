package flow

import (
	"go/constant"
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
)

// notEqualOn returns the string that an edge has shown to differ from a watched constant, or nil.
func (a *analyzer) notEqualOn(from, to *ssa.BasicBlock) ssa.Value {
	branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if !ok || from.Succs[0] == from.Succs[1] {
		return nil
	}
	unequal := token.EQL
	if to == from.Succs[0] {
		unequal = token.NEQ
	}
	switch comparison, ok := branch.Cond.(*ssa.BinOp); {
	case !ok || comparison.Op != unequal:
	case a.isWatched(comparison.Y):
		return comparison.X
	case a.isWatched(comparison.X):
		return comparison.Y
	}
	return nil
}

func (a *analyzer) isWatched(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.Kind() == constant.String && a.library.WatchesConstant(constant.StringVal(c.Value))
}

func (a *analyzer) isWatchedRef(r domain.Ref) bool {
	return r.Kind == domain.Const && a.library.WatchesConstant(r.Name)
}

// notEqual is v on such an edge. Watched constants are not told apart, which can only cost witnesses.
func (a *analyzer) notEqual(v domain.Value) domain.Value {
	return v.Edit(func(r *domain.Ref) bool {
		r.NotEqual = !r.IsZero()
		return !a.isWatchedRef(*r)
	})
}
