package flow

import (
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// findUnused marks the instructions that only build the variadic arguments of calls that do
// nothing with them. Log lines and error messages are much of a program, and would fill its heap.
func (f *frame) findUnused() {
	for _, b := range f.fn.Blocks {
		for _, instruction := range b.Instrs {
			if call, ok := instruction.(*ssa.Call); ok {
				if array := variadicArray(call.Common()); array != nil && f.isInert(call.Common()) {
					f.markUnused(array)
				}
			}
		}
	}
}

// variadicArray returns the array that the compiler made for a call's variadic arguments.
func variadicArray(call *ssa.CallCommon) *ssa.Alloc {
	if len(call.Args) > 0 {
		if slice, ok := call.Args[len(call.Args)-1].(*ssa.Slice); ok {
			if array, ok := slice.X.(*ssa.Alloc); ok && array.Comment == "varargs" {
				return array
			}
		}
	}
	return nil
}

// variadicStores returns the stores that fill such an array, in order.
func variadicStores(array *ssa.Alloc) []*ssa.Store {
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

func (f *frame) isInert(call *ssa.CallCommon) bool {
	for result := range call.Signature().Results().Variables() {
		if f.analyzer.types.follows(result.Type()) {
			return false
		}
	}
	callee, ok := f.analyzer.staticCallee(call)
	if !ok {
		return false
	}
	effects, modelled := f.analyzer.model(callee)
	for _, effect := range effects {
		if effect.Op != model.OpTrait {
			return false
		}
	}
	return modelled
}

func (f *frame) markUnused(array *ssa.Alloc) {
	if f.unused == nil {
		f.unused = map[ssa.Instruction]bool{}
	}
	f.unused[array] = true
	for _, use := range *array.Referrers() {
		f.unused[use] = true
	}
	for _, store := range variadicStores(array) {
		f.unused[store] = true
		if box, ok := store.Val.(*ssa.MakeInterface); ok && len(*box.Referrers()) == 1 {
			f.unused[box] = true
		}
	}
}
