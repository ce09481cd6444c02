package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file says whether a read through one of controller-runtime's clients goes to a cache, and what that cache then asks for.

// managerBehind returns the manager whose options a client is built with, as in its NewClient.
func (c *collector) managerBehind(builder *link.Call) *link.Call {
	var comesFrom func(o, from *link.Object, depth int) bool
	comesFrom = func(o, from *link.Object, depth int) bool {
		return o == from || depth < 5 && slices.ContainsFunc(o.Bases, func(base *link.Object) bool { return comesFrom(base, from, depth+1) })
	}
	for _, manager := range slices.Concat(c.t.Calls(api.BuildsManager), c.t.Calls(api.BuildsCluster)) {
		for _, from := range c.option(manager, "Client") {
			if slices.ContainsFunc(builder.Argument(2), func(o *link.Object) bool { return comesFrom(o, from, 0) }) && c.hasOwnClient(manager) {
				return manager
			}
		}
	}
	return nil
}

func (c *collector) hasOwnClient(manager *link.Call) bool {
	return manager.Made(0) != nil && len(c.t.Content(c.t.Field(manager.Made(0), graph.OwnClient))) > 0
}

// cacheUse returns the conditions under which a cache serves a read, and the server does. Both are nil if that is not known.
func (c *collector) cacheUse(call *link.Call, client trace.Client, r Request) (cached, direct cond.Cond) {
	never, caching, isLibrarys := cond.Cond{}, c.cachingOptions(client), cond.Always
	switch step := client.Builder.Step(); {
	case client.Access == api.GetsReader:
		return never, cond.Always
	case client.Access == api.GetsCache, step == api.BuildsCache:
		return c.startsInformers(client), never
	case step == "":
		return nil, nil
	case step != api.BuildsClient && c.hasOwnClient(client.Builder):
		newClient := c.option(client.Builder, "NewClient")
		isLibrarys = c.isUnset("the manager makes its own client", newClient...)
		if isLibrarys.IsNever() || !c.isAnySet(newClient...) {
			return never, never // the program's own client makes the request
		}
	}
	cached, isKnown := c.hasCache(client, caching)
	if !isKnown {
		return nil, nil
	}
	live := c.bypasses(client, caching, r)
	if r.GoType == "" && isOfType(call, "PartialObjectMetadata") && isOfType(call, ".Unstructured") && !cached.IsNever() {
		return nil, nil
	}
	isUnstructured := r.GoType == "" && !isOfType(call, "PartialObjectMetadata")
	// Some caching takes CacheOptions, which may be given on some ways only.
	if isOwn := client.Builder.Step() == api.BuildsClient && c.managerBehind(client.Builder) == nil; isOwn || isUnstructured {
		var isAsked cond.Cond
		c.eachIn(c.cachingFields(client), func(o *link.Object, isGiven cond.Cond) {
			if flag := c.t.Field(o, "Unstructured"); isUnstructured {
				direct, isGiven = direct.Or(isGiven.And(c.isOff(flag))), isGiven.And(c.isOn(flag))
			}
			isAsked = isAsked.Or(isGiven)
		})
		cached = cached.And(isAsked)
	}
	isLeftOn := cond.Unless(live, "the cache is not turned off for this kind")
	direct = direct.Or(cond.Unless(cached.And(isLeftOn), "no cache serves it"))
	if !live.IsNever() {
		isLeftOn = isLeftOn.Or(c.lacksBypass(client.Builder, r))
	}
	cached = cached.And(isLeftOn).And(c.startsInformers(client))
	return append(never, cached.And(isLibrarys)...), append(never, direct.And(isLibrarys)...)
}

// isOfType reports whether the object of a call may have a Go type with a word in its name.
func isOfType(call *link.Call, word string) bool {
	return slices.ContainsFunc(call.Argument(call.Callee.Op.Object), func(o *link.Object) bool {
		return strings.Contains(o.Type.Name(), word)
	})
}

// cachingOptions returns the CacheOptions of a client.
func (c *collector) cachingOptions(client trace.Client) (options []*link.Object) {
	c.eachIn(c.cachingFields(client), func(o *link.Object, _ cond.Cond) { options = append(options, o) })
	return options
}

