package object

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
)

// This file follows a value back through the helpers of one package, so that two can be compared.

// A callStack has the calls that lead from the object's function to a helper, innermost first. It is nil in that function.
type callStack struct {
	code.Call
	outer *callStack
}

// maxHelpers bounds the helpers within helpers that are looked into.
const maxHelpers = 8

// isTooDeep reports whether the innermost call is past that bound, or is recursive.
func (s *callStack) isTooDeep() bool {
	depth := 1
	for outer := s.outer; outer != nil; outer = outer.outer {
		if depth++; depth > maxHelpers || outer.Callee == s.Callee {
			return true
		}
	}
	return false
}

// An operand is a value in one call of its function.
type operand struct {
	ssa.Value
	stack *callStack
}

// resolved follows parameters to their arguments, and a closure's variables to where they are declared.
func (x operand) resolved() operand {
	for {
		if x.Value = code.Resolve(x.Value); code.Variable(x.Value) != nil {
			x.Value = code.Variable(x.Value)
		}
		for x.stack != nil && x.stack.Callee != x.Parent() {
			x.stack = x.stack.outer
		}
		param, isParam := x.Value.(*ssa.Parameter)
		if !isParam || x.stack == nil || x.stack.Arg(code.IndexOf(param)) == nil {
			return x
		}
		x = operand{x.stack.Arg(code.IndexOf(param)), x.stack.outer}
	}
}

// inputs returns what a resolved value is computed from, or what is stored in the variable that it is.
func (x operand) inputs() (inputs []operand) {
	if variable, ok := x.Value.(*ssa.Alloc); ok {
		for _, store := range code.StoresInto(variable) {
			inputs = append(inputs, operand{store.Val, x.stack})
		}
	} else if instruction, ok := x.Value.(ssa.Instruction); ok {
		return operandsOf(instruction, x.stack)
	}
	return inputs
}

func operandsOf(instruction ssa.Instruction, stack *callStack) (operands []operand) {
	for _, v := range instruction.Operands(nil) {
		if *v != nil {
			operands = append(operands, operand{*v, stack})
		}
	}
	return operands
}

// isSameOperation compares two values, but for their inputs.
func isSameOperation(x, y ssa.Value) bool {
	if reflect.TypeOf(x) != reflect.TypeOf(y) {
		return false
	}
	switch x := x.(type) {
	case *ssa.Const:
		other := y.(*ssa.Const).Value // a constant's name has only the start of a long string
		return x.Value == other || x.Value != nil && other != nil && x.Value.ExactString() == other.ExactString()
	case *ssa.Builtin:
		return x.Name() == y.Name()
	case *ssa.BinOp:
		return x.Op == y.(*ssa.BinOp).Op
	case *ssa.UnOp:
		return x.Op == y.(*ssa.UnOp).Op
	case *ssa.Extract:
		return x.Index == y.(*ssa.Extract).Index
	case *ssa.Call:
		return x.Call.Method == y.(*ssa.Call).Call.Method
	case *ssa.Field, *ssa.FieldAddr:
		_, first := code.Step(x)
		_, second := code.Step(y)
		return first == second
	case *ssa.Alloc:
		isSamePlace := func(a, b *ssa.Store) bool { return code.PathOf(a.Addr).Fields == code.PathOf(b.Addr).Fields }
		return x.Comment == y.(*ssa.Alloc).Comment && slices.EqualFunc(code.StoresInto(x), code.StoresInto(y), isSamePlace)
	case *ssa.Convert, *ssa.Slice, *ssa.Index, *ssa.IndexAddr, *ssa.Lookup:
		return true
	}
	return x == y
}
