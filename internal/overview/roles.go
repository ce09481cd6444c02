package overview

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A role is a ClusterRole, or a Role. One with no namespace belongs in the pod's own.
type role struct {
	Kind      string  `json:"kind"`
	Name      string  `json:"name"`
	Namespace string  `json:"namespace,omitempty"`
	Rules     []*rule `json:"rules"`
}

type rule struct {
	inventory.Resource
	Verbs    []string `json:"verbs"`
	NeededBy []need   `json:"neededBy"`
}

// A need is a call that needs a rule.
type need struct {
	Call  string   `json:"call"`
	At    string   `json:"at"`
	Verbs []string `json:"verbs"`
	Note  string   `json:"note,omitempty"`

	truth cond.Truth
}

var notInAName = regexp.MustCompile(`[^a-z0-9]+`)

// nameOf names a binary after its folder, or as many folders as tell it from the others.
func (p *Project) nameOf(b *inventory.Binary) string {
	parts := strings.Split(b.Package, "/")
	tellsNothing := regexp.MustCompile(`^(v\d+/)?cmd$|^v\d+$`)
	for n := len(parts) - 1; ; n-- {
		suffix := strings.Join(parts[n:], "/")
		isTaken := slices.ContainsFunc(p.Binaries, func(other *inventory.Binary) bool { return other != b && strings.HasSuffix(other.Package, "/"+suffix) })
		if n == 0 || !isTaken && !tellsNothing.MatchString(suffix) {
			return cmp.Or(strings.Trim(notInAName.ReplaceAllString(strings.ToLower(suffix), "-"), "-"), "operator")
		}
	}
}

func (p *Project) rolesOf(b *inventory.Binary) []*role {
	roles := []*role{{Kind: "ClusterRole", Name: p.nameOf(b), Rules: []*rule{}}}
	for _, request := range b.Requests {
		if request.Cluster == inventory.Other || inventory.IsOpenToAll(request.Resource) {
			continue
		}
		wanted := role{Kind: "ClusterRole", Name: roles[0].Name}
		switch namespace := request.Namespace; {
		case namespace.Source == cond.Constant && namespace.Name != "":
			wanted.Kind, wanted.Namespace = "Role", namespace.Name
			// The Role for the pod's own namespace may be applied there too.
			wanted.Name += "-" + strings.Trim(notInAName.ReplaceAllString(strings.ToLower(namespace.Name), "-"), "-")
		case request.Via == api.ViaElection && namespace.Source.IsSetting() && namespace.Default != "":
			wanted.Kind, wanted.Namespace, wanted.Name = "Role", namespace.Default, wanted.Name+"-election"
		case request.Via == api.ViaElection && namespace.Source == cond.Data && !cond.WithNo(request.When, cond.Doubt).IsNever():
			// The lease may be anywhere, and a Role in the wrong place would keep the binary from ever leading.
		case namespace.Source == cond.Pod, request.Via == api.ViaElection:
			wanted.Kind = "Role"
		}
		i := slices.IndexFunc(roles, func(r *role) bool { return r.Kind == wanted.Kind && r.Namespace == wanted.Namespace })
		if i < 0 {
			i, roles = len(roles), append(roles, &wanted)
		}
		truth, _ := request.Truth(cond.Defaults)
		roles[i].add(request, need{request.Call, p.where(request.Place), request.Verbs, noteOn(request), truth})
	}
	for _, r := range roles[1:] {
		r.dropWhatIsIn(roles[0])
	}
	return slices.DeleteFunc(roles, func(r *role) bool { return len(r.Rules) == 0 })
}

// add takes requests in the order of their resources.
func (r *role) add(request inventory.Request, n need) {
	if len(r.Rules) == 0 || r.Rules[len(r.Rules)-1].Resource != request.Resource {
		r.Rules = append(r.Rules, &rule{Resource: request.Resource})
	}
	last := r.Rules[len(r.Rules)-1]
	last.Verbs = inventory.SortVerbs(append(last.Verbs, request.Verbs...))
	if !slices.ContainsFunc(last.NeededBy, func(other need) bool {
		return other.At == n.At && other.Note == n.Note && slices.Equal(other.Verbs, n.Verbs)
	}) {
		last.NeededBy = append(last.NeededBy, n)
	}
}

func (r *role) dropWhatIsIn(wider *role) {
	r.Rules = slices.DeleteFunc(r.Rules, func(own *rule) bool {
		for _, other := range wider.Rules {
			if other.Resource == own.Resource {
				own.Verbs = slices.DeleteFunc(own.Verbs, func(verb string) bool { return slices.Contains(other.Verbs, verb) })
			}
		}
		return len(own.Verbs) == 0
	})
}

// noteOn says how a request is made, and what it takes if the defaults do not surely make it.
func noteOn(r inventory.Request) string {
	terms := cond.WithNo(r.When, cond.Doubt)
	if terms.IsNever() {
		terms = r.When
	}
	var open cond.Cond
	for _, term := range terms {
		open = open.Or(cond.Cond{term.Open(cond.Defaults)})
	}
	clause := open[:min(len(open), maxTerms)].String()
	if clause == "" || open.String() == "" {
		return mannerOf(r)
	} else if len(open) > maxTerms {
		clause += ", or in other cases"
	}
	return strings.TrimPrefix(mannerOf(r)+", if "+clause, ", ")
}

