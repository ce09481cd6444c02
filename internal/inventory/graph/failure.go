package graph

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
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
	for _, next := range block.Succs {
		subject, isNil := code.EdgeTest(block, next)
		if subject == nil || isNil || code.Unspilled(subject) != err || !stops(block, next) {
			continue
		}
		if _, returns := next.Instrs[len(next.Instrs)-1].(*ssa.Return); returns && !slices.ContainsFunc(next.Instrs, fails) {
			return ReturnsError
		}
		return ExitsOnError
	}
	return 0
}
