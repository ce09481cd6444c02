package ssaquery

import (
	"go/token"
	"iter"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
)

// VariadicArray returns the array that the compiler made for a call's variadic arguments.
func VariadicArray(call *ssa.CallCommon) *ssa.Alloc {
	if len(call.Args) > 0 {
		if slice, ok := call.Args[len(call.Args)-1].(*ssa.Slice); ok {
			if array, ok := slice.X.(*ssa.Alloc); ok && array.Comment == "varargs" {
				return array
			}
		}
	}
	return nil
}

// VariadicStores returns the stores that fill such an array, in order.
func VariadicStores(array *ssa.Alloc) []*ssa.Store {
	var stores []*ssa.Store
	for _, use := range *array.Referrers() {
		if element, ok := use.(*ssa.IndexAddr); ok {
			for _, use := range *element.Referrers() {
				if store, ok := use.(*ssa.Store); ok {
					stores = append(stores, store)
				}
			}
		}
	}
	return stores
}

// OperandsOf returns each package variable, or each function, that a function mentions, with the instruction that does.
func OperandsOf[T ssa.Value](fn *ssa.Function) iter.Seq2[T, ssa.Instruction] {
	return func(yield func(T, ssa.Instruction) bool) {
		var operands []*ssa.Value
		for _, b := range fn.Blocks {
			for _, instruction := range b.Instrs {
				operands = instruction.Operands(operands[:0])
				for _, operand := range operands {
					if g, ok := (*operand).(T); ok && !yield(g, instruction) {
						return
					}
				}
			}
		}
	}
}

// OnlyReads reports whether an instruction only loads through the address that it is given.
func OnlyReads(instruction ssa.Instruction) bool {
	switch instruction := instruction.(type) {
	case *ssa.UnOp:
		return instruction.Op == token.MUL
	case *ssa.FieldAddr:
		for _, use := range *instruction.Referrers() {
			if !OnlyReads(use) {
				return false
			}
		}
		return true
	}
	return false
}

// StructOf returns the struct, or the pointer to it, of which v is a field. For any other value it is v.
func StructOf(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.Field:
		return v.X
	case *ssa.UnOp:
		if address, ok := v.X.(*ssa.FieldAddr); ok {
			return address.X
		}
	}
	return v
}

// Asserted returns x if cond is the outcome of x.(T), or else nil.
func Asserted(cond ssa.Value) ssa.Value {
	if outcome, ok := cond.(*ssa.Extract); ok {
		if assertion, ok := outcome.Tuple.(*ssa.TypeAssert); ok {
			return assertion.X
		}
	}
	return nil
}

// FirstConstant returns the first argument if that is a constant string, and else "".
func FirstConstant(args []ssa.Value) string {
	if len(args) == 0 {
		return ""
	}
	text, _ := code.StringConstant(args[0])
	return text
}

// IsRoot reports whether fn is the main function of a program.
func IsRoot(fn *ssa.Function) bool {
	isInMain := fn.Pkg != nil && fn.Pkg.Pkg.Name() == "main"
	return isInMain && fn.Name() == "main" && IsPlain(fn)
}

// IsInitialiser reports whether fn is the function that the compiler makes to initialise a package.
func IsInitialiser(fn *ssa.Function) bool { return fn != nil && fn.Synthetic == "package initializer" }

// IsPlain reports whether fn is neither a method nor a literal.
func IsPlain(fn *ssa.Function) bool { return fn.Parent() == nil && fn.Signature.Recv() == nil }
