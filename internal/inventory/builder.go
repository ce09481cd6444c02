package inventory

import (
	"slices"
	"strings"
	"sync"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// This file finds the controllers that are registered with controller-runtime.

func (c *collector) builtLoops() (loops []*loop) {
	for _, call := range c.t.Calls(api.Registers) {
		if c.t.When(call.Site).IsNever() {
			continue
		}
		values := c.reconcilersOf(call)
		// A builder may be completed on either side of a branch.
		i := slices.IndexFunc(loops, func(other *loop) bool {
			sharesBuilder := slices.ContainsFunc(call.Argument(0), func(o *link.Object) bool { return slices.Contains(other.registration.Argument(0), o) })
			return other.site.Frame == call.Frame && sharesBuilder && slices.Equal(other.entries, c.framesOf(values))
		})
		if i < 0 {
			entries := c.framesOf(values)
			i, loops = len(loops), append(loops, &loop{name: nameOfController(call, entries), site: call.Site, registration: call, entries: entries, state: values})
		}
		loops[i].when = loops[i].when.Or(c.t.When(call.Site))
		for _, source := range c.sourcesOf(call) {
			loops[i].sources = appendNew(loops[i].sources, source)
		}
	}
	var apart []*loop
	for _, l := range loops {
		apart = append(apart, c.splitByReconciler(l)...)
	}
	return apart
}

// splitByReconciler gives each type its own loop, where one helper registers reconcilers that tell a controller their watches themselves.
func (c *collector) splitByReconciler(l *loop) (loops []*loop) {
	isOf := func(frame *link.Frame, o *link.Object) bool { return strings.HasPrefix(frame.Name, o.Type.Name()+".") }
	for _, reconciler := range l.state {
		one := *l
		one.state, one.entries = []*link.Object{reconciler}, c.framesOf([]*link.Object{reconciler})
		one.sources = slices.DeleteFunc(slices.Clone(l.sources), func(source *link.Call) bool { return !isOf(source.Frame, reconciler) })
		if len(one.sources) == 0 || len(one.sources) == len(l.sources) {
			return []*loop{l}
		}
		one.name = model.ShortName(reconciler.Type.Name())
		loops = append(loops, &one)
	}
	if loops == nil {
		return []*loop{l}
	}
	return loops
}

// reconcilersOf returns the values whose code a registered controller runs.
func (c *collector) reconcilersOf(registration *link.Call) []*link.Object {
	values := slices.Clone(registration.Argument(1))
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
	return values
}

// framesOf returns the Reconcile methods of the program's own types, and else whatever the library calls.
func (c *collector) framesOf(reconcilers []*link.Object) []*link.Frame {
	isOwnType := !slices.ContainsFunc(reconcilers, func(o *link.Object) bool { return !c.t.IsRead(packageOfType(o)) })
	return slices.DeleteFunc(link.FramesOf(reconcilers), func(frame *link.Frame) bool {
		return isOwnType && !strings.HasSuffix(frame.Name, ".Reconcile") && len(frame.Callers) > 0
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
	return nameAfter(registration.Frame)
}

// nameAfter returns the name of a function, or for a method that of its type.
func nameAfter(frame *link.Frame) string {
	setUp, _, _ := strings.Cut(model.ShortName(frame.Name), "$")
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

// addSources adds what only controller-runtime tells of a controller: how each kind wakes it, and what it owns.
func (c *collector) addSources(controller *Controller, l *loop) {
	controller.Manager = c.managerOf(l.registration)
	// Whatever may set an owner counts, or a rule would report one as missing.
	work := sync.OnceValue(func() map[*link.Frame]bool { return setOf(link.Below(l.entries)) })
	for _, f := range c.found {
		isOldSource := f.call == nil && f.site.Frame == l.site.Frame
		if f.Via != api.ViaWatch || !isOldSource && !slices.Contains(l.sources, f.call) {
			continue
		}
		how := "Watches"
		if f.Call == "For" || f.Call == "Owns" {
			how = f.Call
		}
		if isNew := controller.watch(how, f.Request); how == "Owns" && isNew && f.GoType != "" && !c.matchesEveryOwner(f.call) {
			controller.Owns = append(controller.Owns, Owned{f.Request, c.creationOf(f.GoType, work())})
		}
	}
	for _, source := range l.sources {
		if source.Step() == api.FromChannel {
			controller.Watches, l.channels = appendNew(controller.Watches, Watch{"Channel", "a channel"}), append(l.channels, source.Argument(1)...)
		}
	}
	if controller.Owns != nil {
		controller.Owners = c.ownersIn(work())
	}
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
		isUntraced := option.Class != link.Box && option.Call == nil
		may = may || isUntraced || strings.HasSuffix(option.Type.Name(), "atchEveryOwner")
	})
	return may
}

// creationOf returns the first call in a controller's work that creates an object of a type.
func (c *collector) creationOf(goType string, work map[*link.Frame]bool) (first *report.Position) {
	for _, f := range c.found {
		isCreated := f.GoType == goType && f.Cluster == Own && slices.Contains(f.Verbs, "create") && f.Resource == f.Whole()
		isEarlier := first == nil || f.Place.Compare(*first) < 0
		if isCreated && isEarlier && work[f.site.Frame.Base()] {
			first = &f.Place
		}
	}
	return first
}

// ownersIn returns the statements of a controller's work that set owner references.
func (c *collector) ownersIn(work map[*link.Frame]bool) (owners []Owner) {
	for _, store := range c.stores["OwnerReferences"] {
		if work[store.Frame] {
			owners = append(owners, Owner{Ownership: ByHand, Place: placeOf(store)})
		}
	}
	for _, call := range c.t.Unread {
		owner := Owner{Ownership: map[api.Step]Ownership{api.SetsController: Controlling, api.SetsOwner: Plain, api.SetsOwners: ByHand}[call.Step()]}
		if call.Name() == "WithOwnerReferences" {
			owner.Ownership = ByHand
		}
		if owner.Ownership == "" || !work[call.Frame.Base()] {
			continue
		}
		if owner.Place = placeOf(call.Site); owner.Ownership != ByHand {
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
