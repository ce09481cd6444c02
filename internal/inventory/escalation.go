package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// An Escalation is what one rule of a role, or one binding, passes on beyond the rights of the account that writes it.
type Escalation struct {
	// Request is the first of the Lacking, which each have one verb.
	Request
	Lacking []Request
}

// Escalations gathers, for each statement, the rights that are passed on and that lacks says the account does not hold.
func (b *Binary) Escalations(lacks func(Request) bool) (found []Escalation) {
	for _, r := range b.Requests {
		if r.Granting == nil || !lacks(r) {
			continue
		}
		i := slices.IndexFunc(found, func(e Escalation) bool { return e.Place == r.Place })
		if i < 0 {
			i, found = len(found), append(found, Escalation{Request: r})
		}
		found[i].Lacking = append(found[i].Lacking, r)
	}
	return found
}

// UnmarkedEscalations are those of a manager's default run under the role that its markers give.
func (b *Binary) UnmarkedEscalations() []Escalation {
	if !b.HasManager() || len(b.Grants) == 0 {
		return nil
	}
	return b.Escalations(func(r Request) bool {
		// The role that is written by hand for the metrics filter is bound in the whole cluster.
		isByHand := slices.ContainsFunc(b.Requests, func(own Request) bool { return own.Via == api.ViaAuthFilter && own.Resource == r.Resource })
		if r.BindsForeignRole() || isByHand || !b.isForMarkers(r) || !b.decide(&Gap{Request: r}) {
			return false
		}
		isExcused := b.Granted("escalate", r.Granting.Roles()) && (!r.Granting.IsBound || b.Granted("bind", r.Granting.Roles()))
		return !isExcused && !slices.ContainsFunc(b.Grants, func(g Grant) bool { return g.Serves(r.Verbs[0], r) })
	})
}

// byResource returns the resources that lack verbs, in order, and those verbs.
func (e Escalation) byResource() (resources []Resource, verbs map[Resource][]string) {
	verbs = map[Resource][]string{}
	for _, r := range e.Lacking {
		resources, verbs[r.Resource] = appendNew(resources, r.Resource), SortVerbs(append(verbs[r.Resource], r.Verbs...))
	}
	return resources, verbs
}

// Rights lists what is lacking, as in "get, list on pods and get on pods/log".
func (e Escalation) Rights() string {
	var parts []string
	resources, verbs := e.byResource()
	for _, resource := range resources {
		parts = append(parts, strings.Join(verbs[resource], ", ")+" on "+resource.String())
	}
	return strings.Join(parts, " and ")
}

// Claims has one for each verb and resource.
func (e Escalation) Claims() (claims []report.Claim) {
	resources, verbs := e.byResource()
	for _, resource := range resources {
		claims = append(claims, resource.Claims("not held", verbs[resource])...)
	}
	return claims
}
