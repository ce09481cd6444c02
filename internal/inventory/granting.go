package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// The server lets nobody gain rights by writing RBAC objects. Whoever writes a role must hold all that it grants, or
// may escalate. Whoever writes a binding must hold all that its role grants, or may bind that role. This file lists those
// needs as requests, so that the printed role has them and no rule takes them for spare.

// RBACGroup is the group of roles and bindings.
const RBACGroup = "rbac.authorization.k8s.io"

// A Granting says in which object a right is passed on.
type Granting struct {
	// Kind is Role, ClusterRole, RoleBinding or ClusterRoleBinding.
	Kind string `json:"kind"`
	// Write is where the object is sent.
	Write report.Position `json:"write"`
	// IsBound says that the program binds the role too, which escalate alone does not allow.
	IsBound bool `json:"isBound,omitempty"`
}

// Roles is the resource on which escalate would let the role be written.
func (g Granting) Roles() Resource { return Resource{RBACGroup, strings.ToLower(g.Kind) + "s"} }

func (g Granting) isOfBinding() bool { return strings.HasSuffix(g.Kind, "Binding") }

// BindsForeignRole reports whether a request is the bind for a role that the program does not write. Holding all of
// that role's rules does as well, and only an install can tell those.
func (r Request) BindsForeignRole() bool { return r.Granting != nil && r.Granting.isOfBinding() }

var rbacKinds = map[Resource]string{
	{RBACGroup, "roles"}: "Role", {RBACGroup, "clusterroles"}: "ClusterRole",
	{RBACGroup, "rolebindings"}: "RoleBinding", {RBACGroup, "clusterrolebindings"}: "ClusterRoleBinding",
}

func (c *collector) noteRoleWrite(call *link.Call, r Request) {
	isWritten := slices.Contains([]string{"create", "update", "patch"}, r.Verbs[0])
	if kind := rbacKinds[r.Resource]; kind != "" && isWritten && r.Cluster != Other && !r.When.IsNever() {
		// A helper that is shared with another cluster has the rules that are meant for that one too.
		if slices.ContainsFunc(c.clientsOf(call), func(client trace.Client) bool { return c.clusterOf(client) == Other }) {
			r.When = r.When.And(mixedRules)
		}
		r.Granting = &Granting{Kind: kind, Write: r.Place}
		c.roleWrites = append(c.roleWrites, found{r, call.Site, call})
	}
}

func (c *collector) addGrantings() {
	var bindings, roles []found
	for _, write := range c.roleWrites {
		if write.Granting.isOfBinding() {
			bindings = append(bindings, write)
		} else {
			roles = append(roles, write)
		}
	}
	for _, write := range bindings {
		c.addBinding(write, roles)
	}
	for _, write := range roles {
		c.addRole(write)
	}
}

// addGranted lists one right that a write passes on.
func (c *collector) addGranted(write found, r Request) {
	r.Via, r.Call, r.Granting, r.Cluster, r.Account = api.ViaGrant, write.Call, write.Granting, write.Cluster, write.Account
	r.Namespace, r.When, r.Path = write.Namespace, r.When.And(write.When), write.Path
	if r.Place = cmp.Or(r.Place, write.Place); r.Place != write.Place {
		r.Path = append(slices.Clip(r.Path), write.Place)
	}
	if write.Granting.Kind == "ClusterRole" || write.Granting.Kind == "ClusterRoleBinding" {
		r.Namespace = cond.Text("")
	}
	c.add(write.site, nil, r)
}

func (c *collector) addRole(write found) {
	objects, isWhole := c.writtenBy(write)
	for _, role := range objects {
		rules, areAll := c.rulesOf(role)
		hasRules := len(rules) > 0 || c.isAccountedFor(write, role)
		isWhole = isWhole && areAll && hasRules
		for _, rule := range rules {
			isWhole = c.addRule(write, rule) && isWhole
		}
		if c.isAggregated(role) { // which takes all rights, or this one
			c.addGranted(write, Request{Resource: write.Resource, Verbs: []string{"escalate"}, Object: cond.Text(""), When: cond.Always})
		}
	}
	if !isWhole {
		c.unresolved(write.call, nil, "the account must hold all that the "+write.Granting.Kind+" grants, and not all of its rules are known")
	}
}

