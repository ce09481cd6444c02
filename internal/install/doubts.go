package install

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
)

// noteDoubts names, once for each resource, a request that the account is denied and that is too unsure for a finding.
func (c *checker) noteDoubts(r *run) {
	isNoted := map[inventory.Resource]bool{}
	for _, request := range r.program.Requests {
		isInDoubt := request.Cluster == inventory.Unclear || request.When.Mentions(cond.Doubt)
		if !isInDoubt || isNoted[request.Resource] || request.Granting != nil {
			continue
		}
		truth, witness := r.needs(request)
		if truth != cond.Possible {
			continue
		}
		verbs := r.denied(request)
		if len(verbs) == 0 {
			continue
		}
		doubt := "it goes to the pod's cluster"
		if i := slices.IndexFunc(witness, func(atom cond.Atom) bool { return atom.Source == cond.Doubt }); i >= 0 {
			doubt = witness[i].Name
		}
		isNoted[request.Resource] = true
		c.note(r.install, "%s is denied %s on %s, for %s at %s:%d; not reported, since kubevet cannot tell whether %s", r.workload.Account(),
			strings.Join(verbs, ", "), request.Resource, request.Cause(), c.name(request.Place.File), request.Place.Line, doubt)
	}
}
