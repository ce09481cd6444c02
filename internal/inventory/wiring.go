package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// addWiring lists the clients and the controllers.
func (c *collector) addWiring() {
	registrations := map[*function]int{}
	for s := range c.sites {
		if registersController(s) {
			registrations[s.in]++
		}
	}
	for s := range c.sites {
		if registersController(s) {
			c.addControllers(s, registrations[s.in] == 1)
		} else if sort := clientSort(s); sort != "" {
			config := c.evaluate(s.arg(1), nil)
			client := Client{Sort: sort, Place: s.place(), Cluster: c.clusterOf(config)}
			for _, made := range config.of(graph.Made) {
				if fn := c.functions[made.Name]; fn != nil {
					client.Configs = append(client.Configs, fn.sites[made.Index].place())
				}
			}
			c.Clients = append(c.Clients, client)
		}
	}
	slices.SortStableFunc(c.Clients, func(a, b Client) int { return a.Place.compare(b.Place) })
	slices.SortStableFunc(c.Controllers, func(a, b Controller) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Place.compare(b.Place)) })
}

func clientSort(s *site) string {
	switch {
	case buildsManager(s):
		return "manager"
	case s.Callee == graph.RuntimePkg+"cluster.New":
		return "cluster"
	case s.Callee == graph.RuntimePkg+"cache.New":
		return "cache"
	case s.Callee == graph.RuntimePkg+"client.New", s.Callee == graph.RuntimePkg+"client.NewWithWatch":
		return "client"
	case strings.HasPrefix(s.name(), "NewForConfig") && len(s.callees) == 0:
		return strings.Replace(strings.Replace(model.ShortName(model.Qualifier(s.Callee)), "kubernetes", "core", 1), "versioned", "generated", 1) + " clientset"
	}
	return ""
}

func registersController(s *site) bool {
	isBuilder := strings.HasPrefix(s.Callee, graph.RuntimePkg+"builder.") && !strings.Contains(s.Callee, "Webhook")
	return isBuilder && (s.name() == "Complete" || s.name() == "Build") || s.Callee == graph.RuntimePkg+"controller.New"
}

// addControllers adds the controller of a registration. If it is alone in its function, all the sources there are its own.
func (c *collector) addControllers(s *site, alone bool) {
	builder, reconcilers := c.evaluate(s.arg(0), nil).of(graph.Made), c.evaluate(s.arg(1), nil).of(graph.Func)
	if s.name() == "New" {
		for _, store := range s.in.Stores {
			if strings.HasPrefix(store.Node, graph.RuntimePkg+"controller.") && strings.HasSuffix(store.Node, ".Reconciler") {
				reconcilers = c.evaluate(store.Value, nil).of(graph.Func)
			}
		}
	}
	// A shared wrapper is known by the function that sets it up.
	name, work := model.Qualifier(model.ShortName(s.in.Name)), map[*function]bool{}
	if !strings.Contains(name, ".") {
		name = model.ShortName(s.in.Name)
	}
	if own := c.functions[model.Qualifier(s.in.Name)+".Reconcile"]; own != nil && len(reconcilers) != 1 {
		reconcilers = terms{{Kind: graph.Func, Name: own.Name}}
	}
	if len(reconcilers) == 1 {
		work = c.below(c.functions[reconcilers[0].Name])
		if owner, isMethod := strings.CutSuffix(model.ShortName(reconcilers[0].Name), ".Reconcile"); isMethod && strings.HasPrefix(reconcilers[0].Name, s.in.pkg.Path+".") {
			name = owner
		}
	}
	controller := Controller{Name: name, Place: s.place(), Manager: c.managerOf(s, builder)}
	for _, u := range c.uses {
		what := cmp.Or(u.Kind, u.Name)
		ofBuilder := slices.ContainsFunc(u.client, func(t graph.Term) bool { return slices.Contains(builder, t) })
		switch {
		case u.Via == graph.ViaWatch && u.Call != "IndexField" && (ofBuilder || alone && u.site.in == s.in):
			how := "Watches"
			if u.Call == "For" || u.Call == "Owns" {
				how = u.Call
			}
			controller.Watches = graph.AppendNew(controller.Watches, Watch{how, what})
			if how == "Owns" && !u.site.Request.AnyOwner && u.GoType != "" {
				controller.Owns = append(controller.Owns, Owned{u.Request, c.creationOf(u.GoType, work)})
			}
		case work[u.chosen] && u.Via != graph.ViaOwner && u.Via != graph.ViaRecorder && slices.ContainsFunc(u.Verbs, isWrite):
			controller.Writes = graph.AppendNew(controller.Writes, what)
		}
	}
	if alone && slices.ContainsFunc(s.in.sites, func(other *site) bool { return other.Callee == graph.RuntimePkg+"source.Channel" }) {
		controller.Watches = append(controller.Watches, Watch{"Channel", "a channel"})
	}
	if controller.Owns != nil {
		controller.Owners = c.ownersIn(work)
	}
	slices.Sort(controller.Writes)
	c.Controllers = append(c.Controllers, controller)
}

// managerOf returns the one manager that has the config with which a controller is registered.
func (c *collector) managerOf(registration *site, builder terms) *Place {
	given := c.evaluate(registration.arg(2), nil) // as in controller.New
	for _, made := range builder {
		if fn := c.functions[made.Name]; fn != nil {
			given = append(given, c.evaluate(fn.sites[made.Index].arg(1), nil)...)
		}
	}
	var fitting []*site
	for _, manager := range c.managers {
		config := c.evaluate(manager.arg(1), nil)
		if len(c.managers) == 1 || config.of(graph.Made).meets(given) || c.clusterOf(config) == Other && c.clusterOf(given) == Other {
			fitting = append(fitting, manager)
		}
	}
	if len(fitting) != 1 {
		return nil
	}
	return new(fitting[0].place())
}

func isWrite(verb string) bool { return verb != "get" && verb != "list" && verb != "watch" }
