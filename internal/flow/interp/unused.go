package interp

import (
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
)

// findUnused marks the instructions that only build the variadic arguments of calls that do
// nothing with them. Log lines and error messages are much of a program, and would fill its heap.
func (it *interpreter) findUnused() {
	for _, b := range it.Func.Blocks {
		for _, instruction := range b.Instrs {
			if call, ok := instruction.(*ssa.Call); ok {
				if array := ssaquery.VariadicArray(call.Common()); array != nil && it.isInert(call.Common()) {
					it.markUnused(array)
				}
			}
		}
	}
}

func (it *interpreter) isInert(call *ssa.CallCommon) bool {
	for result := range call.Signature().Results().Variables() {
		if it.Program.Types.Follows(result.Type()) {
			return false
		}
	}
	callee, ok := it.Program.StaticCallee(call)
	if !ok {
		return false
	}
	effects, modelled := it.Program.Model(callee)
	for _, effect := range effects {
		if effect.Op != model.OpTrait {
			return false
		}
	}
	return modelled
}

func (it *interpreter) markUnused(array *ssa.Alloc) {
	if it.unused == nil {
		it.unused = map[ssa.Instruction]bool{}
	}
	it.unused[array] = true
	for _, use := range *array.Referrers() {
		it.unused[use] = true
	}
	for _, store := range ssaquery.VariadicStores(array) {
		it.unused[store] = true
		if box, ok := store.Val.(*ssa.MakeInterface); ok && len(*box.Referrers()) == 1 {
			it.unused[box] = true
		}
	}
}
