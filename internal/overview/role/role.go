// Package role makes the least roles of a binary out of its inventory, prints them, and compares those of two revisions.
//
// Each request goes to the narrowest role that is sure to allow it: a Role where its namespace is known, and else the
// ClusterRole. What is printed depends on no line number, so a role that is kept in a repository changes only with the rights.
package role

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/overview"
	"github.com/kubevet/kubevet/internal/privilege"
	"github.com/kubevet/kubevet/internal/report"
)

// A Form says how the roles are to be applied.
type Form struct {
	// Account is the service account to bind them to. With no name, there are no bindings.
	Account manifest.Account
	// Namespace is the only one that the binary is to work in, if it is not empty.
	Namespace string
}

// A role is a ClusterRole, or a Role. One with no namespace belongs in the pod's own.
type role struct {
	Kind      string  `json:"kind"`
	Name      string  `json:"name"`
	Namespace string  `json:"namespace,omitempty"`
	Rules     []*rule `json:"rules"`
	// Binding is the name of its binding, if it has one.
	Binding string `json:"binding,omitempty"`
}

const clusterRole = "ClusterRole"

type rule struct {
	inventory.Resource
	Names    []string `json:"resourceNames,omitempty"`
	Verbs    []string `json:"verbs"`
	NeededBy []need   `json:"neededBy"`
}

// A need is a call that needs a rule.
type need struct {
	Call  string   `json:"call"`
	At    string   `json:"at"`
	Verbs []string `json:"verbs"`
	Note  string   `json:"note,omitempty"`

	request inventory.Request
	truth   cond.Truth
	// manner and condition are the two parts of the Note.
	manner, condition string
}

// Roles are those of a project's binaries.
type Roles struct {
	*overview.Project
	form Form
	of   map[*inventory.Binary][]*role
}

// Of returns the roles of all of a project's binaries. No two objects among them have one name.
func Of(project *overview.Project, form Form) *Roles {
	all := &Roles{project, form, map[*inventory.Binary][]*role{}}
	taken := map[string]bool{}
	unique := func(name string) string {
		free := name
		for n := 2; taken[free]; n++ {
			free = fmt.Sprintf("%s-%d", name, n)
		}
		taken[free] = true
		return free
	}
	for _, b := range project.Binaries {
		all.of[b] = all.rolesOf(b)
		for _, r := range all.of[b] {
			name := all.nameOf(b)
			if r.Namespace != "" && r.Namespace != form.Namespace && r.Namespace != form.Account.Namespace {
				name += "-" + asName(r.Namespace)
			} else if r.Kind != clusterRole && taken[name] {
				name += "-namespaced"
			}
			if r.Name = unique(name); form.Account.Name != "" {
				r.Binding = unique(r.Name + "-binding")
			}
		}
	}
	return all
}

var (
	notInAName   = regexp.MustCompile(`[^a-z0-9]+`)
	tellsNothing = regexp.MustCompile(`^(v\d+/)?cmd$|^v\d+$`)
)

func asName(text string) string {
	return strings.Trim(notInAName.ReplaceAllString(strings.ToLower(text), "-"), "-")
}

// nameOf names a binary after its folder, or as many folders as tell it from the others.
func (all *Roles) nameOf(b *inventory.Binary) string {
	parts := strings.Split(b.Package, "/")
	for n := len(parts) - 1; ; n-- {
		suffix := strings.Join(parts[n:], "/")
		isTaken := slices.ContainsFunc(all.Binaries, func(other *inventory.Binary) bool {
			return other != b && strings.HasSuffix(other.Package, "/"+suffix)
		})
		if n == 0 || !isTaken && !tellsNothing.MatchString(suffix) {
			return cmp.Or(asName(suffix), "operator")
		}
	}
}

func (all *Roles) rolesOf(b *inventory.Binary) []*role {
	roles := []*role{{Kind: clusterRole}}
	canBeKept := keptCalls(b)
	hasClusterScoped := slices.ContainsFunc(b.Requests, func(r inventory.Request) bool { return r.ClusterScoped && r.GoType != "" })
	for _, request := range b.Requests {
		if request.Cluster == inventory.Other || inventory.IsOpenToAll(request.Resource) {
			continue
		}
		n := all.needOf(request)
		namespaces := all.namespacesOf(b, request)
		if all.form.Namespace != "" && namespaces == nil && !request.ClusterScoped && !request.IsURL() {
			if !request.IsEverywhere() || request.Via == api.ViaRecorder || canBeKept[callOf(request)] {
				namespaces = []string{all.form.Namespace}
				if request.Via == api.ViaRecorder && hasClusterScoped { // an event about an object with no namespace goes there
					namespaces = slices.Compact(append(namespaces, "default"))
				}
			} else {
				n.manner = "for all namespaces, whatever the settings"
			}
		}
		if n.Note = strings.Trim(n.manner+", "+n.condition, ", "); namespaces == nil {
			all.add(roles[0], b, n)
		}
		for _, namespace := range namespaces {
			i := slices.IndexFunc(roles, func(r *role) bool { return r.Kind != clusterRole && r.Namespace == namespace })
			if i < 0 {
				i, roles = len(roles), append(roles, &role{Kind: "Role", Namespace: namespace})
			}
			all.add(roles[i], b, n)
		}
	}
	for _, r := range roles {
		r.dropWhatIsIn(roles[0])
		r.dropWhatIsIn(r)
	}
	return slices.DeleteFunc(roles, func(r *role) bool { return len(r.Rules) == 0 })
}