// maxTerms bounds the ways to a request that a note names.
const maxTerms = 2

func mannerOf(r inventory.Request) string {
	switch {
	case r.Granting != nil:
		return "to grant it in a " + r.Granting.Kind
	case r.Guessed:
		return "the plural is a guess"
	case r.Cluster == inventory.Unclear:
		return "perhaps for another cluster"
	case r.Via == api.ViaElection && r.Namespace.Source == cond.Data:
		return "its namespace is not known"
	case r.Via == api.ViaOwner:
		return "only where owner references are enforced"
	case r.Cache == inventory.Cached:
		return "through the cache"
	case r.Cache == inventory.Either:
		return "perhaps through a cache"
	}
	return ""
}

// reasons returns, for each of a rule's verbs, the first of the surest calls that need it.
func (r *rule) reasons() (reasons []string) {
	left := slices.Clone(r.Verbs)
	for _, n := range slices.SortedStableFunc(slices.Values(r.NeededBy), func(a, b need) int { return cmp.Compare(b.truth, a.truth) }) {
		verbs := slices.DeleteFunc(slices.Clone(left), func(verb string) bool { return !slices.Contains(n.Verbs, verb) })
		if len(verbs) == 0 {
			continue
		}
		left = slices.DeleteFunc(left, func(verb string) bool { return slices.Contains(verbs, verb) })
		reason := fmt.Sprintf("%s: %s at %s", strings.Join(verbs, ", "), n.Call, n.At)
		if n.Note != "" {
			reason += " (" + n.Note + ")"
		}
		reasons = append(reasons, reason)
	}
	return reasons
}

// heading starts a binary's part of a file, whose comments start with prefix.
func (p *Project) heading(l *lines, prefix string, b *inventory.Binary) {
	l.add("%s %s", prefix, b.Package)
	for _, gap := range p.gaps() {
		l.add("%s INCOMPLETE: %s", prefix, gap)
	}
	for _, u := range b.Unresolved {
		l.add("%s UNRESOLVED: %s at %s: %s (it may need %s)", prefix, u.Call, p.where(u.Place), u.Reason, cmp.Or(strings.Join(u.Verbs, ", "), "any verb"))
	}
}

// Roles writes the roles as YAML.
func Roles(w io.Writer, p *Project) error {
	var l lines
	for _, b := range p.Binaries {
		p.heading(&l, "#", b)
		for _, r := range p.rolesOf(b) {
			l.add("apiVersion: rbac.authorization.k8s.io/v1")
			l.add("kind: %s", r.Kind)
			l.add("metadata:")
			// Go's quotes are YAML's too.
			if l.add("  name: %s", strconv.QuoteToASCII(r.Name)); r.Namespace != "" {
				l.add("  namespace: %s", strconv.QuoteToASCII(r.Namespace))
			}
			l.add("rules:")
			for _, rule := range r.Rules {
				for _, reason := range rule.reasons() {
					l.add("  # %s", reason)
				}
				if rule.IsURL() {
					l.add("  - nonResourceURLs: [%s]", strconv.QuoteToASCII(rule.Name))
				} else {
					l.add("  - apiGroups: [%s]", strconv.QuoteToASCII(rule.Group))
					l.add("    resources: [%s]", strconv.QuoteToASCII(rule.Name))
				}
				l.add("    verbs: [%s]", strings.Join(rule.Verbs, ", "))
			}
			l.add("---")
		}
	}
	return l.writeTo(w)
}

// Markers writes the roles as comments for controller-gen.
func Markers(w io.Writer, p *Project) error {
	var l lines
	for _, b := range p.Binaries {
		p.heading(&l, "//", b)
		for _, r := range p.rolesOf(b) {
			for _, rule := range r.Rules {
				marker := inventory.Marker(rule.Resource, rule.Verbs)
				if r.Namespace != "" {
					marker += ",namespace=" + strconv.QuoteToASCII(r.Namespace)
				}
				l.add("// %s", strings.Join(rule.reasons(), "; "))
				l.add("%s", marker)
			}
		}
		l.add("")
	}
	return l.writeTo(w)
}

type unresolved struct {
	Call   string `json:"call"`
	At     string `json:"at"`
	Reason string `json:"reason"`
	// Verbs are none if it may have any.
	Verbs []string `json:"verbs,omitempty"`
}

func (p *Project) unresolvedOf(b *inventory.Binary) []unresolved {
	list := []unresolved{}
	for _, u := range b.Unresolved {
		list = append(list, unresolved{u.Call, p.where(u.Place), u.Reason, u.Verbs})
	}
	return list
}

// RolesJSON writes the roles with every call that needs each rule.
func RolesJSON(w io.Writer, p *Project) error {
	type binary struct {
		Package    string       `json:"package"`
		Roles      []*role      `json:"roles"`
		Unresolved []unresolved `json:"unresolved"`
	}
	binaries := []binary{}
	for _, b := range p.Binaries {
		binaries = append(binaries, binary{b.Package, p.rolesOf(b), p.unresolvedOf(b)})
	}
	return writeJSON(w, map[string]any{"binaries": binaries, "errors": p.gaps()})
}
