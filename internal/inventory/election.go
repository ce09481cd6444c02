package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// Leases is the resource of an election's lock.
var Leases = Resource{"coordination.k8s.io", "leases"}

// addElections adds the lease that a manager takes if it is told to, the event that it records then, and their settings.
func (c *collector) addElections() {
	for s := range c.sites {
		if buildsManager(s) && c.elects(s) {
			c.addManagerElection(s)
		}
	}
	for _, path := range c.Packages {
		for _, lock := range c.packages[path].Locks {
			if fn := c.functions[lock.In]; fn == nil || !fn.reached {
				continue
			}
			for _, source := range lock.Enabled {
				c.Elects = graph.AppendNew(c.Elects, source)
			}
			for _, source := range lock.Namespace {
				c.LeaseNamespace = graph.AppendNew(c.LeaseNamespace, source)
			}
		}
	}
}

// elects leaves out a manager whose own function shows that its election is off.
func (c *collector) elects(manager *site) bool {
	for _, lock := range manager.in.pkg.Locks {
		if lock.In == manager.in.Name && len(lock.Enabled) == 1 && lock.Enabled[0] == (graph.Source{From: graph.FromConstant}) {
			return slices.ContainsFunc(manager.in.Stores, func(s graph.Store) bool { return s.Node == graph.Election })
		}
	}
	return len(c.stores[graph.Election]) > 0
}

func (c *collector) addManagerElection(s *site) {
	known := func(field string) string {
		if found := c.setting(field); !found.has(graph.Unknown) {
			return found.only(graph.Text)
		}
		return ""
	}
	lease := Request{
		Resource: Leases, Verbs: graph.LeaseRequest().Verbs, Namespace: known(graph.ElectionSpace),
		Object: known(graph.ElectionID), Cluster: Own, Via: graph.ViaElection, Call: s.name(), Place: s.place(), Path: pathTo(s.in),
	}
	if config := c.evaluate(s.arg(1), nil); c.clusterOf(config) == Other {
		lease.Cluster = Other
	}
	event := lease
	event.Resource, event.Verbs, event.Object = Resource{Name: "events"}, []string{"create"}, ""
	c.Calls++
	c.uses = append(c.uses, use{lease, s, s.in, s, nil}, use{event, s, s.in, s, nil})
}

func buildsManager(s *site) bool {
	return s.Callee == graph.Runtime+".NewManager" || s.Callee == graph.RuntimePkg+"manager.New"
}
