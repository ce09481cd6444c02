package leasenamespace

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/wiring"
)

// maxCallers bounds the chain of callers that runsOnlyOutsidePod looks at.
const maxCallers = 4

// runsOnlyOutsidePod reports whether a private function or a literal is named only by code that does not run in a pod.
func runsOnlyOutsidePod(pass *wiring.Pass, body *flow.FuncInfo, depth int) bool {
	isPublic := body.Object != nil && !pass.IsPrivate(body.Object.Name())
	if isPublic || depth > maxCallers {
		return false
	}
	isNamed := false
	namesIt := func(operand *ssa.Value) bool { return *operand == body.Func }
	for _, caller := range pass.Flow.Funcs {
		for instruction := range code.Instructions(caller.Func) {
			if !slices.ContainsFunc(instruction.Operands(nil), namesIt) {
				continue
			}
			if !caller.IsUnusual(instruction.Block()) && !runsOnlyOutsidePod(pass, caller, depth+1) {
				return false
			}
			isNamed = true
		}
	}
	return isNamed
}
