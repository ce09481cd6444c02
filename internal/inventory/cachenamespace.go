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

// This file says in which namespaces one of controller-runtime's caches lists and watches a kind.

// cacheNamespaces returns those in which a cache lists a kind.
func (c *collector) cacheNamespaces(builder *link.Call, r Request) []trace.Alt {
	if builder == nil || r.ClusterScoped {
		return trace.Unknown
	}
	return slices.Clip(c.namespaces.of(cachedKind{builder, r.Resource}, func() []trace.Alt { return c.findCacheNamespaces(builder, r) }))
}

func (c *collector) findCacheNamespaces(builder *link.Call, r Request) []trace.Alt {
	var own []trace.Alt
	c.eachByObject(builder, r, func(settings *link.Object, when cond.Cond) {
		c.eachIn([]*link.Object{c.t.Field(settings, "Namespaces")}, func(table *link.Object, isSet cond.Cond) {
			keys := c.keysOf(table)
			isEmpty := cond.Unless(whenAny(keys), "the kind is kept to no namespace") // which, unlike a nil map, means all of them
			own = append(own, trace.Under(slices.Concat(keys, trace.Under(allNamespaces, isEmpty)), isSet.And(when))...)
		})
		own = append(own, trace.Under(c.selectedNamespaces(c.t.Field(settings, "Field")), when)...)
	})
	var byMap, byOthers []trace.Alt
	for _, options := range c.cacheOptions(builder) {
		byMap = append(byMap, c.namespacesIn(c.t.Field(options, "DefaultNamespaces"))...)
		byOthers = slices.Concat(byOthers, c.namespacesIn(c.t.Field(options, "Namespaces")), c.selectedNamespaces(c.t.Field(options, "DefaultFieldSelector")))
	}
	for _, cell := range c.option(builder, "Namespace") { // before v0.16
		if !cell.IsForeign {
			byOthers = append(byOthers, slices.DeleteFunc(slices.Clone(c.t.Cell(cell)), func(alt trace.Alt) bool { return alt.Value == cond.Text("") })...)
		}
	}
	c.eachIn(c.option(builder, "NewCache"), func(fn *link.Object, when cond.Cond) {
		if fn.IsForeign { // as a MultiNamespacedCacheBuilder
			byOthers = append(byOthers, trace.Under(trace.Unknown, when)...)
		}
	})
	defaults := slices.Concat(byMap, byOthers)
	everywhere := cond.Unless(whenAny(defaults), "its cache is kept to no namespace")
	if byMap != nil && byOthers == nil {
		everywhere = everywhere.Or(c.lacksDefaultNamespaces(builder))
	}
	defaults = append(defaults, trace.Under(allNamespaces, everywhere)...)
	takesDefaults := cond.Unless(whenAny(own), "the kind is kept to no namespace")
	if own != nil {
		takesDefaults = takesDefaults.Or(c.lacksOwnNamespaces(builder, r))
	}
	return settled(append(own, trace.Under(defaults, takesDefaults)...), true)
}

var allNamespaces = trace.Only(cond.Text(""))

func whenAny(alts []trace.Alt) (when cond.Cond) {
	for _, alt := range alts {
		when = when.Or(alt.When)
	}
	return when
}

// keysOf also takes a list, as v0.15 has.
func (c *collector) keysOf(table *link.Object) []trace.Alt {
	if keys := c.t.Cell(c.t.Field(table, graph.Keys)); len(keys) > 0 {
		return keys
	}
	return c.t.Members([]*link.Object{table})
}

func (c *collector) namespacesIn(field *link.Object) (alts []trace.Alt) {
	c.eachIn([]*link.Object{field}, func(table *link.Object, isSet cond.Cond) {
		alts = append(alts, trace.Under(c.keysOf(table), isSet)...)
	})
	return alts
}

func (c *collector) selectedNamespaces(field *link.Object) (alts []trace.Alt) {
	c.eachIn([]*link.Object{field}, func(selector *link.Object, isSet cond.Cond) {
		if c.maySelectNamespace(selector) {
			alts = append(alts, trace.Under(trace.Unknown, isSet)...)
		}
	})
	return alts
}

// lacksDefaultNamespaces returns the condition under which the options of a cache, which may have some, are seen not to.
func (c *collector) lacksDefaultNamespaces(builder *link.Call) cond.Cond {
	tables := c.t.Lacking(func(table *link.Object) cond.Cond { return cond.If(len(c.keysOf(table)) == 0) })
	return c.lacksCacheOption(builder, tables, "DefaultNamespaces")
}

// lacksOwnNamespaces is the same for the namespaces of one kind.
func (c *collector) lacksOwnNamespaces(builder *link.Call, r Request) cond.Cond {
	unset := c.t.LackingValue()
	tables := c.t.Lacking(func(table *link.Object) cond.Cond {
		lacks := cond.Always
		for _, entry := range c.t.Field(table, graph.AnyKey).Writers {
			if c.isKeyFor(entry, r.Resource).IsNever() {
				continue
			}
			var isBare cond.Cond
			for _, settings := range entry.Frame.Objects(entry.Arg(1)) {
				if !c.isAnySet(c.t.Field(settings, "Field")) {
					isBare = isBare.Or(unset.In(c.t.Field(settings, "Namespaces")).And(c.t.Holds(entry.Frame, entry.Arg(1), settings)))
				}
			}
			lacks = lacks.And(isBare)
		}
		return lacks
	})
	return c.lacksCacheOption(builder, tables, "ByObject")
}

func (c *collector) lacksCacheOption(builder *link.Call, lack *trace.Lack, field string) cond.Cond {
	switch {
	case builder.Step() == api.BuildsCache:
		return c.lacksOption(builder, lack, field)
	case len(c.ownCaches(builder)) > 0:
		return nil
	}
	return c.lacksOption(builder, lack, "Cache", field)
}

// maySelectNamespace reports whether a selector of fields may be on metadata.namespace, which the server takes for the request's.
func (c *collector) maySelectNamespace(selector *link.Object) bool {
	maker := selector.Call
	makesSelector := func(name string) bool { return strings.HasPrefix(name, "OneTerm") || strings.HasPrefix(name, "Parse") }
	if maker == nil || maker.Callee == nil || !makesSelector(maker.Name()) {
		return true
	}
	return slices.ContainsFunc(c.t.Values(maker.Frame, maker.Arg(1)), func(alt trace.Alt) bool {
		return strings.HasPrefix(alt.Text(), trace.Hole) || strings.Contains(alt.Text(), "metadata.namespace")
	})
}
