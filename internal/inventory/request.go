package inventory

import (
	"slices"
	"strings"
	"sync"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file turns the call of a client into its requests, one for each client, kind and namespace that go together.

var blurred = cond.On(cond.Doubt, "this kind comes to this call")

func (c *collector) addRequest(call *link.Call) {
	op := call.Callee.Op
	if isGivenOwnLister(call) || op.Via == api.ViaWatch && op.Object == 0 {
		return
	}
	kindTest := sync.OnceValue(func() *kindTest { return c.kindTestOf(call) })
	for _, client := range c.clientsOf(call) {
		r := c.request(call, client)
		if client.Identity == trace.Nobody || r.When.IsNever() {
			continue
		}
		c.addImpersonation(call, client, r)
		if op.Resources != nil {
			c.addFixed(call, client, r)
			continue
		}
		names := c.namesFor(call, client)
		if len(names) == 0 { // as for a client
			names = []trace.Name{{When: untold}}
		}
		for _, name := range names {
			if len(names) > 1 && (isBlurred(call.Frame) || !kindTest().lets(name)) {
				name.When = name.When.And(blurred)
			}
			c.addNamed(call, client, r, name)
		}
	}
}

var untold = cond.On(cond.Doubt, "it is given what was not followed")

// clientsOf returns the clients of a call that can be made. It must have one: if the conditions rule out all that are
// in sight, another is out of sight.
func (c *collector) clientsOf(call *link.Call) []trace.Client {
	clients, when := c.t.ClientsOf(call), c.t.When(call.Site)
	c.doubtMixed(call, clients)
	if slices.ContainsFunc(clients, func(client trace.Client) bool { return !client.When.And(when).IsNever() }) {
		return clients
	}
	return []trace.Client{{When: untold, Account: cond.Always}}
}

// isGivenOwnLister reports whether an informer gets functions that list and watch, and no client. Those make its requests.
func isGivenOwnLister(call *link.Call) bool {
	if call.Op != graph.Call || call.Callee.Op.Kind != "" || !kube.Within(call.Callee.Package, []string{kube.ToolsCache, kube.ClientGo + "tools/watch"}) {
		return false
	}
	return !slices.ContainsFunc(call.Argument(trace.ClientPosition(call)), func(o *link.Object) bool {
		return o.Class == link.Foreign && o.Call.Step() == api.Derives
	})
}

func isBlurred(frame *link.Frame) bool {
	return frame.Base().IsBlurred || frame.Context != nil && isBlurred(frame.Context.Frame)
}

// namesFor is Targets for one of a call's clients.
func (c *collector) namesFor(call *link.Call, client trace.Client) []trace.Name {
	op := call.Callee.Op
	isClients := op.Via == api.ViaClientset && op.Subresource != "scale" || op.Object == 0
	if op.Kind == "" && isClients && client.Names != nil {
		return client.Names
	}
	return c.t.Targets(call)
}

func (c *collector) addNamed(call *link.Call, client trace.Client, r Request, name trace.Name) {
	r, known := c.identify(r, name)
	if r.When.IsNever() {
		return
	}
	if name.GoType != "" && r.Via != api.ViaClientset && !strings.HasSuffix(name.GoType, "ApplyConfiguration") {
		c.lookUpFor(call, client, r)
	}
	if !known {
		if r.Cluster != Other {
			c.unresolved(call, r.Verbs, whyUnknown(name)+suffixOf(call.Callee.Op.Subresource))
		}
		return
	}
	for _, part := range c.subresourcesOf(call, client) {
		one := r
		if one.When = r.When.And(part.When); !part.IsConstant() {
			c.unresolved(call, r.Verbs, "its subresource of "+r.String()+" is chosen at run time")
			continue
		} else if part.Name != "" {
			one.Name += "/" + part.Name
		}
		c.addPlaced(call, client, one)
	}
}

func suffixOf(subresource string) string {
	if subresource == "" {
		return ""
	}
	return ", and it is for the subresource " + subresource
}

func (c *collector) subresourcesOf(call *link.Call, client trace.Client) []trace.Alt {
	op := call.Callee.Op
	switch {
	case op.Subresource != "":
		return trace.Only(cond.Text(op.Subresource))
	case client.Subresources != nil:
		return client.Subresources
	case op.Parts > 0 && call.Arg(op.Parts) != 0:
		return c.firstOf(call, op.Parts)
	case op.Via == api.ViaClientset:
	case strings.Contains(call.Callee.Name, "Status"):
		return trace.Only(cond.Text("status"))
	case strings.Contains(call.Callee.Name, "SubResource"):
		return trace.Unknown
	}
	return trace.Only(cond.Text(""))
}

// firstOf returns the first of a list of strings, which may have none.
func (c *collector) firstOf(call *link.Call, position int) (alts []trace.Alt) {
	for _, list := range call.Argument(position) {
		if first := list.Own("[0]"); first != nil {
			alts = append(alts, trace.Under(c.t.Cell(first), c.t.Holds(call.Frame, call.Arg(position), list))...)
		} else {
			alts = append(alts, c.t.Members([]*link.Object{list})...)
		}
	}
	if given := call.Frame.At(call.Arg(position)); given.Op != graph.New && (len(alts) == 0 || c.mayBeLeftOut(call.Frame, given.Instr)) {
		alts = append(alts, trace.Only(cond.Text(""))...)
	}
	return alts
}

func (c *collector) mayBeLeftOut(frame *link.Frame, list *graph.Instr) bool {
	return list.Op != graph.Param || slices.ContainsFunc(frame.Base().Callers, func(edge link.Edge) bool {
		return edge.Frame.At(edge.Arg(int(list.Index))).Op != graph.New
	})
}

// addPlaced adds a request whose resource is known, as a cache or the server serves it.
func (c *collector) addPlaced(call *link.Call, client trace.Client, r Request) {
	if slices.Contains(r.Verbs, "list") && slices.Contains(r.Verbs, "watch") {
		r.Watched = r.When
	}
	switch isWhole := r.Resource == r.Whole(); {
	case r.Via == api.ViaWatch:
		c.addCached(call.Site, call, client, r)
		return
	case r.Via == api.ViaRead && isWhole:
		cached, direct := c.cacheUse(call, client, r)
		if cached == nil && direct == nil {
			r.Cache, r.Verbs = Either, appendNew(appendNew([]string{r.Verbs[0]}, "list"), "watch")
			c.add(call.Site, call, r)
			return
		}
		if through := r; !r.When.And(cached).IsNever() {
			through.Cache, through.When = Cached, r.When.And(cached)
			c.addCached(call.Site, call, client, through)
		}
		r.Cache, r.When = Uncached, r.When.And(direct)
	case r.Via == api.ViaRuntime && r.Verbs[0] != "watch":
		if through := r; client.Access == api.GetsClient {
			through.Resource, through.Cache, through.When = r.Whole(), Cached, r.When.And(c.readsOwnWrites(client))
			c.addCached(call.Site, call, client, through)
		}
	}
	r.Object = c.nameOf(call, r)
	for _, namespace := range c.namespacesOf(call, client, r) {
		one := r
		one.Namespace, one.When = namespace.Value, r.When.And(namespace.When)
		c.add(call.Site, call, one)
		c.addImplied(call, one)
		c.noteRoleWrite(call, one)
	}
}

// addFixed adds the requests of a call that always asks for the same resources.
func (c *collector) addFixed(call *link.Call, client trace.Client, r Request) {
	if r.Via == api.ViaAuthFilter {
		r.When = r.When.And(c.servesMetrics(call))
	}
	for _, resource := range call.Callee.Op.Resources {
		group, plural, _ := strings.Cut(resource, "/")
		one, _ := c.identify(r, trace.Name{Parts: trace.Parts{Group: group, HasGroup: true, Resource: plural}, When: cond.Always})
		namespaces := trace.Unknown
		if r.Via == api.ViaRecorder && client.Builder.Step() == api.BuildsManager { // an event goes where its object is
			namespaces = c.cacheNamespaces(client.Builder, Request{})
		} else if len(client.Namespaces) > 0 && r.Via != api.ViaRecorder {
			namespaces = c.namespacesOf(call, client, r)
		}
		for _, namespace := range namespaces {
			one.Namespace, one.When = namespace.Value, r.When.And(namespace.When)
			c.add(call.Site, call, one)
		}
	}
}

// servesMetrics returns the condition under which the server that a filter is given to is on.
func (c *collector) servesMetrics(filter *link.Call) (when cond.Cond) {
	for _, edge := range filter.Frame.Callers {
		options := edge.Frame.Objects(edge.Arg(1))
		if edge.Op != graph.Escape || len(options) == 0 {
			return cond.Always
		}
		for _, o := range options {
			when = when.Or(trace.IsText(c.t.Cell(c.t.Field(o, "BindAddress")), "0", false))
		}
	}
	return when
}

// addOldSources adds the watches that are written as a literal, as they were before controller-runtime v0.15.
func (c *collector) addOldSources() {
	for _, store := range c.stores["Type"] {
		if !slices.ContainsFunc(store.Records(), func(o *link.Object) bool { return o.Type.Name() == kube.RuntimePkg+"source.Kind" }) {
			continue
		}
		client := trace.Client{When: cond.Always, Account: cond.Always}
		if managers := c.t.Calls(api.BuildsManager); len(managers) == 1 {
			client.Builder = managers[0]
		}
		for _, name := range c.t.NamesAt(store.Frame, store.Arg(1)) {
			r, known := c.identify(c.requestAt(store, "Kind", api.ViaWatch), name)
			if r.Cluster, r.Watched = c.clusterOf(client), r.When; name.GoType != "" {
				c.lookUp(r, c.schemesOf(client))
			}
			if known {
				c.addCached(store, nil, client, r)
			} else {
				c.Unresolved = append(c.Unresolved, Unresolved{Verbs: []string{"list", "watch"}, Call: r.Call, Place: r.Place, Reason: whyUnknown(name)})
			}
		}
	}
}

// requestAt returns one that a store leads to.
func (c *collector) requestAt(store link.Site, name string, via api.Via) Request {
	return Request{
		Via: via, Namespace: unknown, Object: unknown, When: c.t.When(store), Account: cond.Always, Cluster: Own,
		Call: name, Place: placeOf(store), Path: c.pathTo(store),
	}
}
