package graph

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/kube"
)

// onFailure returns the flag that says what a function does at once when a call gives it an error, if it gives up.
func onFailure(instruction ssa.CallInstruction) Flags {
	err, block := instruction.Value(), instruction.Block()
	if err == nil || !code.IsError(err.Type()) {
		return 0
	}
	if exit, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return); returns && len(exit.Results) > 0 {
		if code.Unspilled(exit.Results[len(exit.Results)-1]) == err {
			return ReturnsError
		}
	}
	if slices.ContainsFunc(*err.Referrers(), isMust) {
		return ExitsOnError
	}
	for _, next := range block.Succs {
		switch subject, isNil := code.EdgeTest(block, next); {
		case subject == nil || isNil || code.Unspilled(subject) != err:
		case endsProgram(next, 0):
			return ExitsOnError
		case stops(block, next):
			return ReturnsError
		}
	}
	return 0
}

func isMust(instruction ssa.Instruction) bool {
	call, isCall := code.CallOf(instruction)
	return isCall && call.Name == kube.APIMachinery+"util/runtime.Must"
}

// maxExitDepth bounds the functions between a test of an error and its exit.
const maxExitDepth = 3

// endsProgram reports whether a block panics or exits, also through a few functions of its package that do so at once.
func endsProgram(block *ssa.BasicBlock, depth int) bool {
	return slices.ContainsFunc(block.Instrs, func(instruction ssa.Instruction) bool {
		if call, isCall := instruction.(*ssa.Call); isCall && depth < maxExitDepth {
			if helper := call.Call.StaticCallee(); helper != nil && len(helper.Blocks) > 0 {
				return endsProgram(helper.Blocks[0], depth+1)
			}
		}
		_, panics := instruction.(*ssa.Panic)
		return panics || fails(instruction)
	})
}
