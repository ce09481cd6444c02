package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// This file says which reads a cache serves.

func modesOf(client terms) (modes []int) {
	for _, t := range client.of(graph.Client) {
		if t.Name == graph.OwnCluster && !slices.Contains(modes, t.Index) {
			modes = append(modes, t.Index)
		}
	}
	return modes
}

// applyCache puts list and watch in place of a read that a cache serves.
func (c *collector) applyCache(r *Request, object, client terms) {
	for _, mode := range modesOf(client) {
		if cache := c.cacheOf(mode, r, object); r.Cache == "" {
			r.Cache = cache
		} else if r.Cache != cache {
			r.Cache = Either
		}
	}
	switch r.Cache = cmp.Or(r.Cache, Either); r.Cache {
	case Cached:
		r.Verbs = append([]string{"list", "watch"}, r.Verbs[1:]...)
	case Either:
		r.Verbs = slices.Compact(slices.Concat(r.Verbs[:1], []string{"list", "watch"}, r.Verbs[1:]))
	}
	if r.Cache != Uncached {
		r.Namespace, r.Object = "", ""
	}
}

func (c *collector) cacheOf(mode int, r *Request, object terms) Cache {
	isUnstructured := slices.ContainsFunc(object, func(t graph.Term) bool { return t.Kind == graph.Untyped && strings.Contains(t.Name, "Unstructured") })
	bypassed := c.setting(graph.Uncached, graph.UncachedBefore15)
	switch {
	case mode == fromCache:
		return Cached
	case mode == direct && len(c.stores[graph.CacheReader]) == 0:
		return Uncached
	case mode != delegating || len(c.stores[graph.CustomClient]) > 0 || bypassed.has(graph.Unknown) || isUnstructured && object.has(graph.Type):
		return Either
	case isUnstructured && len(c.stores[graph.CachesUntyped]) == 0:
		return Uncached
	}
	if slices.ContainsFunc(bypassed, func(kind graph.Term) bool {
		other, known := c.identify(kind)
		return known && other.Resource == r.Resource
	}) {
		return Uncached
	}
	return Cached
}

// doubtCaches is for a cached read in a method that is called only through interfaces, which another type implements by a direct
// read of the same resource. The graph does not tell which of the two a call gets.
func (c *collector) doubtCaches() {
	type read struct {
		*function
		Resource
	}
	direct := map[read]bool{}
	for _, u := range c.uses {
		if u.Cache == Uncached || u.Via == graph.ViaClientset && (u.Call == "Get" || u.Call == "List") {
			direct[read{u.site.in, u.Resource}] = true
		}
	}
	for i, u := range c.uses {
		hasNoRival := func(call *site) bool {
			return call.Method == "" || !slices.ContainsFunc(call.callees, func(fn *function) bool { return fn != u.site.in && direct[read{fn, u.Resource}] })
		}
		if callers := u.site.in.callers; u.Cache == Cached && len(callers) > 0 && !slices.ContainsFunc(callers, hasNoRival) {
			c.uses[i].Cache, c.uses[i].Verbs = Either, slices.Compact(slices.Concat(u.site.Request.Verbs[:1], u.Verbs))
		}
	}
}
