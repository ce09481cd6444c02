package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// This file says which cache serves each read, and which informers the program asks each cache for.

// Caching has the reads that a cache is not prepared for.
type Caching struct {
	// CachedReads counts the calls that a cache may serve, and FieldLists those of them that select by a field.
	CachedReads int `json:"cachedReads,omitempty"`
	FieldLists  int `json:"fieldLists,omitempty"`

	LazyReads   []LazyRead   `json:"lazyReads,omitempty"`
	IndexFaults []IndexFault `json:"indexFaults,omitempty"`
}

// A cachedRead is a Get or a List of one kind, through one client that has a cache.
type cachedRead struct {
	// Request has the condition under which the call is made, and cached the one under which the cache then serves it.
	Request
	cached cond.Cond
	call   *link.Call
	client trace.Client
	// caches are the calls that build the cache. A manager stands for its own.
	caches []*link.Call
}

// An informerCall is a watch or an index.
type informerCall struct {
	*link.Call
	// caches is empty if they are out of sight.
	caches []*link.Call
	// kinds are those that are known, and mayBeAny says that it may be for another.
	kinds    []Request
	mayBeAny bool
}

func (c *collector) addCaching() {
	var informers []informerCall
	for _, call := range c.t.Unread {
		if call.Callee != nil && call.Callee.Op.Via == api.ViaWatch && call.Callee.Op.Object > 0 && c.isMade(call) {
			informers = append(informers, c.informerCallOf(call))
		}
	}
	indexes, reads, lists := c.indexesAmong(informers), map[report.Position]bool{}, map[report.Position]bool{}
	var byCall [][]cachedRead
	var wholeLists []cachedRead
	for _, call := range c.t.Unread {
		if call.Callee == nil || call.Callee.Op.Via != api.ViaRead || !c.isMade(call) {
			continue
		}
		if through := c.cachedReadsOf(call); len(through) > 0 {
			if byCall = append(byCall, through); through[0].isOfAll() {
				wholeLists = append(wholeLists, through...)
			}
		}
	}
	for _, through := range byCall {
		reads[through[0].Place] = true
		c.addLazyReads(through, wholeLists, informers)
		if c.checkFieldList(through, indexes) {
			lists[through[0].Place] = true
		}
	}
	c.addConflicts(indexes)
	c.CachedReads, c.FieldLists = len(reads), len(lists)
	slices.SortStableFunc(c.LazyReads, func(a, b LazyRead) int { return a.Place.Compare(b.Place) })
	slices.SortStableFunc(c.IndexFaults, func(a, b IndexFault) int { return a.Place.Compare(b.Place) })
}

// isMade reports whether a call may be made of a library's client. The receivers of one may be found late, and all have code.
func (c *collector) isMade(call *link.Call) bool {
	return (len(call.Targets) == 0 || len(call.Argument(0)) > 0) && !c.t.When(call.Site).IsNever()
}

func (c *collector) informerCallOf(call *link.Call) informerCall {
	informer := informerCall{Call: call}
	isSeen := true
	for _, client := range c.clientsOf(call) {
		isSeen = isSeen && client.Builder != nil
		informer.caches = append(informer.caches, c.cachesOf(client)...)
	}
	if !isSeen {
		informer.caches = nil
	}
	names := c.t.Targets(call)
	informer.mayBeAny = len(names) == 0
	for _, name := range names {
		if kind, isKnown := c.identify(Request{When: cond.Always}, name); isKnown {
			informer.kinds = append(informer.kinds, kind)
		} else {
			informer.mayBeAny = true
		}
	}
	return informer
}

// mayUse reports whether a watch or an index may be on one of some caches.
func (i informerCall) mayUse(caches []*link.Call) bool {
	return len(i.caches) == 0 || slices.ContainsFunc(i.caches, func(cache *link.Call) bool { return slices.Contains(caches, cache) })
}

// cachesOf returns the calls that build a client's cache: a manager and what its NewCache builds, or the Reader of a plain client.
func (c *collector) cachesOf(client trace.Client) []*link.Call {
	return c.caches.of(client.Builder, func() []*link.Call { return c.findCaches(client) })
}

