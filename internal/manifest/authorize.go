package manifest

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// A Rule is one of a role's.
type Rule struct {
	Groups    []string `yaml:"apiGroups,flow"`
	Resources []string `yaml:"resources,flow"`
	Names     []string `yaml:"resourceNames,flow,omitempty"`
	URLs      []string `yaml:"nonResourceURLs,flow,omitempty"`
	Verbs     []string `yaml:"verbs,flow"`
}

// Any, as the verb, namespace or name of an Access, asks whether there is one that is allowed.
const Any = "\x00any"

// An Access is a request as the server's authorizer sees it. With no Namespace, it is for the whole cluster.
type Access struct {
	Verb, Group string
	// Resource has any subresource after a slash.
	Resource        string
	Namespace, Name string
}

// Allows ignores the namespace, which a binding decides.
func (r Rule) Allows(a Access) bool {
	has := func(list []string, item string) bool {
		return slices.Contains(list, item) || slices.Contains(list, "*")
	}
	_, subresource, isPart := strings.Cut(a.Resource, "/")
	hasVerb := a.Verb == Any || has(r.Verbs, a.Verb)
	if strings.HasPrefix(a.Resource, "/") {
		return hasVerb && slices.ContainsFunc(r.URLs, func(url string) bool {
			prefix, isPrefix := strings.CutSuffix(url, "*")
			return url == a.Resource || isPrefix && strings.HasPrefix(a.Resource, prefix)
		})
	}
	hasResource := has(r.Resources, a.Resource) || isPart && slices.Contains(r.Resources, "*/"+subresource)
	hasName := len(r.Names) == 0 || a.Name == Any || slices.Contains(r.Names, a.Name)
	return hasVerb && has(r.Groups, a.Group) && hasResource && hasName
}

// WrittenRules returns those of a role that its file has.
func (o *Object) WrittenRules() []Rule { return o.Rules[:len(o.Rules)-o.added] }

// A Grant is a role that is bound to an account, in one namespace or, with none, everywhere.
type Grant struct {
	Role      *Object
	Rules     []Rule // with those that it aggregates
	Namespace string
	// Binding has no File if every cluster has it.
	Binding *Object
	// Parts are the roles that have the rules: the Role itself, or those that it aggregates.
	Parts []*Object
}

// Allows reports whether one of the role's rules does, in the access's namespace.
func (g Grant) Allows(a Access) bool {
	isInScope := g.Namespace == "" || a.Namespace == Any || a.Namespace == g.Namespace
	return isInScope && slices.ContainsFunc(g.Rules, func(r Rule) bool { return r.Allows(a) })
}

// Rights are all that an account may do.
type Rights struct {
	Grants []Grant
	// Unseen names a role that is bound to the account and is not in sight, so that anything may be allowed.
	Unseen string
	// Policy is the cluster that they hold in.
	Policy *Policy
}

// Allows reports whether one of the grants does.
func (r Rights) Allows(a Access) bool {
	return slices.ContainsFunc(r.Grants, func(g Grant) bool { return g.Allows(a) })
}

// builtinYAML has the roles and bindings of a new cluster that bear on service accounts. The proofs compare it with a server.
//
//go:embed builtin.yaml
var builtinYAML []byte

// Builtin returns those objects, which must not be changed.
var Builtin = sync.OnceValue(func() []*Object {
	objects, err := Decode(builtinYAML)
	if err != nil {
		panic(err) // the file is compiled in
	}
	return objects
})

// A Policy is the roles and bindings of a cluster to which one install has been applied.
type Policy struct {
	roles    map[Reference]*Object
	bindings map[Reference][]*Object // by subject
	labelled map[string][]*Object    // the ClusterRoles, by each "key=value", and all of them by ""
}