type call struct {
	report.Position
	inventory.Resource
}

func callOf(r inventory.Request) call { return call{r.Place, r.Resource} }

// keptCalls returns the calls that some settings keep to a namespace.
func keptCalls(b *inventory.Binary) map[call]bool {
	kept := map[call]bool{}
	for _, r := range b.Requests {
		kept[callOf(r)] = kept[callOf(r)] || !r.IsEverywhere()
	}
	return kept
}

// namespacesOf returns those of the Roles that a request needs, and none if it needs the ClusterRole.
// The empty one is the pod's, where the form does not say which that is.
func (all *Roles) namespacesOf(b *inventory.Binary, request inventory.Request) []string {
	own, isElection := []string{cmp.Or(all.form.Account.Namespace, all.form.Namespace)}, request.Via == api.ViaElection
	switch namespace := request.Namespace; {
	case namespace.Source == cond.Constant && namespace.Name != "":
		return []string{namespace.Name}
	case isElection && namespace.Source.IsSetting() && namespace.Default != "":
		// An install that moves the lease commonly moves it to the pod's namespace.
		if values, _ := all.valuesOf(b, namespace); len(values) > 1 {
			return append([]string{namespace.Default}, own...)
		}
		return []string{namespace.Default}
	case isElection && namespace.Source == cond.Data && !cond.WithNo(request.When, cond.Doubt).IsNever():
		return nil // the lease may be anywhere, and a Role in the wrong place would keep the binary from ever leading
	case isElection || namespace.Source == cond.Pod:
		return own
	}
	return nil
}

// valuesOf returns what a value is by default and in each container that runs a binary, and whether all of those are known.
func (all *Roles) valuesOf(b *inventory.Binary, value cond.Value) (values []string, areKnown bool) {
	settings, areKnown := []cond.Settings{cond.Defaults}, true
	for _, status := range all.Installs {
		for _, container := range status.Containers {
			if container.Binary == b.Package {
				settings = append(settings, container.Settings)
			}
		}
	}
	for _, given := range settings {
		text, isKnown := value.Resolve(given)
		if areKnown = areKnown && isKnown; text != "" {
			values = append(values, text)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(values))), areKnown
}

// add takes requests in the order of their resources. A lease, and what a role passes on, are granted by name.
func (all *Roles) add(r *role, b *inventory.Binary, n need) {
	var names []string
	if n.request.Via == api.ViaElection || n.request.Granting != nil {
		if values, areKnown := all.valuesOf(b, n.request.Object); areKnown {
			names = values
		}
	}
	for _, verb := range n.request.Verbs {
		if verb == "create" && n.request.Via == api.ViaElection { // the server knows no name when it authorises that
			r.ruleFor(n.request.Resource, nil).add(verb, n)
		} else {
			r.ruleFor(n.request.Resource, names).add(verb, n)
		}
	}
}

func (r *role) ruleFor(resource inventory.Resource, names []string) *rule {
	for _, existing := range slices.Backward(r.Rules) {
		if existing.Resource != resource {
			break
		} else if slices.Equal(existing.Names, names) {
			return existing
		}
	}
	r.Rules = append(r.Rules, &rule{Resource: resource, Names: names})
	return r.Rules[len(r.Rules)-1]
}

func (r *rule) add(verb string, n need) {
	r.Verbs = inventory.SortVerbs(append(r.Verbs, verb))
	i := slices.IndexFunc(r.NeededBy, func(other need) bool { return other.At == n.At && other.Note == n.Note })
	if i < 0 {
		i, r.NeededBy = len(r.NeededBy), append(r.NeededBy, n)
	}
	r.NeededBy[i].Verbs = inventory.SortVerbs(append(r.NeededBy[i].Verbs, verb))
}

// allows reports whether a rule grants a verb for all the objects that another names.
func (r *rule) allows(verb string, other *rule) bool {
	isNamed := func(name string) bool { return slices.Contains(r.Names, name) }
	hasNames := r.Names == nil || other.Names != nil && !slices.ContainsFunc(other.Names, func(name string) bool { return !isNamed(name) })
	wanted := privilege.Right{Resource: other.Resource, Verb: verb}
	return hasNames && slices.ContainsFunc(r.Verbs, func(own string) bool { return privilege.Right{Resource: r.Resource, Verb: own}.Covers(wanted) })
}

// dropWhatIsIn takes out the verbs that another rule gives as well, unless that rule's condition may be cut where this one's is not.
func (r *role) dropWhatIsIn(wider *role) {
	for _, own := range r.Rules {
		own.Verbs = slices.DeleteFunc(slices.Clone(own.Verbs), func(verb string) bool {
			return slices.ContainsFunc(wider.Rules, func(other *rule) bool {
				isSibling := other != own && other.Resource == own.Resource
				return isSibling && slices.Contains(other.Verbs, verb) && other.allows(verb, own) &&
					slices.Contains([]string{"", own.conditionOf(verb)}, other.conditionOf(verb))
			})
		})
	}
	r.Rules = slices.DeleteFunc(r.Rules, func(own *rule) bool { return len(own.Verbs) == 0 })
}
