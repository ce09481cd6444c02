package flow

import (
	"strconv"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// Captured returns what a value in the summary of a closure stands for, once this function has filled the closure's
// variables. Whatever depends on the closure's arguments, or can still be changed by other code, is unknown.
func (b *FuncInfo) Captured(closure *domain.Atom, s *summary.Function, v domain.Value) (captured domain.Value) {
	for _, r := range v.Refs {
		captured = b.transcript.Memory.Universe.Join(captured, b.captured(closure, s, r.Atom))
	}
	return captured
}

func (b *FuncInfo) captured(closure *domain.Atom, s *summary.Function, a *domain.Atom) domain.Value {
	u := b.transcript.Memory.Universe
	switch a.Kind {
	case domain.Const, domain.Func:
		return domain.Only(a)
	case domain.Param:
		if variable := a.ParamIndex() - s.Arity; variable >= 0 {
			return u.Field(b.Final(domain.Only(closure)), strconv.Itoa(variable))
		}
	case domain.FieldAddr:
		return u.Address(b.captured(closure, s, a.Parent), a.Name)
	case domain.Field:
		return u.Field(b.captured(closure, s, a.Parent), a.Name)
	case domain.Deref:
		pointers := b.captured(closure, s, a.Parent)
		if pointers.All(func(r domain.Ref) bool { return r.IsZero() || !b.Outlives(r.Atom) }) {
			return b.Final(pointers)
		}
	}
	return u.Anything
}
