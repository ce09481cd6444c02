package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// This file lists where a binary may answer a probe.

// Listening has the ports that a binary opens, but for its managers' servers of webhooks and of metrics.
type Listening struct {
	// HealthServers has one for each manager, and Listeners the ports that other code opens.
	HealthServers []HealthServer `json:"healthServers,omitempty"`
	Listeners     []Listener     `json:"listeners,omitempty"`
	// ExtraPaths are those that are added to a server of metrics.
	ExtraPaths []Choice `json:"extraPaths,omitempty"`
}

// A Choice is one thing that a string may be, with the condition under which it is.
type Choice struct {
	Value cond.Value `json:"value"`
	When  cond.Cond  `json:"when"`
	// IsPort says that the value is only the port of an address.
	IsPort bool `json:"isPort,omitempty"`
}

// A Listener is a port that is opened.
type Listener struct {
	Addresses []Choice        `json:"addresses"`
	When      cond.Cond       `json:"when"`
	Place     report.Position `json:"place"`
}

// A HealthServer is that of a manager. It is off if its address is empty or "0".
type HealthServer struct {
	Listener
	Endpoints []HealthEndpoint `json:"endpoints"`
}

// A HealthEndpoint is a path of that server. An empty one of its Paths stands for the Default.
type HealthEndpoint struct {
	api.HealthEndpoint
	Paths []Choice `json:"paths"`
	// When is the condition under which a check is added, without which the path is not served.
	When cond.Cond `json:"when"`
}

func choices(alts []trace.Alt) (all []Choice) {
	for _, alt := range alts {
		all = append(all, Choice{Value: alt.Value, When: alt.When})
	}
	return all
}

func (c *collector) addListeners() {
	managers := c.t.Calls(api.BuildsManager)
	if len(managers) == 0 {
		return
	}
	added := map[string]cond.Cond{}
	for _, call := range c.t.Unread {
		switch {
		case call.Callee == nil:
		case slices.ContainsFunc(api.HealthEndpoints, func(e api.HealthEndpoint) bool { return e.Adder == call.Name() }):
			added[call.Name()] = added[call.Name()].Or(c.t.When(call.Site))
		case slices.Contains(api.AddsMetricsHandler, call.Name()):
			c.ExtraPaths = append(c.ExtraPaths, choices(c.t.Values(call.Frame, call.Arg(1)))...)
		case api.MayListen(call.Callee.Name, call.Callee.Package, call.Callee.Params):
			c.addListener(call.Site, call.Named(api.AddressParams...))
		}
	}
	for _, store := range c.stores["Addr"] { // a library may start it, as the manager does one of its runnables
		if slices.ContainsFunc(store.Records(), func(o *link.Object) bool { return o.Type.Name() == "net/http.Server" }) {
			c.addListener(store, store.Arg(1))
		}
	}
	for _, manager := range managers {
		c.addHealthServer(manager, added)
	}
}

func (c *collector) addListener(site link.Site, address graph.Reg) {
	if when := c.t.When(site); !when.IsNever() {
		c.Listeners = append(c.Listeners, Listener{c.addresses(site.Frame, address), when, placeOf(site)})
	}
}

// addresses returns what an address may be. Of one that is put together, as by Sprintf(":%d", port), it returns the port.
func (c *collector) addresses(frame *link.Frame, address graph.Reg) []Choice {
	parts := slices.DeleteFunc(slices.Clone(frame.At(address).Args), func(part graph.Reg) bool {
		return frame.At(part).Op == graph.Const && frame.At(part).Text == ""
	})
	if last := len(parts) - 1; frame.At(address).Op == graph.Concat && last > 0 {
		if before := frame.At(parts[last-1]); before.Op == graph.Const && strings.HasSuffix(before.Text, ":") {
			ports := choices(c.t.Values(frame, parts[last]))
			for i := range ports {
				ports[i].IsPort = true
			}
			return ports
		}
	}
	return choices(c.t.Values(frame, address))
}

// addHealthServer adds that of a manager. added has the condition under which each of the methods that add a check is called.
func (c *collector) addHealthServer(manager *link.Call, added map[string]cond.Cond) {
	server := HealthServer{Listener: Listener{When: c.t.When(manager.Site), Place: placeOf(manager.Site)}}
	option := func(name string) []Choice { return choices(c.fieldOfAll(c.optionsOf(manager), name)) }
	server.Addresses = option("HealthProbeBindAddress")
	if cells := c.option(manager, "HealthProbeBindAddress"); len(cells) == 1 && len(cells[0].Writers) == 1 && len(cells[0].Bases) == 0 {
		if store := cells[0].Writers[0]; store.Flags&graph.Initial != 0 && store.Frame.At(store.Arg(1)).Op == graph.Concat {
			server.Addresses = c.addresses(store.Frame, store.Arg(1))
		}
	}
	for _, sort := range api.HealthEndpoints {
		endpoint := HealthEndpoint{sort, option(sort.Option), added[sort.Adder]}
		if c.isHandedOver(manager) {
			endpoint.When = cond.Always
		}
		server.Endpoints = append(server.Endpoints, endpoint)
	}
	c.eachIn(c.option(manager, "Metrics", "ExtraHandlers"), func(table *link.Object, _ cond.Cond) {
		c.ExtraPaths = append(c.ExtraPaths, choices(c.t.Cell(c.t.Field(table, graph.Keys)))...)
	})
	c.HealthServers = append(c.HealthServers, server)
}
