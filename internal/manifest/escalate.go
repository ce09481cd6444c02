package manifest

import (
	"slices"
	"strings"
)

// This file is the server's check that nobody gains rights by writing a role or a binding.

// Accesses breaks a rule into the single rights that its writer must hold in a namespace, or with none everywhere.
// A wildcard stays one, and only a wildcard allows it.
func (r Rule) Accesses(namespace string) (all []Access) {
	names := r.Names
	if len(names) == 0 {
		names = []string{""}
	}
	for _, verb := range r.Verbs {
		for _, url := range r.URLs {
			all = append(all, Access{Verb: verb, Resource: "/" + strings.TrimPrefix(url, "/"), Namespace: namespace})
		}
		for _, group := range r.Groups {
			for _, resource := range r.Resources {
				for _, name := range names {
					all = append(all, Access{Verb: verb, Group: group, Resource: resource, Namespace: namespace, Name: name})
				}
			}
		}
	}
	return all
}

// An Authorizer says what one account may do.
type Authorizer func(Access) bool

// MayCreate reports whether the account may create a role with some rules. A ClusterRole has no namespace.
func (allows Authorizer) MayCreate(kind, namespace string, rules ...Rule) bool {
	// The request to create an object has no name, so an escalate that is kept to resourceNames never counts.
	return allows(onRoles("escalate", Reference{Kind: kind}, namespace)) || allows.holds(rules, namespace)
}

// MayBind reports whether it may bind a role with some rules in a namespace, or with none everywhere.
func (allows Authorizer) MayBind(role Reference, namespace string, rules ...Rule) bool {
	return allows(onRoles("bind", role, namespace)) || allows.holds(rules, namespace)
}

func onRoles(verb string, role Reference, namespace string) Access {
	return Access{Verb: verb, Group: rbacGroup, Resource: strings.ToLower(role.Kind) + "s", Namespace: namespace, Name: role.Name}
}

func (allows Authorizer) holds(rules []Rule, namespace string) bool {
	return !slices.ContainsFunc(rules, func(rule Rule) bool {
		return slices.ContainsFunc(rule.Accesses(namespace), func(a Access) bool { return !allows(a) })
	})
}

// RulesOf returns those of a role, if the cluster has it. A Role in the namespace Any is the one of that name, wherever it lies.
func (p *Policy) RulesOf(role Reference) (rules []Rule, exists bool) {
	for reference, o := range p.roles {
		isNamesake := reference.Kind == role.Kind && reference.Name == role.Name
		if reference == role || role.Namespace == Any && isNamesake {
			rules, exists = append(rules, rulesOf(p.PartsOf(o))...), true
		}
	}
	return rules, exists
}