// cachingFields returns those that point to them.
func (c *collector) cachingFields(client trace.Client) []*link.Object {
	switch {
	case client.Builder == nil:
		return nil
	case client.Builder.Step() == api.BuildsClient:
		return c.option(client.Builder, "Cache")
	}
	return c.option(client.Builder, "Client", "Cache")
}

// bypasses returns the condition under which a client is told to read a kind from the server.
func (c *collector) bypasses(client trace.Client, caching []*link.Object, r Request) (live cond.Cond) {
	lists := c.option(client.Builder, "ClientDisableCacheFor")
	for _, o := range caching {
		lists = append(lists, c.t.Field(o, "DisableFor"))
	}
	c.eachListed(lists, func(name trace.Name) {
		if listed, known := c.identify(Request{When: cond.Always}, name); !known {
			live = live.Or(cond.Sometimes)
		} else if listed.Resource == r.Resource {
			live = live.Or(listed.When)
		}
	})
	if live.IsNever() || client.Builder.Step() == api.BuildsClient {
		return live
	}
	var isGiven cond.Cond
	c.eachIn(c.option(client.Builder, "Client", "Cache"), func(_ *link.Object, when cond.Cond) { isGiven = isGiven.Or(when) })
	if isGiven.IsNever() {
		return live
	}
	return live.And(isGiven)
}

// lacksBypass returns the condition under which a manager's options, which may list a kind in DisableFor, are seen not to.
func (c *collector) lacksBypass(builder *link.Call, r Request) cond.Cond {
	lists := c.t.LackingMember(func(o *link.Object) bool {
		return slices.ContainsFunc(c.t.Names(o), func(name trace.Name) bool {
			listed, known := c.identify(Request{When: cond.Always}, name)
			return !known || listed.Resource == r.Resource
		})
	})
	caching := c.t.Lacking(func(o *link.Object) cond.Cond { return lists.In(c.t.Field(o, "DisableFor")) })
	if builder.Step() != api.BuildsManager || c.isAnySet(c.option(builder, "ClientDisableCacheFor")...) {
		return nil
	}
	return c.lacksOption(builder, caching, "Client", "Cache")
}

// eachListed visits the objects in the lists that some fields point to.
func (c *collector) eachListed(cells []*link.Object, visit func(trace.Name)) {
	c.eachIn(cells, func(list *link.Object, isListed cond.Cond) {
		c.eachIn(c.t.Elements(list), func(o *link.Object, when cond.Cond) {
			for _, name := range c.t.Names(o) {
				name.When = name.When.And(isListed).And(when)
				visit(name)
			}
		})
	})
}

func (c *collector) readsOwnWrites(client trace.Client) (when cond.Cond) {
	for _, o := range c.cachingOptions(client) {
		flag := c.t.Field(o, "EnableReadYourWritesConsistency")
		when = when.Or(c.isOn(flag))
		c.eachIn([]*link.Object{flag}, func(pointer *link.Object, isSet cond.Cond) { when = when.Or(isSet.And(c.isOn(pointer))) })
	}
	return when
}

// startsInformers returns the condition under which a read starts an informer. Otherwise it fails if there is none, and no role can help.
func (c *collector) startsInformers(client trace.Client) cond.Cond {
	var fails, starts cond.Cond
	for _, o := range c.cacheOptions(client.Builder) {
		flag := c.t.Field(o, "ReaderFailOnMissingInformer")
		fails, starts = fails.Or(c.isOn(flag)), starts.Or(c.isOff(flag))
	}
	return append(cond.Cond{}, starts.Or(cond.Unless(fails, "the cache starts informers on demand"))...)
}

// cacheOptions returns the options of the cache that a call builds, as its NewCache has changed them.
func (c *collector) cacheOptions(builder *link.Call) (options []*link.Object) {
	switch builder.Step() {
	case api.BuildsCache:
		return c.optionsOf(builder)
	case api.BuildsManager, api.BuildsCluster:
		for _, cache := range c.ownCaches(builder) {
			options = append(options, c.optionsOf(cache)...)
		}
		if options == nil {
			options = c.option(builder, "Cache")
		}
	}
	return options
}

