package program

import (
	"go/constant"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// Constant returns the value of an SSA constant that is used at pos.
func (p *Package) Constant(c *ssa.Const, pos domain.Pos) domain.Value {
	if code.IsZero(c) {
		return p.Universe.Nothing
	}
	if c.Value.Kind() != constant.String {
		return domain.Only(p.Universe.Named(domain.Const, c.Value.ExactString(), p.firstUse(c, pos)))
	}
	origin := p.Source.Origins[c.Value]
	if origin == nil {
		return domain.Only(p.Universe.Named(domain.Const, constant.StringVal(c.Value), p.firstUse(c, pos)))
	}
	atom := p.Universe.Named(domain.Const, constant.StringVal(c.Value), domain.Pos(origin.Pos()))
	if declared := p.Source.DeclaredConstant(origin); declared != nil {
		atom.Declared, atom.Label = domain.Pos(declared.Pos()), model.Label(model.PackagePath(declared)+"."+declared.Name())
	}
	return domain.Only(atom)
}

// firstUse gives a constant one position, so that it is one atom wherever it flows.
func (p *Package) firstUse(c *ssa.Const, pos domain.Pos) domain.Pos {
	if first, ok := p.constants[c]; ok {
		return first
	}
	p.constants[c] = pos
	return pos
}
