package program

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
)

// NotEqualOn returns the string that an edge has shown to differ from a watched constant, or nil.
func (p *Package) NotEqualOn(from, to *ssa.BasicBlock) ssa.Value {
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
	case p.isWatched(comparison.Y):
		return comparison.X
	case p.isWatched(comparison.X):
		return comparison.Y
	}
	return nil
}

func (p *Package) isWatched(v ssa.Value) bool {
	text, isConstant := code.StringConstant(v)
	return isConstant && p.Library.WatchesConstant(text)
}

// IsWatchedRef reports whether r is a constant that the library watches.
func (p *Package) IsWatchedRef(r domain.Ref) bool {
	return r.Kind == domain.Const && p.Library.WatchesConstant(r.Name)
}

// NotEqual is v on such an edge. Watched constants are not told apart, which can only cost witnesses.
func (p *Package) NotEqual(v domain.Value) domain.Value {
	return v.Edit(func(r *domain.Ref) bool {
		r.NotEqual = !r.IsZero()
		return !p.IsWatchedRef(*r)
	})
}

// Unwitnessed returns v, and its fields, with an unknown value in place of each watched constant.
func (p *Package) Unwitnessed(v domain.Value) domain.Value {
	rest := p.NotEqual(domain.Value{Refs: v.Refs})
	if len(rest.Refs) < len(v.Refs) {
		rest = p.Universe.Join(rest, p.Universe.Anything)
	}
	rest.Fields = slices.Clone(v.Fields)
	for i, m := range v.Fields {
		rest.Fields[i].Value = p.Unwitnessed(m.Value)
	}
	return rest
}
