package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// This file goes from a load to the stores whose values it may give.

// storedValues returns all that is stored to what a value is loaded from. A value that is no load stands for itself.
func storedValues(value link.Site) (values []link.Site) {
	if value.Op != graph.Load {
		return []link.Site{value}
	}
	for _, cell := range value.Frame.Objects(value.Arg(0)) {
		for _, store := range cell.Writers {
			values = append(values, store.Frame.At(store.Arg(1)))
		}
	}
	return values
}

// unspilled returns the only value of a local variable, as for a parameter that a closure captures. Anything else stands for itself.
func unspilled(value link.Site) link.Site {
	if values := storedValues(value); len(values) == 1 && value.Frame.At(value.Arg(0)).Op == graph.New {
		return values[0]
	}
	return value
}

// storesSeenBy returns those to a cell that a statement may see when it first runs, and whether one of them surely takes the
// place of the cell's first value. It knows the order within the statement's function alone, and keeps the stores of any other.
func storesSeenBy(user, load link.Site, cell *link.Object) (stores []link.Site, isReplaced bool) {
	frame := user.Frame.Base()
	if user.Op == graph.Merge { // it has no place among the statements
		return cell.Writers, false
	}
	for reg := range frame.Code() {
		in := &frame.Code()[reg]
		if in == user.Instr {
			break
		}
		if store := (link.Site{Frame: frame, Instr: in}); in.Op == graph.Store && slices.Contains(cell.Writers, store) {
			if isSure := in.Guard == 0 || in.Guard == user.Guard; isSure && in.Arg(0) == load.Arg(0) {
				stores, isReplaced = nil, true
			}
			stores = append(stores, store)
		}
	}
	for _, store := range cell.Writers {
		isGone := isReplaced && store.Flags&graph.Initial != 0
		if store.Frame != frame && !isGone {
			stores = append(stores, store)
		}
	}
	return stores, isReplaced
}

// guardsEachUse reports whether a store's function hands some objects on, and does so only where the tests before that store have passed.
func guardsEachUse(store link.Site, isWanted func(*link.Object) bool) (isUsed bool) {
	frame := store.Frame
	isGiven := func(arg graph.Reg) bool { return slices.ContainsFunc(frame.Objects(arg), isWanted) }
	for reg := range frame.Code() {
		use := frame.At(graph.Reg(reg))
		isStatement := use.Op.IsCall() || use.Op == graph.Store || use.Op == graph.Return
		if !isStatement || !slices.ContainsFunc(use.Args, isGiven) {
			continue
		}
		guard := use.Guard
		for guard != store.Guard && frame.At(guard).Op == graph.And {
			guard = frame.At(guard).Arg(0)
		}
		if isUsed = true; guard != store.Guard {
			return false
		}
	}
	return isUsed
}
