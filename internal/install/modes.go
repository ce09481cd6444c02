package install

import (
	"slices"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// isOfAnotherMode reports whether only a mode that the container does not run leads to a request.
func (r *run) isOfAnotherMode(request inventory.Request) bool {
	if r.off == nil {
		r.off = r.modesOff()
	}
	return slices.ContainsFunc(request.Modes, func(mode graph.Arm) bool { return r.off[mode] })
}

// modesOff returns those that the roles show the container not to run: of the resources that only one side of a branch
// asks for, they name under half, and over half of the other side's.
func (r *run) modesOff() map[graph.Arm]bool {
	only := map[inventory.Resource][]graph.Arm{}
	for _, request := range r.program.Requests {
		if modes, seen := only[request.Whole()]; !seen {
			only[request.Whole()] = request.Modes
		} else {
			only[request.Whole()] = request.ModesAmong(modes)
		}
	}
	balance := map[graph.Arm]int{}
	for resource, modes := range only {
		for _, mode := range modes {
			if balance[mode]--; r.names(resource) {
				balance[mode] += 2
			}
		}
	}
	off := map[graph.Arm]bool{}
	for mode := range balance {
		off[mode] = balance[mode] < 0 && balance[mode.Rival()] > 0
	}
	return off
}
