package flow

import (
	"go/constant"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// constant returns the value of an SSA constant that is used at pos.
func (a *analyzer) constant(c *ssa.Const, pos domain.Pos) domain.Value {
	if code.IsZero(c) {
		return a.universe.Nothing
	}
	if c.Value.Kind() != constant.String {
		return domain.Only(a.universe.Named(domain.Const, c.Value.ExactString(), a.firstUse(c, pos)))
	}
	origin := a.source.Origins[c.Value]
	if origin == nil {
		return domain.Only(a.universe.Named(domain.Const, constant.StringVal(c.Value), a.firstUse(c, pos)))
	}
	atom := a.universe.Named(domain.Const, constant.StringVal(c.Value), domain.Pos(origin.Pos()))
	if declared := a.source.DeclaredConstant(origin); declared != nil {
		atom.Declared, atom.Label = domain.Pos(declared.Pos()), model.Label(model.PackagePath(declared)+"."+declared.Name())
	}
	return domain.Only(atom)
}

// firstUse gives a constant one position, so that it is one atom wherever it flows.
func (a *analyzer) firstUse(c *ssa.Const, pos domain.Pos) domain.Pos {
	if first, ok := a.constants[c]; ok {
		return first
	}
	a.constants[c] = pos
	return pos
}
