package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// This file reads the requests that are put together by hand, as the server reads their URLs.

// A target is what a URL names.
type target struct {
	trace.Parts
	subresource string
	hasName     bool
	// url is set in place of the rest if it names no resource.
	url  string
	when cond.Cond
}

// maxBuilt bounds the requests of one call.
const maxBuilt = 64

func (c *collector) addREST(call *link.Call) {
	if call.Callee.Op.Verbs != nil { // a ListWatch that is made from a client
		clients := c.t.ClientsOf(call)
		c.doubtMixed(call, clients)
		for _, client := range clients {
			for _, plural := range c.t.ValuesAt(call.Site, call.Named("resource")) {
				to := target{Parts: c.groupOf(client, plural), when: plural.When}
				c.addTarget(call, client, c.request(call, client), to, c.t.Values(call.Frame, call.Named("namespace")))
			}
		}
		return
	}
	if len(call.Argument(0)) == 0 {
		c.unresolved(call, nil, "its request is put together out of sight")
	}
	for i, request := range call.Argument(0) {
		if i == maxBuilt {
			c.unresolved(call, nil, "it sends more requests than are followed")
			break
		}
		// A generated client's method, such as GetLogs, is itself the request.
		if maker := request.Call; maker == nil || maker.Callee == nil || maker.Callee.Op.Class != api.Sends {
			c.addBuilt(call, request, "")
		}
	}
}

// addWebSocket adds the GET with which a WebSocket starts, whatever the method of the request whose URL it is given.
func (c *collector) addWebSocket(call *link.Call) {
	for frame := call.Frame.Base(); frame != nil; {
		isFound := false
		for below := range link.Below([]*link.Frame{frame}) {
			for _, sibling := range below.Calls {
				if sibling.IsUnread && sibling.Callee != nil && sibling.Callee.Name == api.REST+".Request.URL" {
					for _, request := range sibling.Argument(0) {
						c.addBuilt(call, request, "GET")
					}
					isFound = true
				}
			}
		}
		if isFound {
			return
		} else if len(frame.Callers) == 0 || frame.Callers[0].Frame.Order >= frame.Order {
			break
		}
		frame = frame.Callers[0].Frame.Base()
	}
	c.unresolved(call, []string{"get"}, "its URL is put together out of sight")
}

// partOf returns what one of a request's methods is given, or nil if it is not called.
func (c *collector) partOf(request *link.Object, methods ...string) (alts []trace.Alt) {
	for _, use := range usesOf(request, methods...) {
		alts = trace.Union(alts, c.segments(use.Call))
	}
	return alts
}

// usesOf returns the calls of some of a request's methods.
func usesOf(request *link.Object, methods ...string) (uses []link.Use) {
	for _, use := range request.Uses {
		if use.Position == 0 && slices.Contains(methods, use.Name()) {
			uses = append(uses, use)
		}
	}
	return uses
}

// segments returns a string argument, or a list of those with slashes between them.
func (c *collector) segments(call *link.Call) (alts []trace.Alt) {
	if len(call.Argument(1)) == 0 {
		return c.t.Values(call.Frame, call.Arg(1))
	}
	for _, list := range call.Argument(1) {
		var parts [][]trace.Alt
		for _, element := range c.t.Elements(list) {
			parts = append(parts, trace.Only(cond.Text("/")), c.t.Cell(element))
		}
		if len(parts) > 0 {
			alts = append(alts, trace.Concat(parts[1:]...)...)
		}
	}
	return alts
}

