package privilege

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
)

// All is the wildcard of RBAC.
const All = "*"

// A Right is one verb on one resource. Its verb, its group and its resource may each be a wildcard.
type Right struct {
	inventory.Resource
	Verb string `json:"verb"`
}

// RightTo returns the right to a verb on a resource of a group.
func RightTo(verb, group, resource string) Right {
	return Right{inventory.Resource{Group: group, Name: resource}, verb}
}

// Everything covers every right.
var Everything = RightTo(All, All, All)

// String is as in "get on apps deployments".
func (r Right) String() string { return r.Verb + " on " + r.Resource.String() }

// HasWildcard reports whether the right stands for more than one.
func (r Right) HasWildcard() bool { return r.Verb == All || r.isOfManyResources() }

func (r Right) isOfManyResources() bool { return r.Group == All || r.Whole().Name == All }

// Covers reports whether the right grants all that another does.
func (r Right) Covers(other Right) bool {
	shared, overlaps := r.intersect(other)
	return overlaps && shared == other
}

// intersect returns the right that grants just what both do.
func (r Right) intersect(other Right) (shared Right, overlaps bool) {
	verb, sharesVerb := narrower(r.Verb, other.Verb)
	group, sharesGroup := narrower(r.Group, other.Group)
	name, sharesName := narrower(r.Name, other.Name)
	switch {
	case isPartOfAny(r.Name, other.Name):
		name, sharesName = other.Name, true
	case isPartOfAny(other.Name, r.Name):
		name, sharesName = r.Name, true
	}
	return RightTo(verb, group, name), sharesVerb && sharesGroup && sharesName
}

func narrower(a, b string) (string, bool) {
	if a == All {
		return b, true
	}
	return a, a == b || b == All
}

// isPartOfAny reports whether a pattern such as "*/scale" has a resource's subresource.
func isPartOfAny(pattern, name string) bool {
	_, subresource, isPart := strings.Cut(name, "/")
	return isPart && pattern == All+"/"+subresource
}

// Compare orders rights by resource, and the verbs of one as roles commonly list them.
func (r Right) Compare(other Right) int {
	rank := func(verb string) uint { return uint(slices.Index(inventory.Verbs, verb)) } // any other comes last
	return cmp.Or(r.Resource.Compare(other.Resource), cmp.Compare(rank(r.Verb), rank(other.Verb)), cmp.Compare(r.Verb, other.Verb))
}

// Sorted returns each of the rights once, in order.
func Sorted(rights []Right) []Right {
	return slices.Compact(slices.SortedFunc(slices.Values(rights), Right.Compare))
}

// AnyCovers reports whether one of the rights grants all that the wanted one does.
func AnyCovers(rights []Right, wanted Right) bool {
	return slices.ContainsFunc(rights, func(r Right) bool { return r.Covers(wanted) })
}

// MaxRights bounds the rights of a rule, which are the product of its three lists.
const MaxRights = 20_000

// RightsOf takes a rule apart, in the order of its lists. One with more than MaxRights is given as Everything.
func RightsOf(groups, resources, verbs []string) (rights []Right) {
	if len(groups)*len(resources)*len(verbs) > MaxRights {
		return []Right{Everything}
	}
	for _, group := range groups {
		for _, resource := range resources {
			for _, verb := range verbs {
				rights = append(rights, RightTo(verb, group, resource))
			}
		}
	}
	return rights
}

// listed is how many resources a message names in one list.
const listed = 5

// Describe words rights, as in "get, list on pods and secrets, and create on events".
func Describe(rights []Right) string {
	var resources []inventory.Resource
	verbs := map[inventory.Resource][]string{}
	for _, r := range Sorted(rights) {
		resources, verbs[r.Resource] = append(resources, r.Resource), append(verbs[r.Resource], r.Verb)
	}
	resources = slices.Compact(resources)
	var phrases []string
	indexes := map[string]int{}
	for _, resource := range resources[:min(len(resources), listed)] {
		list := strings.Join(verbs[resource], ", ")
		if i, isKnown := indexes[list]; isKnown {
			phrases[i] += " and " + resource.String()
		} else {
			indexes[list], phrases = len(phrases), append(phrases, list+" on "+resource.String())
		}
	}
	if len(resources) > listed {
		phrases = append(phrases, "more")
	}
	return strings.Join(phrases, ", and ")
}
