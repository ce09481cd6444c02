package graph

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// through makes the calls of a helper such as CreateOrUpdate, so that a wrapper of the client sees them too.
func (b *builder) through(c *call) {
	client, object, name := c.args[c.callee.Clients[0]], c.arg(c.callee.Op.Object), model.BareName(c.target.Name)
	if len(c.typeArgs) > 0 {
		object = operand{b.box(operand{0, c.typeArgs[0]}), types.NewInterfaceType(nil, nil)}
	}
	outer := b.at.guard
	defer func() { b.at.guard = outer }()
	b.invoke(name, client, "Get", operand{}, operand{}, object)
	if slices.Contains(c.callee.Op.Through, "Patch") {
		mutate := c.args[len(c.args)-1].reg
		changes := b.scalar(Or, b.scalar(ChangesStatus, mutate, object.reg), b.scalar(MayChangeStatus, mutate, object.reg))
		b.at.guard = b.scalar(And, changes, outer)
		b.invoke(name, b.invoke(name, client, "Status"), "Patch", operand{}, object)
		if b.at.guard = outer; c.source != nil && changesOnlyStatus(c.source, c.callee.Op.Object-1) {
			b.at.guard = b.scalar(And, b.outside(types.Typ[types.Bool], cond.Doubt, "more than its status is changed, or it is new"), outer)
		}
	}
	for _, method := range c.callee.Op.Through[1:] {
		b.invoke(name, client, method, operand{}, object)
	}
}

// changesOnlyStatus reports whether the function that a helper is given uses the status of its object, and only reads the rest.
func changesOnlyStatus(helper *ssa.CallCommon, object int) (usesStatus bool) {
	mutate, t := code.FunctionOf(helper.Args[len(helper.Args)-1]), code.Resolve(helper.Args[object]).Type()
	if box, ok := helper.Args[object].(*ssa.MakeInterface); ok {
		t = box.X.Type()
	}
	if mutate == nil {
		return false
	}
	isObject := func(operand *ssa.Value) bool { return *operand != nil && types.Identical(t, (*operand).Type()) }
	for instruction := range code.Instructions(mutate) {
		switch field, isField := instruction.(*ssa.FieldAddr); {
		case !slices.ContainsFunc(instruction.Operands(nil), isObject):
		case isField && fieldOf(field.X, field.Field).Name() == "Status":
			usesStatus = true
		case !isField || mayChange(field):
			return false
		}
	}
	return usesStatus
}

// mayChange reports whether anything is done with a field but to read a value that leads nowhere.
func mayChange(field *ssa.FieldAddr) bool {
	return slices.ContainsFunc(*field.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.FieldAddr:
			return mayChange(use)
		case *ssa.UnOp:
			return code.IsReference(use.Type())
		}
		return true
	})
}