func (c *collector) addBuilt(call *link.Call, request *link.Object, method string) {
	maker := request.Call
	if maker == nil || maker.Callee == nil || request.Result != 0 {
		c.unresolved(call, nil, "its request is put together out of sight")
		return
	}
	methods := c.partOf(request, "Verb")
	if method != "" {
		methods = trace.Only(cond.Text(method))
	} else if maker.Name() == "Verb" || maker.Name() == "NewRequest" && methods == nil {
		methods = c.t.Values(maker.Frame, maker.Named("verb"))
	} else if methods == nil {
		methods = trace.Only(cond.Text(strings.ToUpper(maker.Name())))
	}
	namespaces, unscoped := c.partOf(request, "Namespace", "NamespaceIfScoped"), c.unscoped(call, request)
	streams := c.streams(call, request)
	clients := unlike(c.t.Clients(request))
	c.doubtMixed(maker, clients)
	for _, client := range clients {
		for _, to := range c.targetsOf(call, request, client) {
			for _, method := range methods {
				r := c.request(call, client)
				r.When = r.When.And(method.When).And(c.t.Holds(call.Frame, call.Arg(0), request))
				ways := waysOf(r, method.Name, to, streams)
				if ways == nil {
					c.unresolved(call, nil, "its method is chosen at run time")
				}
				for _, way := range ways {
					if isCollection(way) {
						c.addTarget(call, client, way, to, slices.Concat(namespaces, unscoped))
					} else {
						c.addTarget(call, client, way, to, namespaces)
					}
				}
			}
		}
	}
}

// waysOf gives a request its verb. There are two where it may or may not ask to watch, and none if the method is not known.
func waysOf(r Request, method string, to target, streams streaming) []Request {
	plain, watch := r, r
	plain.Verbs, watch.Verbs = verbOf(method, to, false), verbOf(method, to, true)
	switch {
	case plain.Verbs == nil:
		return nil
	case slices.Equal(plain.Verbs, watch.Verbs) || streams.watches.IsNever():
		return []Request{plain}
	case streams.reads.IsNever():
		return []Request{watch}
	}
	plain.When, watch.When = r.When.And(streams.reads), r.When.And(streams.watches)
	return []Request{plain, watch}
}

// unlike joins the clients that differ in nothing which a URL or its sender depends on.
func unlike(clients []trace.Client) (all []trace.Client) {
	isSame := func(a, b trace.Name) bool { return a.Parts == b.Parts }
	for _, client := range clients {
		i := slices.IndexFunc(all, func(other trace.Client) bool {
			isForSame := other.Typed == client.Typed && slices.EqualFunc(other.Names, client.Names, isSame) && slices.EqualFunc(other.Versions, client.Versions, isSame)
			return isForSame && other.Identity == client.Identity && other.As == client.As
		})
		if i < 0 {
			all = append(all, client)
		} else {
			all[i].When, all[i].Account = all[i].When.Or(client.When), all[i].Account.Or(client.Account)
		}
	}
	return all
}

func verbOf(method string, to target, watches bool) []string {
	verb := map[string]string{"GET": "get", "HEAD": "get", "POST": "create", "PUT": "update", "PATCH": "patch", "DELETE": "delete"}[method]
	switch {
	case verb == "":
		return nil
	case to.url != "":
		verb = strings.ToLower(method)
	case verb == "get" && watches && to.subresource == "":
		verb = "watch"
	case verb == "get" && !to.hasName:
		verb = "list"
	case verb == "delete" && !to.hasName:
		verb = "deletecollection"
	}
	return []string{verb}
}

func (c *collector) targetsOf(send *link.Call, request *link.Object, client trace.Client) (targets []target) {
	plurals, paths := c.partOf(request, "Resource"), c.partOf(request, "AbsPath", "RequestURI")
	if plurals == nil {
		for _, path := range paths {
			to := parsePath(path.Text())
			to.when = path.When
			targets = append(targets, to)
		}
		if paths == nil {
			targets = append(targets, target{when: cond.Always})
		}
		return targets
	}
	names, below := usesOf(request, "Name"), usesOf(request, "SubResource")
	hasName := len(names) > 0
	if below == nil && hasName {
		below = usesOf(request, "Suffix")
	}
	parts, nameless := c.optionalPart(send, request, below), c.skips(send, request, names)
	add := func(name trace.Parts, when cond.Cond) {
		for _, part := range parts {
			subresource, _, _ := strings.Cut(strings.TrimPrefix(part.Text(), "/"), "/")
			targets = append(targets, target{Parts: name, subresource: subresource, hasName: hasName, when: when.And(part.When)})
			if subresource == "" && !nameless.IsNever() {
				targets = append(targets, target{Parts: name, when: when.And(part.When).And(nameless)})
			}
		}
	}
	for _, plural := range plurals {
		name := c.groupOf(client, plural)
		if paths == nil {
			add(name, plural.When)
		}
		for _, path := range paths { // as "/apis/group/version"
			if prefix := parsePath(path.Text() + "/x"); trace.GoTogether(plural, path, plurals, paths) {
				name.Group, name.HasGroup = prefix.Group, prefix.HasGroup
				add(name, plural.When.And(path.When))
			}
		}
	}
	return targets
}

