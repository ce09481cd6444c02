package install

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/output"
)

// A doubted names what one doubt stands for, in all installs.
type doubted struct {
	binary   string
	resource inventory.Resource
}

// doubtsOf returns the requests that a run's account is denied and that are too unsure for a finding.
func (c *checker) doubtsOf(r *run) (doubts []output.Doubt) {
	for _, request := range r.program.Requests {
		key := doubted{r.program.Package, request.Resource}
		isInDoubt := request.Cluster == inventory.Unclear || request.When.Mentions(cond.Doubt)
		if !isInDoubt || c.isDoubted[key] || request.Granting != nil {
			continue
		}
		truth, witness := r.needs(request)
		if truth != cond.Possible {
			continue
		}
		verbs := r.denied(request)
		if len(verbs) == 0 || c.reportsDenial(r, request.Resource, verbs) {
			continue
		}
		doubt := "it goes to the pod's cluster"
		if i := slices.IndexFunc(witness, func(atom cond.Atom) bool { return atom.Source == cond.Doubt }); i >= 0 {
			doubt = witness[i].Name
		}
		c.isDoubted[key] = true
		doubts = append(doubts, output.Doubt{
			Install: c.name(r.install.Path), File: request.Place.File, Line: request.Place.Line,
			Message: fmt.Sprintf("%s is denied %s on %s, for %s at %s:%d; kubevet cannot tell whether %s", r.workload.Account(),
				strings.Join(verbs, ", "), request.Resource, request.Cause(), c.name(request.Place.File), request.Place.Line, doubt),
		})
	}
	return doubts
}

// reportsDenial reports whether a finding on a run's install has some verbs already.
func (c *checker) reportsDenial(r *run, resource inventory.Resource, verbs []string) bool {
	return slices.ContainsFunc(c.denials, func(d *denial) bool {
		isOfRun := d.program == r.program && d.request.Resource == resource && slices.Contains(d.installs, r.install)
		return isOfRun && !slices.ContainsFunc(verbs, func(verb string) bool { return !slices.Contains(d.verbs, verb) })
	})
}
