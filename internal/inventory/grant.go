package inventory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/marker"
)

// A Grant is one marker.
type Grant struct {
	Groups    []string `json:"groups"`
	Resources []string `json:"resources"`
	Verbs     []string `json:"verbs"`
	Place     Place    `json:"place"`
	// Dropped says why controller-gen does not read it, if it does not.
	Dropped string `json:"dropped,omitempty"`
}

// ParseGrant reads the text after "+kubebuilder:rbac".
func ParseGrant(text string) (Grant, error) {
	rule, err := marker.Parse(text)
	return Grant{Groups: rule.Groups, Resources: rule.Resources, Verbs: rule.Verbs}, err
}

// Names reports whether a grant is about a resource, whatever the verb.
func (g Grant) Names(r Resource) bool {
	_, subresource, isPart := strings.Cut(r.Name, "/")
	return matches(g.Groups, r.Group) && (matches(g.Resources, r.Name) || isPart && slices.Contains(g.Resources, "*/"+subresource))
}

// Allows reports whether a grant gives a verb on a resource. Its namespace and names are taken to fit.
func (g Grant) Allows(verb string, r Resource) bool {
	return g.Dropped == "" && g.Names(r) && matches(g.Verbs, verb)
}

func matches(list []string, item string) bool {
	return slices.Contains(list, item) || slices.Contains(list, "*")
}

// Denied returns the verbs of a request that no marker grants.
func (b *Binary) Denied(r Request) []string {
	return r.Lacks(func(verb string) bool { return b.Granted(verb, r.Resource) })
}

// Granted reports whether a marker gives a verb on a resource.
func (b *Binary) Granted(verb string, r Resource) bool {
	return slices.ContainsFunc(b.Grants, func(g Grant) bool { return g.Allows(verb, r) })
}

// Marks reports whether a marker is about a resource.
func (b *Binary) Marks(r Resource) bool {
	return slices.ContainsFunc(b.Grants, func(g Grant) bool { return g.Names(r) })
}

// addGrants reads the markers of the binary's own project. controller-gen is not run on dependencies.
func (c *collector) addGrants() {
	for _, path := range c.Packages {
		pkg := c.packages[path]
		for _, marker := range pkg.Markers {
			if grant, err := ParseGrant(marker.Text); err == nil && projectOf(path) == projectOf(c.Package) {
				grant.Place, grant.Dropped = Place{pkg.Files[marker.Pos[0]], marker.Pos[1], marker.Pos[2]}, marker.Dropped
				c.Grants = append(c.Grants, grant)
			}
		}
	}
}

// Marker returns the comment that grants verbs on a resource.
func Marker(r Resource, verbs []string) string {
	group := r.Group
	if group == "" {
		group = `""`
	}
	return fmt.Sprintf("// +kubebuilder:rbac:groups=%s,resources=%s,verbs=%s", group, r.Name, strings.Join(SortVerbs(verbs), ";"))
}

// Verbs are those of ordinary requests, in the order in which roles list them.
var Verbs = []string{"get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"}

// SortVerbs returns each of the verbs once, in that order.
func SortVerbs(verbs []string) []string {
	return slices.DeleteFunc(slices.Clone(Verbs), func(verb string) bool { return !slices.Contains(verbs, verb) })
}
