package graph

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
)

// This file says on what it depends whether a call is made.

func guardOf(block *ssa.BasicBlock) (guard Guard) {
	fn := block.Parent()
	for _, test := range code.Conditions(block) {
		if comparison, ok := test.(*ssa.BinOp); ok && code.IsZero(comparison.Y) {
			test = comparison.X
		}
		if path := code.PathOf(test); fn.Signature.Recv() != nil && path.Root == fn.Params[0] && strings.Count(path.Fields, ".") == 1 {
			return BySetting
		}
		guard = ByAnything
	}
	return guard
}

// maxArms bounds the branches that are kept for one call. The outermost are.
const maxArms = 4

func armsOf(block *ssa.BasicBlock) (arms []Arm) {
	for branch, taken := range code.Branches(block) {
		arms = append(arms, Arm(2*branch.Block().Index+slices.Index(branch.Block().Succs, taken)))
	}
	return arms
}

// pairArms drops those whose rival makes no call.
func pairArms(sites []*Site) {
	used := map[Arm]bool{}
	for _, site := range sites {
		for _, arm := range site.Arms {
			used[arm] = true
		}
	}
	for _, site := range sites {
		paired := slices.DeleteFunc(site.Arms, func(arm Arm) bool { return !used[arm.Rival()] })
		site.Arms = slices.Clone(paired[max(0, len(paired)-maxArms):])
	}
}