// isAccountedFor reports whether an object in which the program puts no rule or role needs nothing of its own. One that it
// has read and updates has what it was created with, if the program may be what created it.
func (c *collector) isAccountedFor(write found, object *link.Object) bool {
	if write.Verbs[0] == "create" {
		return isConfiguration(object) || !object.IsForeign && !object.IsFetched()
	}
	read := c.namesRead(object)
	return slices.ContainsFunc(c.roleWrites, func(other found) bool {
		if other.Resource != write.Resource || other.Verbs[0] != "create" {
			return false
		}
		created := c.namesOfRole(other)
		return !slices.ContainsFunc(read, func(name trace.Alt) bool {
			return name.IsConstant() && !slices.ContainsFunc(created, func(own trace.Alt) bool { return own.Value == name.Value })
		})
	})
}

// addRule breaks a rule up as the server does, and reports whether all of it is known.
func (c *collector) addRule(write found, rule policyRule) (isKnown bool) {
	names := rule.names
	if len(names) == 0 {
		names = trace.Only(cond.Text(""))
	}
	isKnown = true
	add := func(resource Resource, when cond.Cond, parts ...trace.Alt) {
		for _, verb := range rule.verbs {
			if !verb.IsConstant() || slices.ContainsFunc(parts, func(part trace.Alt) bool { return !part.IsConstant() }) {
				isKnown = false
				continue
			}
			for _, name := range settled(names, len(rule.names) == 0) {
				when := rule.when.And(when).And(verb.When).And(name.When)
				c.addGranted(write, Request{Resource: resource, Verbs: []string{verb.Name}, Object: name.Value, When: when, Place: rule.place})
			}
		}
	}
	for _, group := range rule.groups {
		for _, resource := range rule.resources {
			if trace.GoTogether(group, resource, rule.groups, rule.resources) {
				add(Resource{group.Name, resource.Name}, group.When.And(resource.When), group, resource)
			}
		}
	}
	for _, url := range rule.urls {
		add(Resource{Name: url.Name}, url.When, url)
	}
	return isKnown
}

// addBinding adds the bind for a role that the program does not write, and marks those that it does as bound.
func (c *collector) addBinding(write found, roles []found) {
	objects, isWhole := c.writtenBy(write)
	for _, binding := range objects {
		kinds, names := c.referenceOf(binding)
		isWhole = isWhole && (len(names) > 0 || c.isAccountedFor(write, binding))
		for _, kind := range kinds {
			resource := Granting{Kind: kind.Name}.Roles()
			for _, name := range names {
				switch {
				case !trace.GoTogether(kind, name, kinds, names), kind.Text() == "", name.Text() == "":
				case c.markBound(roles, kind, name):
				case kind.IsConstant() && name.IsConstant():
					c.addGranted(write, Request{Resource: resource, Verbs: []string{"bind"}, Object: name.Value, When: kind.When.And(name.When)})
				default:
					isWhole = false
				}
			}
		}
	}
	if !isWhole {
		c.unresolved(write.call, nil, "the account must hold all that the "+write.Granting.Kind+" grants, and its role is not known")
	}
}

// markBound reports whether a reference may be to a role that the program writes. A name of which nothing is known, as when
// it is read from that role, may be any of theirs. One from a resource's spec or a setting must be a role's too.
func (c *collector) markBound(roles []found, kind, name trace.Alt) (isOwn bool) {
	isBlank := func(name trace.Alt) bool { return name.Source == cond.Data && name.Text() == trace.Hole }
	roles = slices.DeleteFunc(slices.Clone(roles), func(role found) bool { return kind.IsConstant() && role.Granting.Kind != kind.Name })
	for _, role := range roles {
		names := c.namesOfRole(role)
		isSame := slices.ContainsFunc(names, func(own trace.Alt) bool { return own.Value == name.Value && own.Text() == name.Text() })
		isOnly := !slices.ContainsFunc(roles, func(other found) bool { return !slices.Equal(c.objectsOf(other), c.objectsOf(role)) })
		isNamedAlike, isTheOnlyOne := isSame && !isBlank(name), isBlank(name) && isOnly
		role.Granting.IsBound = role.Granting.IsBound || isNamedAlike || isTheOnlyOne
		areBothComputed := name.Source == cond.Data && slices.ContainsFunc(names, isBlank)
		isOwn = isOwn || isSame || isBlank(name) || areBothComputed
	}
	return isOwn
}
