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
	"github.com/kubevet/kubevet/internal/report"
)

// This file lists the clients and the controllers.

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func clientSort(call *link.Call) string {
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
		if clientSort(call) != "" && !c.t.When(call.Site).IsNever() {
			builders = append(builders, call)
			c.hasOtherClusters = c.hasOtherClusters || slices.ContainsFunc(c.t.ClientsOf(call), func(client trace.Client) bool { return client.Identity == trace.Other })
		}
	}
	for _, call := range builders {
		i := slices.IndexFunc(c.Clients, func(client Client) bool { return client.Place == placeOf(call.Site) })
		if i < 0 {
			i, c.Clients = len(c.Clients), append(c.Clients, Client{Sort: clientSort(call), Place: placeOf(call.Site)})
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

func (c *collector) addControllers() {
	for _, call := range c.t.Calls(api.Registers) {
		if c.t.When(call.Site).IsNever() {
			continue
		}
		controller := c.controllerOf(call)
		isListed := slices.ContainsFunc(c.Controllers, func(other Controller) bool {
			return other.Name == controller.Name && other.Place == controller.Place && slices.Equal(other.Watches, controller.Watches)
		})
		if !isListed {
			c.Controllers = append(c.Controllers, controller)
		}
	}
	slices.SortStableFunc(c.Controllers, func(a, b Controller) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Place.Compare(b.Place)) })
}

// reconcilersOf returns the frames in which a registered controller does its work.
func (c *collector) reconcilersOf(registration *link.Call) []*link.Frame {
	values := registration.Argument(1)
	if registration.Arg(0) == 0 {
		values = nil
		for _, options := range registration.Argument(len(registration.Args) - 1) {
			values = append(values, c.t.Content(c.t.Field(options, "Reconciler"))...)
		}
	}
	for _, o := range slices.Clone(values) {
		if o.Call != nil && o.Call.Name() == "AsReconciler" {
			values = append(values, o.Call.Argument(2)...)
		}
	}
	return slices.DeleteFunc(link.FramesOf(values), func(frame *link.Frame) bool {
		return !strings.HasSuffix(frame.Name, ".Reconcile") && len(frame.Callers) > 0 && !slices.ContainsFunc(values, func(o *link.Object) bool { return !c.t.IsRead(packageOfType(o)) })
	})
}

// nameOfController names it after its reconciler. A wrapper that many share is known by the function that sets it up.
func nameOfController(registration *link.Call, reconcilers []*link.Frame) string {
	names := map[string]bool{}
	for _, frame := range reconcilers {
		names[frame.Name] = true
	}
	if len(names) == 1 && reconcilers[0].Package == registration.Frame.Package {
		if owner, isMethod := strings.CutSuffix(model.ShortName(reconcilers[0].Name), ".Reconcile"); isMethod {
			return owner
		}
	}
	setUp, _, _ := strings.Cut(model.ShortName(registration.Frame.Name), "$")
	if owner := model.Qualifier(setUp); strings.Contains(owner, ".") {
		return owner
	}
	return setUp
}

// sourcesOf returns the calls that tell a controller what to watch.
func (c *collector) sourcesOf(registration *link.Call) (sources []*link.Call) {
	holders := slices.Clone(registration.Argument(0))
	if made := registration.Made(0); made != nil {
		holders = append(holders, made)
	}
	for _, holder := range holders {
		for _, use := range holder.Uses {
			if use.Position != 0 {
				continue
			}
			sources = appendNew(sources, use.Call)
			given, _ := c.unboxed(use.Argument(1))
			for _, source := range given {
				if source.Call != nil && source.Result == 0 && strings.HasPrefix(use.Name(), "Watch") {
					sources = appendNew(sources, source.Call)
				}
			}
		}
	}
	return sources
}

