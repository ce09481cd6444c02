package inventory

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube/marker"
	"github.com/kubevet/kubevet/internal/report"
)

// A Grant is one marker.
type Grant struct {
	Groups    []string `json:"groups"`
	Resources []string `json:"resources"`
	Verbs     []string `json:"verbs"`
	URLs      []string `json:"urls,omitempty"`
	// Namespace is that of the Role that it goes to, if it is not for the ClusterRole.
	Namespace string          `json:"namespace,omitempty"`
	Place     report.Position `json:"place"`
	// Dropped says why controller-gen does not read it, if it does not.
	Dropped string `json:"dropped,omitempty"`
	// RoleName is that of the role that it goes to, if it is not the one on controller-gen's command line.
	RoleName string `json:"roleName,omitempty"`
	// IsBesideIdle says that its package has a reconciler which this binary does not run, so that it may be for another.
	IsBesideIdle bool `json:"isBesideIdle,omitempty"`
}

// ParseGrant reads the text after "+kubebuilder:rbac".
func ParseGrant(text string) (Grant, error) {
	rule, err := marker.Parse(text)
	return Grant{
		Groups: rule.Groups, Resources: rule.Resources, Verbs: rule.Verbs, URLs: rule.URLs, Namespace: rule.Namespace, RoleName: rule.RoleName,
	}, err
}

// Names reports whether a grant is about a resource, whatever the verb.
func (g Grant) Names(r Resource) bool {
	if r.IsURL() {
		return slices.ContainsFunc(g.URLs, func(url string) bool {
			prefix, isPrefix := strings.CutSuffix(url, "*")
			return url == r.Name || isPrefix && strings.HasPrefix(r.Name, prefix)
		})
	}
	_, subresource, isPart := strings.Cut(r.Name, "/")
	isOfEveryResource := isPart && slices.Contains(g.Resources, "*/"+subresource)
	return matches(g.Groups, r.Group) && (matches(g.Resources, r.Name) || isOfEveryResource)
}

// Allows reports whether a grant gives a verb on a resource, in some namespace.
func (g Grant) Allows(verb string, r Resource) bool {
	return g.Dropped == "" && g.Names(r) && matches(g.Verbs, verb)
}

func matches(list []string, item string) bool {
	return slices.Contains(list, item) || slices.Contains(list, "*")
}

// Granted reports whether a marker gives a verb on a resource.
func (b *Binary) Granted(verb string, r Resource) bool {
	return slices.ContainsFunc(b.Grants, func(g Grant) bool { return g.Allows(verb, r) })
}

// Marks reports whether a marker is about a resource.
func (b *Binary) Marks(r Resource) bool {
	return slices.ContainsFunc(b.Grants, func(g Grant) bool { return g.Names(r) })
}

// GrantsOf returns the markers of a package.
func GrantsOf(pkg *graph.Package) (grants []Grant) {
	for _, marker := range pkg.Markers {
		if grant, err := ParseGrant(marker.Text); err == nil {
			grant.Place, grant.Dropped = placeIn(pkg, marker.Pos), marker.Dropped
			grants = append(grants, grant)
		}
	}
	return grants
}

// Marker returns the comment that grants verbs on a resource.
func Marker(r Resource, verbs []string) string {
	if r.IsURL() {
		return fmt.Sprintf("// +kubebuilder:rbac:urls=%q,verbs=%s", r.Name, markerList(SortVerbs(verbs)...))
	}
	return fmt.Sprintf("// +kubebuilder:rbac:groups=%s,resources=%s,verbs=%s", markerList(r.Group), markerList(r.Name), markerList(SortVerbs(verbs)...))
}

var plainWord = regexp.MustCompile(`^[\w*][\w*./-]*$`)

// markerList quotes what controller-gen would not read as one word.
func markerList(words ...string) string {
	words = slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = strconv.QuoteToASCII(word)
		}
	}
	return strings.Join(words, ";")
}

// Verbs are those of ordinary requests, in the order in which roles list them.
var Verbs = []string{"get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"}

// otherVerbs are those that the server checks besides, and those of URLs.
var otherVerbs = []string{"post", "put", "head", "approve", "sign", "impersonate", "bind", "escalate"}

// SortVerbs returns each of the verbs once, in that order, and then any others, which a role may grant.
func SortVerbs(verbs []string) []string {
	known := slices.Concat(Verbs, otherVerbs)
	others := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(verbs))), func(verb string) bool { return slices.Contains(known, verb) })
	return append(slices.DeleteFunc(known, func(verb string) bool { return !slices.Contains(verbs, verb) }), others...)
}

// IsChecked reports whether a verb is one that the server asks for in requests that the inventory knows.
func IsChecked(verb string) bool {
	return slices.Contains(Verbs, verb) || slices.Contains(otherVerbs, verb)
}
