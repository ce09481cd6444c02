package graph

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
)

// This file tells the stores that give a variable its first value from those that may follow a read.

// isInitial reports whether a store is part of a literal, or follows its variable's declaration with no use in between.
func isInitial(store *ssa.Store) bool {
	root := store.Addr
	for {
		if field, ok := root.(*ssa.FieldAddr); ok {
			root = field.X
		} else if element, ok := root.(*ssa.IndexAddr); ok && keyOf(element.Index) != AnyKey {
			root = element.X
		} else {
			break
		}
	}
	variable, ok := root.(*ssa.Alloc)
	if !ok {
		_, isGlobal := root.(*ssa.Global)
		return isGlobal && store.Parent().Synthetic == "package initializer"
	}
	if clearsCopy(store, variable) {
		return false
	}
	for _, use := range *variable.Referrers() {
		switch use := use.(type) {
		case *ssa.FieldAddr:
			if isUsedBefore(use, store) {
				return false
			}
		case *ssa.IndexAddr:
		case *ssa.Store:
			if use.Val == variable && use.Block() == store.Block() && code.Precedes(use, store) {
				return false
			}
		default:
			// A literal with a branch in it is stored in a later block, which every use comes after.
			if use.Block() == store.Block() && code.Precedes(use, store) || !store.Block().Dominates(use.Block()) {
				return false
			}
		}
	}
	return variable.Block() == store.Block() || strings.HasPrefix(store.Block().Comment, "binop.")
}

// clearsCopy reports whether a store puts nil in a field that a copy or a literal has set. A first value of nil would be left out.
func clearsCopy(store *ssa.Store, variable *ssa.Alloc) bool {
	value, isConstant := store.Val.(*ssa.Const)
	return isConstant && value.IsNil() && slices.ContainsFunc(*variable.Referrers(), func(use ssa.Instruction) bool {
		if field, isField := use.(*ssa.FieldAddr); isField {
			target, _ := store.Addr.(*ssa.FieldAddr)
			return target != nil && target != field && target.Field == field.Field && code.Precedes(field, store)
		}
		whole, isStore := use.(*ssa.Store)
		return isStore && whole.Addr == variable && store.Addr != variable
	})
}

// isUsedBefore reports whether the field that a store goes to is read, or its address passed on, earlier in the block.
func isUsedBefore(field *ssa.FieldAddr, store *ssa.Store) bool {
	target, isOnTheWay := store.Addr.(*ssa.FieldAddr)
	for isOnTheWay && target.X != field.X {
		target, isOnTheWay = target.X.(*ssa.FieldAddr)
	}
	return isOnTheWay && target.Field == field.Field && slices.ContainsFunc(*field.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.Store, *ssa.DebugRef:
			return false
		case *ssa.FieldAddr:
			return isUsedBefore(use, store)
		}
		return use.Block() == store.Block() && code.Precedes(use, store)
	})
}

// isInitialEntry is isInitial for a map.
func isInitialEntry(update *ssa.MapUpdate) bool {
	made, isMade := update.Map.(*ssa.MakeMap)
	return isMade && made.Block() == update.Block() && !slices.ContainsFunc(*made.Referrers(), func(use ssa.Instruction) bool {
		switch use.(type) {
		case *ssa.Lookup, *ssa.Call:
			return use.Block() == update.Block() && code.Precedes(use, update)
		}
		return false
	})
}