func (c *collector) controllerOf(registration *link.Call) Controller {
	reconcilers, sources := c.reconcilersOf(registration), c.sourcesOf(registration)
	controller := Controller{Name: nameOfController(registration, reconcilers), Place: placeOf(registration.Site), Manager: c.managerOf(registration)}
	work := map[*link.Frame]bool{}
	for frame := range link.Below(reconcilers) {
		work[frame] = true
	}
	for _, f := range c.found {
		what := cmp.Or(f.Kind, f.Name)
		switch {
		case f.Via == api.ViaWatch && (slices.Contains(sources, f.call) || f.call == nil && f.site.Frame == registration.Frame):
			how := "Watches"
			if f.Call == "For" || f.Call == "Owns" {
				how = f.Call
			}
			isNew := !slices.Contains(controller.Watches, Watch{how, what})
			if controller.Watches = appendNew(controller.Watches, Watch{how, what}); how == "Owns" && isNew && f.GoType != "" && !c.matchesEveryOwner(f.call) {
				controller.Owns = append(controller.Owns, Owned{f.Request, c.creationOf(f.GoType, work)})
			}
		case work[f.site.Frame.Base()] && f.Granting == nil && f.Via != api.ViaOwner && f.Via != api.ViaRecorder && slices.ContainsFunc(f.Verbs, isWrite):
			controller.Writes = appendNew(controller.Writes, what)
		}
	}
	if slices.ContainsFunc(sources, func(source *link.Call) bool { return source.Step() == api.FromChannel }) {
		controller.Watches = append(controller.Watches, Watch{"Channel", "a channel"})
	}
	if controller.Owns != nil {
		controller.Owners = c.ownersIn(work)
	}
	slices.Sort(controller.Writes)
	return controller
}

// managerOf returns the one manager that a controller is registered with.
func (c *collector) managerOf(registration *link.Call) *report.Position {
	var places []report.Position
	for _, client := range c.t.ClientsOf(registration) {
		if client.Builder != nil {
			places = appendNew(places, placeOf(client.Builder.Site))
		}
	}
	if len(places) != 1 {
		return nil
	}
	return &places[0]
}

// matchesEveryOwner reports whether an Owns may be told to follow plain references too.
func (c *collector) matchesEveryOwner(owns *link.Call) (may bool) {
	c.optionsIn(owns, func(option *link.Object, _ cond.Cond) {
		may = may || option.Sort != link.Box && option.Call == nil || strings.HasSuffix(option.Type.Name(), "atchEveryOwner")
	})
	return may
}

// creationOf returns the first call in a controller's work that creates an object of a type.
func (c *collector) creationOf(goType string, work map[*link.Frame]bool) (first *report.Position) {
	for _, f := range c.found {
		isCreated := f.GoType == goType && f.Cluster == Own && slices.Contains(f.Verbs, "create") && f.Resource == f.Whole()
		if isCreated && work[f.site.Frame.Base()] && (first == nil || f.Place.Compare(*first) < 0) {
			first = &f.Place
		}
	}
	return first
}

// ownersIn returns the statements of a controller's work that set owner references.
func (c *collector) ownersIn(work map[*link.Frame]bool) (owners []Owner) {
	for _, store := range c.stores["OwnerReferences"] {
		if work[store.Frame] {
			owners = append(owners, Owner{Sort: ByHand, Place: placeOf(store)})
		}
	}
	for _, call := range c.t.Unread {
		owner := Owner{Sort: map[api.Step]Ownership{api.SetsController: Controlling, api.SetsOwner: Plain, api.SetsOwners: ByHand}[call.Step()]}
		if call.Name() == "WithOwnerReferences" {
			owner.Sort = ByHand
		}
		if owner.Sort == "" || !work[call.Frame.Base()] {
			continue
		}
		if owner.Place = placeOf(call.Site); owner.Sort != ByHand {
			for _, name := range c.t.NamesAt(call.Frame, call.Arg(2)) {
				owner.GoTypes = append(owner.GoTypes, name.GoType)
			}
			if slices.Contains(owner.GoTypes, "") {
				owner.GoTypes = nil
			}
		}
		owners = append(owners, owner)
	}
	slices.SortStableFunc(owners, func(a, b Owner) int { return a.Place.Compare(b.Place) })
	return owners
}
