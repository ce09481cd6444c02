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
			isLeftOut := strings.HasSuffix(from.Comment, ".loop") || TestsError(branch.Cond)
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

// A Bypass is a branch on the way to a block, with the successor that leads past it.
type Bypass struct {
	*ssa.If
	To *ssa.BasicBlock
}

// Bypasses returns all those of a block, whether or not each way to it passes them. The next turn of a loop around the
// block counts as past it.
func Bypasses(block *ssa.BasicBlock) (bypasses []Bypass) {
	_, follows := reachable(block, func(b *ssa.BasicBlock) []*ssa.BasicBlock { return b.Succs })
	goesRound := func(from, to *ssa.BasicBlock) bool { return follows[to] && to.Dominates(from) && to.Dominates(block) }
	before, leads := reachable(block, func(to *ssa.BasicBlock) []*ssa.BasicBlock {
		return slices.DeleteFunc(slices.Clone(to.Preds), func(from *ssa.BasicBlock) bool { return goesRound(from, to) })
	})
	for _, from := range before[1:] {
		for _, to := range from.Succs {
			isPast := !leads[to] || goesRound(from, to)
			if branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If); ok && isPast {
				bypasses = append(bypasses, Bypass{branch, to})
			}
		}
	}
	return bypasses
}

// reachable returns a block and all that some edges lead to from it, nearest first and as a set.
func reachable(start *ssa.BasicBlock, next func(*ssa.BasicBlock) []*ssa.BasicBlock) ([]*ssa.BasicBlock, map[*ssa.BasicBlock]bool) {
	blocks, has := []*ssa.BasicBlock{start}, map[*ssa.BasicBlock]bool{start: true}
	for i := 0; i < len(blocks); i++ {
		for _, b := range next(blocks[i]) {
			if !has[b] {
				has[b], blocks = true, append(blocks, b)
			}
		}
	}
	return blocks, has
}

// TestsError reports whether an error is an operand of a test.
func TestsError(test ssa.Value) bool {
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
