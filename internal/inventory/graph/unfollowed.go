package graph

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file keeps what goes into a type that is not followed, such as io.Closer or error, from being lost there.

// conceal hands a value over as if to unread code, where it is put in such an interface.
func (b *builder) conceal(v ssa.Value, to types.Type) {
	from := v.Type()
	if !isInterface(to) {
		return
	}
	isOwn, isContext := b.isRead(model.Qualifier(model.TypeName(from))), model.TypeName(to) == "context.Context"
	switch {
	case b.carriesCode(from) && (isContext || api.HasMethod(from, "Error")):
		b.effect(Instr{Op: Escape, Args: []Reg{b.box(b.operand(v))}})
	case isContext, b.shapeOf(to) != Untracked:
	case isInterface(from) && b.shapeOf(from) == Reference, !isInterface(from) && isOwn:
		b.effect(Instr{Op: Escape, Args: []Reg{b.box(b.operand(v))}, Text: methodsOf(to)})
	}
}

// carriesCode reports whether a struct of read code has a function or an interface among its fields.
func (b *builder) carriesCode(t types.Type) bool {
	record, ok := code.Pointee(t).Underlying().(*types.Struct)
	mayHoldCode := func(field *types.Var) bool { return b.mayHoldCode(field.Type()) }
	return ok && b.isRead(model.Qualifier(model.TypeName(t))) && slices.ContainsFunc(slices.Collect(record.Fields()), mayHoldCode)
}

// revealed returns a value of a type that is taken out of such an interface.
func (b *builder) revealed(t types.Type) Reg {
	unknown := b.outside(t, cond.Data, "")
	if !b.carriesCode(t) {
		return unknown
	}
	return b.pure(Instr{Op: Unbox, Shape: b.shapeOf(t), Args: []Reg{unknown}, Type: b.typeRef(t)})
}

// overwrite lets a call put data in the variables whose addresses it is given.
func (b *builder) overwrite(args []ssa.Value) {
	for _, arg := range args {
		if box, ok := arg.(*ssa.MakeInterface); ok {
			arg = box.X
		}
		if listed, _ := elementsOf(arg); len(listed) > 0 {
			b.overwrite(listed)
		} else if pointer, ok := arg.Type().Underlying().(*types.Pointer); ok {
			b.store(b.value(arg), operand{b.revealed(pointer.Elem()), pointer.Elem()}, 0)
		}
	}
}

// handOver lets a value escape if it is put in a map or a channel that unread code has.
func (b *builder) handOver(v, container ssa.Value) {
	if !b.mayHoldCode(v.Type()) || api.IsAny(v.Type()) {
		return
	}
	if load, ok := container.(*ssa.UnOp); ok {
		container = load.X
	}
	isUnread := false
	switch holder := container.(type) {
	case *ssa.Global:
		isUnread = !b.isRead(holder.Pkg.Pkg.Path())
	case *ssa.FieldAddr:
		isUnread = !b.isRead(model.PackagePath(fieldOf(holder.X, holder.Field)))
	case *ssa.Call:
		callee := b.describeCall(holder.Common())
		isUnread = callee.op != Apply && !b.isRead(callee.target.Package)
	}
	if isUnread {
		b.escape(b.operand(v), Instr{})
	}
}

// LeftOut ends the name of a function that stands in for a generated one, whose body is not read though its package is.
const LeftOut = "|left out"

// addLeftOut adds one that hands over the functions and interfaces that it is given, as a server of gRPC is.
func (p *packageBuilder) addLeftOut(name string, fn *types.Func) {
	params := slices.Collect(fn.Signature().Params().Variables())
	takesCode := slices.ContainsFunc(params, func(param *types.Var) bool {
		return p.shapeOf(param.Type()) == Reference && (isFunc(param.Type()) || methodsOf(param.Type()) != "")
	})
	if !takesCode || p.callee(api.CalleeOf(fn)).Op.Class != api.Unknown {
		return
	}
	p.add(name+LeftOut, func(b *builder) {
		for i, param := range params {
			b.escape(operand{b.pure(b.typed(param.Type(), Instr{Op: Param, Index: int32(i + 1)})), param.Type()}, Instr{})
		}
		b.Traits = IsHelper
	})
}
