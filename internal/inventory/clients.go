package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file lists the managers and the clients that a binary builds.

func clientKind(call *link.Call) string {
	switch step := call.Step(); {
	case step == api.BuildsManager, step == api.BuildsCluster, step == api.BuildsCache, step == api.BuildsClient:
		return string(step)
	case step == api.Derives && strings.HasPrefix(call.Name(), "NewForConfig"):
		return strings.NewReplacer("kubernetes", "core", "versioned", "generated").Replace(model.ShortName(call.Callee.Package)) + " clientset"
	}
	return ""
}

func (c *collector) addClients() {
	var builders []*link.Call
	for _, call := range c.t.Unread {
		if clientKind(call) != "" && !c.t.When(call.Site).IsNever() {
			builders = append(builders, call)
			c.hasOtherClusters = c.hasOtherClusters || slices.ContainsFunc(c.t.ClientsOf(call), func(client trace.Client) bool { return client.Identity == trace.Other })
		}
	}
	for _, call := range builders {
		i := slices.IndexFunc(c.Clients, func(client Client) bool { return client.Place == placeOf(call.Site) })
		if i < 0 {
			i, c.Clients = len(c.Clients), append(c.Clients, Client{Type: clientKind(call), Place: placeOf(call.Site)})
		}
		listed := &c.Clients[i]
		for _, client := range c.t.ClientsOf(call) {
			if cluster := c.clusterOf(client); listed.Cluster == "" {
				listed.Cluster = cluster
			} else if cluster != listed.Cluster {
				listed.Cluster = Unclear
			}
			if client.Config != nil {
				listed.Configs = appendNew(listed.Configs, placeOf(client.Config.Site))
			}
		}
		listed.Cluster = cmp.Or(listed.Cluster, Unclear)
	}
	slices.SortStableFunc(c.Clients, func(a, b Client) int { return a.Place.Compare(b.Place) })
}
