package graph

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
)

// setsOnlyStatus reports whether a mutate function uses the Status of objects of a type, and only reads their other fields.
func setsOnlyStatus(mutate *ssa.Function, object types.Type) (usesStatus bool) {
	if mutate == nil {
		return false
	}
	isObject := func(operand *ssa.Value) bool { return *operand != nil && types.Identical(object, (*operand).Type()) }
	for instruction := range code.Instructions(mutate) {
		switch field, isField := instruction.(*ssa.FieldAddr); {
		case !slices.ContainsFunc(instruction.Operands(nil), isObject):
		case isField && code.FieldName(object, field.Field) == "Status":
			usesStatus = true
		case !isField || !isOnlyRead(field):
			return false
		}
	}
	return usesStatus
}

func isOnlyRead(field *ssa.FieldAddr) bool {
	return !slices.ContainsFunc(code.Uses(field), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.FieldAddr:
			return !isOnlyRead(use)
		case *ssa.UnOp:
			return code.IsReference(use.Type())
		}
		return true
	})
}
