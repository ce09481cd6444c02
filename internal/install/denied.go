package install

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/report"
)

// This file compares the requests of a container with the roles of its account. Which requests it makes is decided by
// its arguments and its environment alone, so taking a grant away never takes a finding away.

// checkRights gathers a run's denials, or says why it cannot.
func (c *checker) checkRights(r *run) (skipped string) {
	switch {
	case r.program.IsCutShort:
		return "the analysis of its binary reached its bound on work"
	case r.rights.Unseen != "":
		return r.rights.Unseen + " is not in this install"
	case len(r.ownGrants()) == 0:
		return c.checkUnbound(r)
	}
	c.judged = append(c.judged, r)
	for _, d := range c.denialsOf(r, func(inventory.Request) bool { return true }) {
		c.addDenial(d)
	}
	c.checkVariants(r)
	if r.program.HasNamelessCommands() && !r.hasOwnWord() {
		return "its subcommands could not be told apart, so only what is asked for outside them was compared"
	}
	if !r.hasCommand && len(r.program.working) > 1 {
		return "its subcommand is not known, so only what all of them ask for was compared"
	}
	return ""
}

// denialsOf returns what the account lacks of what some of the requests need: for each resource an error, and a warning for any other verbs.
func (c *checker) denialsOf(r *run, isWanted func(inventory.Request) bool) (found []*denial) {
	for _, request := range r.program.Requests {
		truth, witness := r.needs(request)
		if truth <= cond.Possible || request.Granting != nil || !isWanted(request) {
			continue
		}
		verbs := r.denied(request)
		if len(verbs) == 0 {
			continue
		}
		// What a resource or a cluster may ask for is the chart's to offer under a value.
		grantedBy := c.valueThatGrants(r, request)
		if grantedBy != nil && truth < cond.True {
			continue
		}
		d := r.denialOf(request, verbs[0])
		d.verbs, d.truth, d.open, d.grantedBy = verbs, truth, witness.Open(settings{r, r.command}), grantedBy
		if i := indexOfDenial(found, request.Resource, d.severity()); i < 0 {
			found = append(found, d)
		} else {
			found[i].verbs = inventory.SortVerbs(append(found[i].verbs, verbs...))
		}
	}
	// An election's event that misses its grant's namespace as its lease does has the same cause.
	isMisplaced := slices.ContainsFunc(found, func(d *denial) bool { return d.request.Resource == inventory.Leases && d.elsewhere != nil })
	for i, d := range found {
		if isMisplaced && d.request.Via == api.ViaElection && d.request.Name == "events" && d.elsewhere != nil {
			d.verbs = nil
		} else if sure := indexOfDenial(found, d.request.Resource, report.Error); sure >= 0 && sure != i {
			d.verbs = slices.DeleteFunc(d.verbs, func(verb string) bool { return slices.Contains(found[sure].verbs, verb) })
		}
	}
	return slices.DeleteFunc(found, func(d *denial) bool { return len(d.verbs) == 0 })
}

func indexOfDenial(denials []*denial, resource inventory.Resource, severity report.Severity) int {
	return slices.IndexFunc(denials, func(d *denial) bool { return d.request.Resource == resource && d.severity() == severity })
}

// valueThatGrants returns a value of the chart under which the same container is allowed a request that it makes.
func (c *checker) valueThatGrants(r *run, request inventory.Request) *Variant {
	for _, v := range c.variantsOf(cmp.Or(r.install.variantOf, r.install)) {
		if other := v.counterpart(r); v.InRoles && other != nil && len(other.denied(request)) == 0 {
			if truth, _ := other.needs(request); truth > cond.False {
				return v.Variant
			}
		}
	}
	return nil
}

// checkVariants reports the values that turn a request on without its rights.
func (c *checker) checkVariants(r *run) {
	for _, v := range c.variantsOf(r.install) {
		changed := v.counterpart(r)
		// A value that takes all of the account's bindings away leaves the roles to its user.
		if changed == nil || changed.rights.Unseen != "" || len(changed.ownGrants()) == 0 {
			continue
		}
		isTurnedOn := func(request inventory.Request) bool {
			before, _ := r.needs(request)
			after, _ := changed.needs(request)
			// A value that keeps the binary to some namespaces swaps its ClusterRole for Roles, which cannot grant a kind that has none.
			isStranded := v.limitsNamespaces() && request.ClusterScoped && len(r.denied(request)) == 0
			return after == cond.True && (before <= cond.Possible || isStranded)
		}
		for _, d := range c.denialsOf(changed, isTurnedOn) {
			isKnown := slices.ContainsFunc(c.denials, func(other *denial) bool {
				return other.program == d.program && other.request.Resource == d.request.Resource && slices.Contains(other.installs, r.install)
			})
			if len(r.denied(d.request)) == 0 {
				d.grantedBy = nil // the chart's own values do
			}
			if d.under, d.installs = v.Variant, []*Install{r.install}; !isKnown {
				c.denials = append(c.denials, d)
			}
		}
	}
}

// checkUnbound reports an account with no role only if a binding seems to be meant for it. Otherwise its roles may come from elsewhere.
func (c *checker) checkUnbound(r *run) (skipped string) {
	const unbound = "nothing in this install is bound to its account"
	account := r.workload.Account()
	first := slices.IndexFunc(r.program.Requests, func(request inventory.Request) bool {
		truth, _ := r.needs(request)
		return truth == cond.True
	})
	if first < 0 || r.sign < byProject && !r.install.Named {
		return unbound
	}
	for _, binding := range r.install.objects {
		for _, subject := range binding.Subjects {
			isNear := subject.Name == account.Name || r.install.containers() == 1
			isNear = isNear && !r.install.runsAs(subject)
			isBase := subject.Namespace == "" && !r.install.Named // an overlay must give it one
			if subject.Kind != "ServiceAccount" || !isNear || isBase {
				continue
			}
			request := r.program.Requests[first]
			c.add(r.program, driver.Finding{
				Rule: RBACDenied, Causes: request.Causes(), Claims: report.Claims("unbound", c.name(r.install.Path)),
				Message: fmt.Sprintf("%s grants service account %s nothing, so %s on %s and all else is denied; %s %s names %s/%s in its place",
					c.name(r.install.Path), account, request.Verbs[0], request.Resource, binding.Kind, binding.Metadata.Name, subject.Namespace, subject.Name),
				Trace: []driver.Hop{requestHop(request), c.workloadHop(r), c.hopTo(binding, "this binding names another account")},
			})
			return ""
		}
	}
	return unbound
}

// runsAs reports whether a workload of the install has the account that a binding names.
func (in *Install) runsAs(subject manifest.Reference) bool {
	return slices.ContainsFunc(in.objects, func(o *manifest.Object) bool {
		return o.IsWorkload() && o.Account() == manifest.Account{Namespace: subject.Namespace, Name: subject.Name}
	})
}