// parsePath follows the server's RequestInfoFactory.
func parsePath(path string) (to target) {
	path, _, _ = strings.Cut(path, "?")
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	isKnown := func(part string) bool { return !strings.Contains(part, trace.Hole) }
	switch {
	case len(parts) > 0 && !isKnown(parts[0]):
		return to
	case len(parts) >= 3 && parts[0] == "api":
		to.HasGroup, parts = true, parts[2:]
	case len(parts) >= 4 && parts[0] == "apis":
		to.Group, to.HasGroup, parts = parts[1], isKnown(parts[1]), parts[3:]
	case !isKnown(path) && (parts[0] == "api" || parts[0] == "apis"):
		return to
	default:
		prefix, _, isOpen := strings.Cut("/"+strings.Join(parts, "/"), trace.Hole)
		if to.url = prefix; isOpen {
			to.url += "*"
		}
		return to
	}
	if parts[0] == "namespaces" && len(parts) > 2 && parts[2] != "status" && parts[2] != "finalize" {
		parts = parts[2:]
	}
	if to.hasName = len(parts) > 1; isKnown(parts[0]) {
		to.Resource = parts[0]
	}
	if len(parts) > 2 {
		to.subresource = parts[2]
	}
	return to
}

// groupOf names a resource of a REST client. Its group is that of the generated client or the config that it comes from.
func (c *collector) groupOf(client trace.Client, plural trace.Alt) (name trace.Parts) {
	if plural.IsConstant() {
		name.Resource = strings.ToLower(plural.Name)
	}
	groups := client.Names
	if builtin, ok := strings.CutPrefix(client.Typed, "k8s.io/client-go/kubernetes/typed/"); ok {
		kind := kinds.GroupVersionIn("k8s.io/api/"+builtin+".SchemeGroupVersion", c.t.Kinds.KindsOf)
		name.Group, name.HasGroup = kind.Group, kind.HasGroup
		return name
	}
	if groups == nil && client.Typed == "" {
		groups = client.Versions
	}
	if len(groups) == 1 {
		kind := c.kindOf(groups[0].Parts)
		name.Group, name.HasGroup = kind.Group, kind.HasGroup
		return name
	}
	// A plural that only one of the program's kinds has tells its group.
	fitting := slices.DeleteFunc(slices.Clone(c.t.Kinds.AllKinds()), func(kind kinds.Kind) bool {
		declared, _ := kind.Resource()
		return declared != name.Resource
	})
	if client.Typed == "" || len(fitting) == 0 {
		fitting = append(fitting, kinds.BuiltinServing(name.Resource)...)
	}
	if fitting = slices.CompactFunc(fitting, func(a, b kinds.Kind) bool { return a.Group == b.Group }); len(fitting) == 1 {
		name.Group, name.HasGroup = fitting[0].Group, true
	}
	return name
}

func (c *collector) addTarget(call *link.Call, client trace.Client, r Request, to target, namespaces []trace.Alt) {
	if client.Identity == trace.Nobody {
		return
	}
	c.addImpersonation(call, client, r)
	name := trace.Name{Parts: to.Parts, When: to.when}
	r, known := c.identify(r, name)
	switch {
	case to.url != "":
		r.Resource = Resource{Name: to.url}
	case r.Cluster == Other && !known || r.When.IsNever():
		return
	case !known || strings.Contains(to.subresource, trace.Hole):
		c.unresolved(call, r.Verbs, cmp.Or(map[bool]string{true: "its subresource is chosen at run time"}[known], whyUnknown(name)))
		return
	case to.subresource != "":
		r.Name += "/" + to.subresource
	}
	for _, namespace := range settled(namespaces, isCollection(r)) {
		one := r
		one.Namespace, one.When = namespace.Value, r.When.And(namespace.When)
		c.add(call.Site, call, one)
	}
}
