package inventory

import (
	"net/textproto"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file adds what the pod's own account needs, to make a request as another user.

// addImpersonation is for a request through a client whose config names a user.
func (c *collector) addImpersonation(call *link.Call, client trace.Client, r Request) {
	if client.Identity != trace.Impersonated {
		return
	}
	users := trace.Unknown
	if client.As != nil {
		users = c.assignedTo(c.t.Field(client.As, "UserName"))
		c.eachIn([]*link.Object{c.t.Field(client.As, "Groups")}, func(groups *link.Object, when cond.Cond) {
			if groups.Root() != client.As.Root() {
				c.impersonate(call, r, Resource{Name: "groups"}, when)
			}
		})
		c.impersonateDetails(call, r, client.As)
	}
	c.impersonateUsers(call, r, users)
}

// impersonateDetails adds the user's UID and each of its extra fields, which the server asks for one by one.
func (c *collector) impersonateDetails(call *link.Call, r Request, as *link.Object) {
	const group = "authentication.k8s.io"
	for _, uid := range c.assignedTo(c.t.Field(as, "UID")) {
		if uid.Text() != "" && isAssigned(c.t.Field(as, "UID")) {
			c.impersonate(call, r, Resource{group, "uids"}, uid.When)
		}
	}
	c.eachIn([]*link.Object{c.t.Field(as, "Extra")}, func(extra *link.Object, when cond.Cond) {
		if !isAssigned(c.t.Field(as, "Extra")) || extra.Root() == as.Root() {
			return // it is only what the config came with
		}
		for _, key := range c.t.Cell(c.t.Field(extra, graph.Keys)) {
			if key.IsConstant() {
				c.impersonate(call, r, Resource{group, "userextras/" + key.Name}, when)
			} else {
				c.unresolved(call, []string{"impersonate"}, "the extra fields of the user that it impersonates are chosen at run time")
			}
		}
	})
}

// assignedTo leaves out what a field may have come with, if a value that is sure takes its place. The pod's own config names no user.
func (c *collector) assignedTo(field *link.Object) []trace.Alt {
	isLeftOver := func(alt trace.Alt) bool {
		return alt.Text() == trace.Hole && cond.WithNo(alt.When, cond.Doubt).IsNever()
	}
	if alts := slices.DeleteFunc(slices.Clone(c.t.Cell(field)), isLeftOver); len(alts) > 0 {
		return alts
	}
	return c.t.Cell(field)
}

// isAssigned reports whether the program itself stores to a field, or to one that it is a copy of.
func isAssigned(field *link.Object) bool {
	return len(field.Writers) > 0 || slices.ContainsFunc(field.Bases, func(base *link.Object) bool { return len(base.Writers) > 0 })
}

// addImpersonatingHeader is for a program that writes the header itself, as a proxy or a transport does. Which server
// gets that request, and with whose token, is out of sight.
func (c *collector) addImpersonatingHeader(call *link.Call) {
	for _, header := range c.t.Values(call.Frame, call.Arg(1)) {
		name := textproto.CanonicalMIMEHeaderKey(header.Text())
		if !strings.HasPrefix(name, "Impersonate-") {
			continue
		}
		isOwn := header.When.And(cond.On(cond.Doubt, "the request with this header has the pod's token"))
		r := c.request(call, trace.Client{Identity: trace.Own, When: isOwn, Account: cond.Always})
		switch name {
		case "Impersonate-User":
			c.impersonateUsers(call, r, c.t.Values(call.Frame, call.Arg(2)))
		case "Impersonate-Group":
			c.impersonate(call, r, Resource{Name: "groups"}, cond.Always)
		default:
			c.unresolved(call, nil, "it impersonates by a header other than those of a user and a group")
		}
	}
}

// impersonateUsers tells service accounts from other users, as the server does, by the start of their names.
func (c *collector) impersonateUsers(call *link.Call, r Request, users []trace.Alt) {
	const account = "system:serviceaccount:"
	for _, user := range users {
		switch known, _, _ := strings.Cut(user.Text(), trace.Hole); {
		case user.Text() == "":
		case strings.HasPrefix(known, account):
			c.impersonate(call, r, Resource{Name: "serviceaccounts"}, user.When)
		case !strings.HasPrefix(account, known) || user.IsConstant():
			c.impersonate(call, r, Resource{Name: "users"}, user.When)
		default:
			c.impersonate(call, r, Resource{Name: "serviceaccounts"}, user.When.And(cond.On(cond.Doubt, "the user is a service account")))
			c.impersonate(call, r, Resource{Name: "users"}, user.When.And(cond.On(cond.Doubt, "the user is no service account")))
		}
	}
}

func (c *collector) impersonate(call *link.Call, r Request, resource Resource, when cond.Cond) {
	r.Cluster, r.Verbs, r.Via, r.Cache = Own, []string{"impersonate"}, api.ViaREST, ""
	r.Resource, r.ClusterScoped, r.When = resource, resource.Name != "serviceaccounts", r.When.And(when)
	c.add(call.Site, call, r)
}
