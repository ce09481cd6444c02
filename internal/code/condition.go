package code

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// Conditions returns the tests that decide whether a block runs, nearest first. Those of errors and of loops are left out.
func Conditions(block *ssa.BasicBlock) (tests []ssa.Value) {
	for ; block.Idom() != nil; block = block.Idom() {
		from := block.Idom()
		if branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If); ok && len(block.Preds) == 1 && !strings.HasSuffix(from.Comment, ".loop") && !testsError(branch.Cond) {
			tests = append(tests, branch.Cond)
		}
	}
	return tests
}

func testsError(test ssa.Value) bool {
	instruction, ok := test.(ssa.Instruction)
	return ok && slices.ContainsFunc(instruction.Operands(nil), func(operand *ssa.Value) bool {
		return *operand != nil && types.Identical((*operand).Type(), types.Universe.Lookup("error").Type())
	})
}
