package inventory

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// listRequests lists each use once, with what only the whole program tells of it.
func (c *collector) listRequests() {
	isAside, alsoElsewhere := c.asideTest(), map[Resource]bool{}
	for _, u := range c.uses {
		alsoElsewhere[u.Resource] = alsoElsewhere[u.Resource] || u.Cluster != Own
	}
	hasOneManager := c.Managers() == 1 && !slices.ContainsFunc(c.Clients, func(client Client) bool { return client.Sort == "cluster" })
	listed, always := map[string]int{}, c.alwaysSetUp()
	for _, u := range c.uses {
		r := u.Request
		whole := r.Whole()
		// An owner reference is set with no client. It goes where its owner is.
		if r.Via == graph.ViaOwner && alsoElsewhere[whole] {
			r.Cluster = Unclear
		}
		r.Aside, r.Optional = isAside(u), !always[u.site] || !always[u.entry]
		configs := c.configsIn(u.client)
		r.OfManager = hasOneManager && len(configs) == 1 && configs.meets(c.ofManagers) && !u.client.has(graph.Unknown)
		r.Guessed = r.Guessed && !slices.ContainsFunc(c.Grants, func(g Grant) bool { return g.Names(whole) && slices.Contains(g.Resources, whole.Name) })
		key := fmt.Sprint(r.Place, r.Resource, r.Verbs, r.Namespace, r.Cluster, r.GoType, r.Tolerated, r.Picked, r.InDependency)
		if i, ok := listed[key]; !ok {
			listed[key], c.Requests = len(c.Requests), append(c.Requests, r)
		} else {
			commands := slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.Commands, c.Requests[i].Commands))))
			modes := r.ModesAmong(c.Requests[i].Modes)
			if c.Requests[i].Aside {
				c.Requests[i] = r
			}
			c.Requests[i].Commands, c.Requests[i].Modes, c.Requests[i].Optional = commands, modes, r.Optional && c.Requests[i].Optional
		}
	}
}

// alwaysSetUp returns the calls to which no setting bars the way. At start-up, any condition is taken for one.
func (c *collector) alwaysSetUp() map[*site]bool {
	type state struct {
		*function
		reconciles bool
	}
	always, seen := map[*site]bool{}, map[state]bool{}
	var visit func(fn *function, reconciles bool)
	visit = func(fn *function, reconciles bool) {
		if fn == nil {
			return
		}
		if reconciles = reconciles || strings.HasSuffix(fn.Name, ".Reconcile"); seen[state{fn, reconciles}] {
			return
		}
		seen[state{fn, reconciles}] = true
		for _, s := range fn.sites {
			if s.Guard == graph.Unguarded || reconciles && s.Guard == graph.ByAnything {
				always[s] = true
				for _, callee := range s.callees {
					visit(callee, reconciles)
				}
			}
		}
		for _, name := range fn.Mentions {
			if mentioned := c.functions[name]; !slices.ContainsFunc(fn.sites, func(s *site) bool { return s.Callee == name }) {
				visit(mentioned, reconciles)
			}
		}
	}
	visit(c.functions[c.Package+".main"], false)
	visit(c.functions[c.Package+".init"], false)
	return always
}

// configsIn returns the calls that load the configs of a client.
func (p *program) configsIn(client terms) terms {
	return slices.DeleteFunc(client.of(graph.Made), func(made graph.Term) bool {
		fn := p.functions[made.Name]
		return fn == nil || !slices.Contains(ownLoaders, fn.sites[made.Index].Callee)
	})
}

func (ts terms) meets(others terms) bool {
	return slices.ContainsFunc(ts, func(t graph.Term) bool { return slices.Contains(others, t) })
}

// asideTest tells the requests of other subcommands by their configs. The chief manager is the one with most requests.
func (c *collector) asideTest() func(use) bool {
	var chief terms
	most, reconciling := -1, map[*function]bool{}
	for s := range c.sites {
		if !buildsManager(s) {
			continue
		}
		configs, count := c.configsIn(c.evaluate(s.arg(1), nil)), 0
		for _, u := range c.uses {
			if u.client.meets(configs) {
				count++
			}
		}
		if count > most {
			most, chief = count, configs
		}
	}
	for _, fn := range c.reached {
		if strings.HasSuffix(fn.Name, ".Reconcile") && !reconciling[fn] {
			maps.Copy(reconciling, c.below(fn))
		}
	}
	return func(u use) bool {
		configs := c.configsIn(u.client)
		return len(chief) > 0 && len(configs) > 0 && !configs.meets(chief) && (configs.meets(c.ofManagers) || !reconciling[u.chosen])
	}
}
