package code

import (
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// Branches visits those that decide whether a block runs, nearest first, each with the successor that leads there. Those
// on errors, and of loops, are left out.
func Branches(block *ssa.BasicBlock) iter.Seq2[*ssa.If, *ssa.BasicBlock] {
	return func(yield func(*ssa.If, *ssa.BasicBlock) bool) {
		for b := block; b.Idom() != nil; b = b.Idom() {
			from := b.Idom()
			branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
			if !ok || len(b.Preds) != 1 {
				continue
			}
			isLeftOut := strings.HasSuffix(from.Comment, ".loop") || testsError(branch.Cond)
			if !isLeftOut && !yield(branch, b) {
				return
			}
		}
	}
}

// Conditions returns the tests of a block's Branches.
func Conditions(block *ssa.BasicBlock) (tests []ssa.Value) {
	for branch := range Branches(block) {
		tests = append(tests, branch.Cond)
	}
	return tests
}

func testsError(test ssa.Value) bool {
	instruction, ok := test.(ssa.Instruction)
	return ok && slices.ContainsFunc(instruction.Operands(nil), func(operand *ssa.Value) bool {
		return *operand != nil && IsError((*operand).Type())
	})
}

// EdgeTest returns the test that holds on the edge from one block to another, if there is one.
func EdgeTest(from, to *ssa.BasicBlock) (subject ssa.Value, zero bool) {
	branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if !ok || from.Succs[0] == from.Succs[1] {
		return nil, false
	}
	subject, zero = ZeroTest(branch.Cond)
	return subject, zero == (from.Succs[0] == to)
}

// ZeroTest reads a condition as a test of subject, and says whether it is true when subject is zero.
func ZeroTest(cond ssa.Value) (subject ssa.Value, zero bool) {
	switch cond := cond.(type) {
	case *ssa.UnOp:
		if cond.Op == token.NOT {
			subject, zero = ZeroTest(cond.X)
			return subject, !zero
		}
	case *ssa.BinOp:
		x, y := cond.X, cond.Y
		isEquality := IsEquality(cond)
		if IsZero(x) && isEquality {
			x, y = y, x
		}
		if isTest := isEquality || cond.Op == token.GTR; !isTest || !IsZero(y) {
			return nil, false
		}
		if text := StringLength(x); text != nil {
			return text, cond.Op == token.EQL
		}
		if cond.Op == token.GTR || IsBasic(x.Type(), types.IsNumeric) || IsAggregate(x.Type()) {
			return nil, false
		}
		return x, cond.Op == token.EQL
	}
	return cond, false
}

// StringLength returns s if v is len(s) of a string.
func StringLength(v ssa.Value) ssa.Value {
	if call, ok := v.(*ssa.Call); ok {
		if builtin, ok := call.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "len" && IsBasic(call.Call.Args[0].Type(), types.IsString) {
			return call.Call.Args[0]
		}
	}
	return nil
}

// IsEquality reports whether an operation is == or !=.
func IsEquality(op *ssa.BinOp) bool { return op.Op == token.EQL || op.Op == token.NEQ }