func (c *collector) findCaches(client trace.Client) []*link.Call {
	builder := client.Builder
	if builder.Step() == api.BuildsClient {
		if builder = c.managerBehind(builder); builder == nil {
			return c.readersOf(client)
		}
	}
	if builder == nil {
		return nil
	}
	return append([]*link.Call{builder}, c.ownCaches(builder)...)
}

// readersOf returns the caches that a plain client is given to read from. They are none unless all are in sight.
func (c *collector) readersOf(client trace.Client) (caches []*link.Call) {
	for _, options := range c.cachingOptions(client) {
		for _, reader := range c.t.ClientsIn(c.t.Field(options, "Reader")) {
			if reader.Builder.Step() != api.BuildsCache && reader.Access != api.GetsCache {
				return nil
			}
			caches = append(caches, c.cachesOf(reader)...)
		}
	}
	return caches
}

func (c *collector) cachedReadsOf(call *link.Call) (reads []cachedRead) {
	for _, client := range c.clientsOf(call) {
		caches := c.cachesOf(client)
		if len(caches) == 0 || client.Identity == trace.Nobody {
			continue
		}
		made := c.request(call, client)
		if c.isDependencys(call.Frame) {
			made.When = ofLibrary(made.When)
		}
		names := c.t.Targets(call)
		if len(names) > 1 && isBlurred(call.Frame) {
			continue
		}
		for _, name := range names {
			r, isKnown := c.identify(made, name)
			if r.When = cond.WithNo(r.When, cond.Doubt); !isKnown || r.When.IsNever() {
				continue
			}
			if cached, _ := c.cacheUse(call, client, r); !cached.IsNever() {
				r.Cache = Cached
				reads = append(reads, cachedRead{r, cached, call, client, caches})
			}
		}
	}
	return reads
}

// whyUnseen says why not all that is asked of some caches is known, or returns "".
func (c *collector) whyUnseen(caches []*link.Call) string {
	for _, cache := range caches {
		switch {
		case c.t.Exhausted:
			return "the analysis reached its bound on work"
		case c.hasCustomCache(cache):
			return "its cache is not the library's own"
		case c.isHandedOver(cache):
			return "its cache goes to code that is not read"
		}
	}
	return ""
}

// hasCustomCache reports whether a NewCache may return anything but the result of cache.New, or a NewInformer is set.
func (c *collector) hasCustomCache(builder *link.Call) (isCustom bool) {
	for _, options := range c.cacheOptions(builder) {
		c.eachIn([]*link.Object{c.t.Field(options, "NewInformer")}, func(*link.Object, cond.Cond) { isCustom = true })
	}
	if builder.Step() == api.BuildsCache {
		return isCustom
	}
	c.eachIn(c.option(builder, "NewCache"), func(fn *link.Object, _ cond.Cond) {
		frames := link.FramesOf([]*link.Object{fn})
		isCustom = isCustom || len(frames) == 0
		for _, frame := range frames {
			for _, exit := range frame.Returns() {
				results := frame.Objects(frame.At(exit).Arg(0))
				isCustom = isCustom || slices.ContainsFunc(results, func(o *link.Object) bool { return o.Call.Step() != api.BuildsCache })
			}
		}
	})
	return isCustom
}

// isHandedOver reports whether a manager, its cache or its indexer is given to code with no graph and no row.
func (c *collector) isHandedOver(builder *link.Call) bool {
	if c.handovers == nil {
		c.handovers = map[*link.Call]bool{}
		for _, call := range c.t.Unread {
			if call.Callee == nil || call.Callee.Op.Class == api.Unknown {
				c.noteHandovers(call)
			}
		}
	}
	return c.handovers[builder]
}

func (c *collector) noteHandovers(call *link.Call) {
	for position := range call.Args {
		if !c.usesClient(call, position) {
			continue
		}
		for _, client := range c.t.ClientsAt(call, position) {
			if client.Builder != nil && client.Access != api.GetsClient && client.Access != api.GetsReader {
				c.handovers[client.Builder] = true
			}
		}
	}
}