// ownCaches returns the calls by which the NewCache of a manager or a cluster builds a cache.
func (c *collector) ownCaches(builder *link.Call) []*link.Call {
	return slices.Clip(c.inner.of(builder, func() []*link.Call { return c.findOwnCaches(builder) }))
}

func (c *collector) findOwnCaches(builder *link.Call) (caches []*link.Call) {
	c.eachIn(c.option(builder, "NewCache"), func(fn *link.Object, _ cond.Cond) {
		for frame := range link.Below(link.FramesOf([]*link.Object{fn})) {
			for _, call := range frame.Calls {
				if call.IsUnread && call.Step() == api.BuildsCache {
					caches = appendNew(caches, call)
				}
			}
		}
	})
	return caches
}

// WithDirectRead puts the advice to read from the server before a remedy that widens a role for a cached read.
// If the resource is also watched, the role needs list and watch anyway, and the remedy stands alone.
func (b *Binary) WithDirectRead(r Request, remedy string) string {
	isWatched := slices.ContainsFunc(b.Requests, func(other Request) bool {
		return other.Resource == r.Resource && other.Cluster != Other && other.Via == api.ViaWatch
	})
	if r.Cache != Cached || r.Via != api.ViaRead || isWatched {
		return remedy
	}
	return "read it through the manager's GetAPIReader, or list its kind in the client's DisableFor; otherwise, " + remedy
}

// addCached adds the list and the watch of an informer.
func (c *collector) addCached(site link.Site, call *link.Call, client trace.Client, r Request) {
	if r.When.IsNever() {
		return
	}
	builder := client.Builder
	if builder.Step() == api.BuildsClient {
		builder = c.managerBehind(builder)
	}
	r.Verbs, r.Object = []string{"list", "watch"}, cond.Text("")
	if builder == nil || c.selectsByField(builder, r) {
		r.Object = unknown
	}
	for _, namespace := range c.cacheNamespaces(builder, r) {
		one := r
		one.Namespace, one.When = namespace.Value, r.When.And(namespace.When)
		c.add(site, call, one)
	}
}

// eachByObject visits the settings that a cache has for a request's kind.
func (c *collector) eachByObject(builder *link.Call, r Request, visit func(settings *link.Object, when cond.Cond)) {
	for _, options := range c.cacheOptions(builder) {
		c.eachIn([]*link.Object{c.t.Field(options, "ByObject")}, func(table *link.Object, isSet cond.Cond) {
			for _, w := range c.t.Field(table, graph.AnyKey).Writers {
				if when := c.isKeyFor(w, r.Resource).And(isSet).And(c.t.When(w)); !when.IsNever() {
					for _, settings := range w.Frame.Objects(w.Arg(1)) {
						visit(settings, when)
					}
				}
			}
		})
	}
}

// isKeyFor returns the condition under which the key of a store to a map is an object of a resource. One that is not known may be.
func (c *collector) isKeyFor(store link.Site, resource Resource) (when cond.Cond) {
	names := c.t.NamesAt(store.Frame, store.Arg(2))
	if len(names) == 0 {
		return cond.Sometimes
	}
	for _, name := range names {
		if listed, known := c.identify(Request{When: cond.Always}, name); !known {
			when = when.Or(cond.Sometimes)
		} else if listed.Resource == resource {
			when = when.Or(listed.When)
		}
	}
	return when
}

func (c *collector) selectsByField(builder *link.Call, r Request) (selects bool) {
	c.eachByObject(builder, r, func(settings *link.Object, _ cond.Cond) {
		selects = selects || len(c.t.Field(settings, "Field").Writers) > 0 || len(c.t.Field(settings, "Namespaces").Writers) > 0
	})
	hasDefault := func(options *link.Object) bool {
		return len(c.t.Content(c.t.Field(options, "DefaultFieldSelector"))) > 0
	}
	return selects || slices.ContainsFunc(c.cacheOptions(builder), hasDefault)
}
