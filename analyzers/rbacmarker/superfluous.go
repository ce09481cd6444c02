package rbacmarker

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/marker"
	"github.com/kubevet/kubevet/internal/wiring"
)

// isSuperfluous reports whether a marker's only fault is resources that do not exist, and the package's markers
// give its verbs on the ones that are meant: the plural, or the built-in resource of that name in another group.
func isSuperfluous(pass *wiring.Pass, m parsed, markers []parsed) bool {
	rule := m.rule
	if !m.isRead() || cmp.Or(rule.Refused(), unknownVerb(rule), strayText(rule), wrongGroup(rule), wrongSubresource(rule)) != "" {
		return false
	}
	for _, resource := range rule.Resources {
		name, _, _ := strings.Cut(resource, "/")
		meant, isUnknown := resourceMeantBy(pass, rule.Groups, name)
		groups := rule.Groups
		if meant == "" {
			meant, groups = name, wellKnownGroups
		}
		grants := func(other parsed) bool {
			shared := slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return !slices.Contains(other.rule.Groups, group) })
			if !other.isRead() || len(shared) == 0 || !covers(other.rule, rule, meant+resource[len(name):]) {
				return false
			}
			_, isUnknownToo := resourceMeantBy(pass, shared, meant)
			return !isUnknownToo
		}
		if isUnknown && !slices.ContainsFunc(markers, grants) {
			return false
		}
	}
	return true
}

// covers reports whether one rule gives all the verbs of another on a resource, in the same role.
func covers(rule, other marker.Rule, resource string) bool {
	lacks := func(verb string) bool { return !slices.Contains(rule.Verbs, verb) && !slices.Contains(rule.Verbs, "*") }
	isForSameRole := rule.Namespace == other.Namespace && rule.RoleName == other.RoleName
	isForEachObject := slices.Contains(rule.Resources, resource) && len(rule.ResourceNames) == 0
	return isForSameRole && isForEachObject && !slices.ContainsFunc(other.Verbs, lacks)
}
