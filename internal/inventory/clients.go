package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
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
	isOthers := func(client trace.Client) bool { return client.Identity == trace.Other }
	var builders []*link.Call
	for _, call := range c.t.Unread {
		if clientKind(call) != "" && !c.t.When(call.Site).IsNever() {
			builders = append(builders, call)
			c.hasOtherClusters = c.hasOtherClusters || slices.ContainsFunc(c.t.ClientsOf(call), isOthers)
		}
	}
	for _, manager := range c.t.Calls(api.BuildsManager) {
		c.addGuestConfigs(manager)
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
			for _, setting := range ownKubeconfigs(client) {
				listed.Kubeconfigs = appendNew(listed.Kubeconfigs, setting.String())
			}
			if client.Config != nil {
				listed.Configs = appendNew(listed.Configs, placeOf(client.Config.Site))
			}
		}
		listed.Cluster = cmp.Or(listed.Cluster, Unclear)
	}
	slices.SortStableFunc(c.Clients, func(a, b Client) int { return a.Place.Compare(b.Place) })
}

// addGuestConfigs finds a manager that is built to work on another cluster: it is given the pod's config for its election
// alone, and a variable of the program's own can name the kubeconfig for the rest. Such a variable is often added to the
// pod after its chart is rendered, so an install that lacks it does not show where the requests go.
func (c *collector) addGuestConfigs(manager *link.Call) {
	var homes []trace.Client
	for _, options := range c.optionsOf(manager) {
		if !options.IsForeign {
			homes = append(homes, c.t.ClientsIn(c.t.Field(options, "LeaderElectionConfig"))...)
		}
	}
	if len(homes) == 0 {
		return
	}
	clients := c.t.ClientsOf(manager)
	isApart := !slices.ContainsFunc(homes, func(home trace.Client) bool {
		// Two configs whose kubeconfig the same setting names are loaded from one file.
		named := ownKubeconfigs(home)
		isSame := func(client trace.Client) bool {
			return client.Config == home.Config || named != nil && slices.Equal(ownKubeconfigs(client), named)
		}
		return home.Identity != trace.Own || slices.ContainsFunc(clients, isSame)
	})
	if isApart && slices.ContainsFunc(clients, isNamedByOwnVariable) {
		for _, client := range clients {
			if client.Config != nil {
				c.guestConfigs = append(c.guestConfigs, client.Config)
			}
		}
	}
}

func isNamedByOwnVariable(client trace.Client) bool {
	return slices.ContainsFunc(ownKubeconfigs(client), func(setting cond.Value) bool { return setting.Source == cond.Env })
}

// ownKubeconfigs returns the settings that name a client's kubeconfig, but for the two that any program has for a run outside its pod.
func ownKubeconfigs(client trace.Client) (settings []cond.Value) {
	for _, atom := range slices.Concat(client.Account...) {
		if atom.Source.IsSetting() && !strings.EqualFold(atom.Name, "kubeconfig") {
			settings = append(settings, atom.Value)
		}
	}
	return settings
}