// NewPolicy takes objects whose namespaces are filled in. Of two with one name, the later holds.
func NewPolicy(objects []*Object) *Policy {
	p := &Policy{roles: map[Reference]*Object{}, bindings: map[Reference][]*Object{}, labelled: map[string][]*Object{}}
	all, latest := slices.Concat(Builtin(), objects), map[Reference]*Object{}
	for _, o := range all {
		latest[o.reference()] = o
	}
	for _, o := range all {
		if latest[o.reference()] != o {
			continue
		}
		p.roles[o.reference()] = o
		for _, subject := range o.Subjects {
			if subject.Kind != "ServiceAccount" {
				subject.Namespace = ""
			} else if subject.Namespace == "" {
				subject.Namespace = o.reference().Namespace
			}
			p.bindings[subject] = append(p.bindings[subject], o)
		}
		if o.Kind == "ClusterRole" {
			p.labelled[""] = append(p.labelled[""], o)
			for key, value := range o.Metadata.Labels {
				p.labelled[key+"="+value] = append(p.labelled[key+"="+value], o)
			}
		}
	}
	return p
}

func (o *Object) reference() Reference {
	if strings.HasPrefix(o.Kind, "Cluster") {
		return Reference{Kind: o.Kind, Name: o.Metadata.Name}
	}
	return Reference{o.Kind, o.Metadata.Name, o.Metadata.Namespace}
}

// RightsOf returns what is bound to an account, to its user name and to its groups.
func (p *Policy) RightsOf(account Account) (rights Rights) {
	rights.Policy = p
	for _, subject := range []Reference{
		{"ServiceAccount", account.Name, account.Namespace}, {Kind: "User", Name: "system:serviceaccount:" + account.Namespace + ":" + account.Name},
		{Kind: "Group", Name: "system:serviceaccounts:" + account.Namespace},
		{Kind: "Group", Name: "system:serviceaccounts"},
		{Kind: "Group", Name: "system:authenticated"},
	} {
		for _, binding := range p.bindings[subject] {
			if grant, isInSight := p.GrantOf(binding); isInSight {
				rights.Grants = append(rights.Grants, grant)
			} else {
				rights.Unseen = binding.RoleRef.Kind + " " + binding.RoleRef.Name
			}
		}
	}
	return rights
}

// GrantOf returns what a binding gives its subjects, if its role is in sight.
func (p *Policy) GrantOf(binding *Object) (grant Grant, isInSight bool) {
	wanted, namespace := Reference{Kind: binding.RoleRef.Kind, Name: binding.RoleRef.Name}, binding.reference().Namespace
	if wanted.Kind == "Role" {
		wanted.Namespace = namespace
	}
	role := p.roles[wanted]
	if role == nil {
		return Grant{}, false
	}
	parts := p.PartsOf(role)
	return Grant{Role: role, Rules: rulesOf(parts), Namespace: namespace, Binding: binding, Parts: parts}, true
}

func rulesOf(roles []*Object) (rules []Rule) {
	for _, role := range roles {
		rules = append(rules, role.Rules...)
	}
	return rules
}

// PartsOf returns the roles whose rules a role has. The cluster's controller replaces the rules of one that aggregates others.
func (p *Policy) PartsOf(role *Object) []*Object { return p.partsOf(role, map[*Object]bool{}) }

func (p *Policy) partsOf(role *Object, seen map[*Object]bool) (parts []*Object) {
	if seen[role] = true; role.AggregationRule == nil {
		return []*Object{role}
	}
	for _, selector := range role.AggregationRule.Selectors {
		rarest := p.labelled[""]
		for key, value := range selector.Labels {
			if having := p.labelled[key+"="+value]; len(having) < len(rarest) {
				rarest = having
			}
		}
		for _, other := range rarest {
			if !seen[other] && selector.matches(other.Metadata.Labels) {
				parts = append(parts, p.partsOf(other, seen)...)
			}
		}
	}
	return parts
}

// A Selector picks objects by their labels.
type Selector struct {
	Labels      map[string]string `yaml:"matchLabels"`
	Expressions []struct {
		Key, Operator string
		Values        []string
	} `yaml:"matchExpressions"`
}

func (s Selector) matches(labels map[string]string) bool {
	for key, wanted := range s.Labels {
		if value, has := labels[key]; !has || value != wanted {
			return false
		}
	}
	for _, e := range s.Expressions {
		value, has := labels[e.Key]
		isIn := has && slices.Contains(e.Values, value)
		if !map[string]bool{"In": isIn, "NotIn": !isIn, "Exists": has, "DoesNotExist": !has}[e.Operator] {
			return false
		}
	}
	return true
}
