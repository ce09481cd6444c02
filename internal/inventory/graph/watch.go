package graph

import (
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// ListOptions is a type that is not followed. Its box holds the field Watch alone, which changes the verb of a hand-made request.
const ListOptions = api.MetaV1 + ".ListOptions"

// maxCopies bounds the variables that options are followed through.
const maxCopies = 3

// watchSwitch returns the field Watch of some options, as far as the function that has them in a variable shows it.
func (b *builder) watchSwitch(options ssa.Value, copies int) Reg {
	if load, isLoad := options.(*ssa.UnOp); isLoad {
		options = load.X
	}
	variable, isLocal := options.(*ssa.Alloc)
	if code.IsZero(options) {
		return b.constant("false")
	} else if !isLocal || copies > maxCopies {
		return b.data()
	}
	ways, isUsed := []Reg{b.constant("false"), 0}, false
	assign := func(store *ssa.Store, value Reg) {
		if store.Block() == variable.Block() && !isUsed { // the uses in one block are listed in order
			ways = []Reg{value, 0}
		} else {
			ways = append(ways, value, b.guardOf(store.Block()))
		}
	}
	for _, use := range *variable.Referrers() {
		switch use := use.(type) {
		case *ssa.Store:
			if use.Addr == variable {
				assign(use, b.watchSwitch(use.Val, copies+1))
			}
		case *ssa.FieldAddr:
			for _, access := range *use.Referrers() {
				if store, isStore := access.(*ssa.Store); isStore && store.Addr == use && fieldOf(variable, use.Field).Name() == "Watch" {
					assign(store, b.value(store.Val))
				}
			}
		default:
			isUsed = true
		}
	}
	return b.scalar(Merge, ways...)
}
