package inventory

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// A mode is one side of a branch near main, where each side leads to requests that the other does not. A flag or a file
// picks one, and an install's roles need cover only that.

const (
	// maxModeDepth is how many calls below main a branch may lie.
	maxModeDepth = 4
	// maxModeBranches bounds those that are tried, nearest to main first. Each takes two walks over the program.
	maxModeBranches = 32
)

// ModesAmong returns those of a request's modes that are in a list.
func (r Request) ModesAmong(modes []graph.Arm) []graph.Arm {
	return slices.DeleteFunc(slices.Clone(r.Modes), func(mode graph.Arm) bool { return !slices.Contains(modes, mode) })
}

// addModes says which modes alone lead to each request.
func (c *collector) addModes() {
	tried := 0
	for _, fn := range c.reached {
		if depthOf(fn) > maxModeDepth {
			continue
		}
		calls := map[graph.Arm]map[*site]bool{}
		for _, s := range fn.sites {
			for _, arm := range s.Arms {
				if calls[arm] == nil {
					calls[arm] = map[*site]bool{}
				}
				calls[arm][s] = true
			}
		}
		for _, arm := range slices.Sorted(maps.Keys(calls)) {
			if arm > arm.Rival() || calls[arm.Rival()] == nil {
				continue
			}
			if tried++; tried > maxModeBranches {
				return
			}
			first, second, mode := c.onlyThrough(calls[arm]), c.onlyThrough(calls[arm.Rival()]), graph.Arm(2*tried)
			if len(first) == 0 || len(second) == 0 {
				continue
			}
			for _, u := range first {
				u.Modes = append(u.Modes, mode)
			}
			for _, u := range second {
				u.Modes = append(u.Modes, mode.Rival())
			}
		}
	}
}

// depthOf counts the calls from main to a function. In a reconciler, a branch picks among states and not modes.
func depthOf(fn *function) (depth int) {
	for ; fn.from != nil && depth <= maxModeDepth; fn = fn.from {
		if depth++; strings.HasSuffix(fn.Name, ".Reconcile") {
			return maxModeDepth + 1
		}
	}
	return depth
}

// onlyThrough returns the uses to which nothing leads but these calls.
func (c *collector) onlyThrough(calls map[*site]bool) (uses []*use) {
	reached := c.reachedWithout(nil, calls)
	for i, u := range c.uses {
		if !reached[u.site.in] || !reached[u.chosen] || calls[u.site] || calls[u.entry] {
			uses = append(uses, &c.uses[i])
		}
	}
	return uses
}
