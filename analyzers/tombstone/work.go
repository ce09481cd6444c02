package tombstone

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
)

// This file tells a handler's work from its logging.

func isWork(instruction ssa.Instruction) bool {
	switch instruction := instruction.(type) {
	case *ssa.Send, *ssa.MapUpdate, *ssa.Select:
		return true
	case *ssa.Store:
		return code.Variable(code.PathOf(instruction.Addr).Root) == nil
	}
	call, ok := code.CallOf(instruction)
	if ok && call.Callee != nil && call.Callee.Parent() == instruction.Parent() {
		return slices.ContainsFunc(slices.Collect(code.Instructions(call.Callee)), isWork)
	}
	isLocking := call.Package == "sync" || call.Name == "len"
	isPassive := isLocking || strings.HasPrefix(call.Method, "Get")
	mayAct := ok && !isPassive && !call.OnlyReports()
	return mayAct && (call.Value() == nil || !isOnlyLogged(call.Value(), 0))
}

// isOnlyLogged reports whether a value is worked out for nothing but a message.
func isOnlyLogged(v ssa.Value, depth int) bool {
	const maxDepth = 4
	uses := code.Uses(v)
	return len(uses) > 0 && depth < maxDepth && !slices.ContainsFunc(uses, func(use ssa.Instruction) bool {
		if call, ok := code.CallOf(use); ok && call.OnlyReports() {
			return false
		} else if store, ok := use.(*ssa.Store); ok {
			return !isLogged(store.Addr)
		}
		next, isValue := use.(ssa.Value)
		return !isValue || !isOnlyLogged(next, depth+1)
	})
}

func isLogged(address ssa.Value) bool {
	list := code.PathOf(address).Root
	return slices.ContainsFunc(code.Uses(list), func(use ssa.Instruction) bool {
		slice, ok := use.(*ssa.Slice)
		return ok && slices.ContainsFunc(code.Uses(slice), func(use ssa.Instruction) bool {
			call, ok := code.CallOf(use)
			return ok && call.OnlyReports()
		})
	})
}
