package frame

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// A Call is a callee with the values that it is given.
type Call struct {
	model.Callee
	Common        *ssa.CallCommon // nil if the call came through a summary
	HasReceiver   bool
	ReceiverValue domain.Value
	Args          []domain.Value
	// An unresolved call that is made has no signature. These stand for it: the results of an unknown
	// callee, and the fields of an unresolved call by the same names.
	StandIns  []domain.Value
	Scalars   uint32
	Sweeps    bool
	InLiteral bool // it stands for a store that is part of a composite literal
}

// ResultCount returns how many results the call has.
func (c *Call) ResultCount() int {
	if c.Signature == nil {
		return len(c.StandIns)
	}
	return c.Signature.Results().Len()
}

// ResultType names the type of a result, if that is a named one and no interface.
func (c *Call) ResultType(i int) string {
	if c.Signature == nil || i >= c.ResultCount() || types.IsInterface(c.Signature.Results().At(i).Type()) {
		return ""
	}
	return model.TypeName(c.Signature.Results().At(i).Type())
}

// Operands returns the receiver, if there is one, and the arguments.
func (c *Call) Operands() []domain.Value {
	if c.HasReceiver {
		return append([]domain.Value{c.ReceiverValue}, c.Args...)
	}
	return c.Args
}

// Operand returns the argument or receiver that a model names, if an instruction passes it to that very function.
func (c *Call) Operand(e model.Expr) ssa.Value {
	if c.Common == nil {
		return nil
	}
	if _, isStatic := c.Common.Value.(*ssa.Function); !isStatic {
		return nil
	}
	switch first := len(c.Common.Args) - len(c.Args); {
	case e.Op == model.OpReceiver && first == 1:
		return c.Common.Args[0]
	case e.Op == model.OpArg && e.Index < len(c.Args):
		return c.Common.Args[first+e.Index]
	}
	return nil
}
