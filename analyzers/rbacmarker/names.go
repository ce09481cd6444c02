package rbacmarker

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/kube/marker"
	"github.com/kubevet/kubevet/internal/wiring"
)

// specialVerbs are checked by the server or its admission plugins, and are no requests.
var specialVerbs = []string{
	"*", "use", "bind", "escalate", "impersonate", "approve", "sign", "attest", "proxy",
	"request-serviceaccounts-token-audience", "unsafe-delete-ignore-read-errors",
}

// wellKnownGroups have no resources but those of client-go's kinds, their subresources, and the otherResources.
var (
	wellKnownGroups = []string{"", "apps", "batch", "autoscaling", "coordination.k8s.io", "discovery.k8s.io", "rbac.authorization.k8s.io"}
	otherResources  = []string{"*", "users", "groups"}
)

func allWellKnown(groups []string) bool {
	return len(groups) > 0 && !slices.ContainsFunc(groups, func(group string) bool { return !slices.Contains(wellKnownGroups, group) })
}

func unknownVerb(rule marker.Rule) string {
	isVerb := func(v string) bool { return slices.Contains(inventory.Verbs, v) || slices.Contains(specialVerbs, v) }
	for _, verb := range rule.Verbs {
		isOdd := !isVerb(verb) && verb != "" && !strings.Contains(verb, ":")
		if isOdd && (allWellKnown(rule.Groups) || isVerb(strings.ToLower(verb))) {
			return fmt.Sprintf("marker grants the verb %q, which no request has; the verbs are %s", verb, strings.Join(inventory.Verbs, ", "))
		}
	}
	return ""
}

func unknownResource(pass *wiring.Pass, rule marker.Rule) string {
	for _, resource := range rule.Resources {
		name, _, _ := strings.Cut(resource, "/")
		switch meant, isUnknown := resourceMeantBy(pass, rule.Groups, name); {
		case !isUnknown:
		case meant != "":
			return misnamed("resource", name, meant)
		default:
			return fmt.Sprintf("marker names the resource %q, which the group %q does not have, so it grants nothing; correct the resource or the group",
				name, rule.Groups[0])
		}
	}
	return ""
}

// resourceMeantBy reports whether none of some groups has a resource, and returns the one that it is a misspelling of, if any.
func resourceMeantBy(pass *wiring.Pass, groups []string, name string) (meant string, isUnknown bool) {
	exists := slices.Contains(otherResources, name) || name == ""
	for _, kind := range kindsIn(pass, groups) {
		plural, guessed := kind.Resource()
		exists = exists || plural == name
		if !guessed && (strings.EqualFold(kind.Name, name) || strings.EqualFold(plural, name)) {
			meant = plural
		}
	}
	return meant, !exists && (meant != "" || allWellKnown(groups))
}

func misnamed(what, name, meant string) string {
	return fmt.Sprintf("marker names the %s %q, which does not exist, so it grants nothing; write %q", what, name, meant)
}

func kindsIn(pass *wiring.Pass, groups []string) (known []kinds.Kind) {
	for _, group := range groups {
		for _, name := range kinds.BuiltinKindsOf(group) {
			known = append(known, kinds.Kind{Group: group, Name: name})
		}
	}
	for _, kind := range pass.AllKinds() {
		if kind.HasGroup && slices.Contains(groups, kind.Group) {
			known = append(known, kind)
		}
	}
	return known
}

// wrongGroup passes over a wrong spelling that stands beside the right one, since nothing is lost then.
func wrongGroup(rule marker.Rule) string {
	for _, group := range rule.Groups {
		if meant := groupMeantBy(group); !slices.Contains(rule.Groups, meant) && !slices.Contains(rule.Groups, "*") {
			return misnamed("group", group, meant)
		}
	}
	return ""
}

var version = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)

// groupMeantBy returns a group without its version, in lower case, and in full if it is short for a built-in one.
// A name without a dot cannot be a custom resource's group, so it is safe to complete.
func groupMeantBy(written string) string {
	if isTemplate(written) {
		return written
	}
	group, _, _ := strings.Cut(strings.ToLower(written), "/")
	switch {
	case group == "core" || version.MatchString(group):
		return ""
	case strings.Contains(group, ".") || kinds.IsBuiltinGroup(group):
		return group
	case group == "apiextensions" || group == "apiregistration": // built in, but outside client-go
		return group + ".k8s.io"
	}
	for _, suffix := range []string{".k8s.io", ".authorization.k8s.io", ".apiserver.k8s.io"} {
		if kinds.IsBuiltinGroup(group + suffix) {
			return group + suffix
		}
	}
	return group
}

// subresources are those of the wellKnownGroups. Only near misses of them are reported, because
// a proxy or a webhook may ask the authorizer about a subresource of its own invention.
var subresources = []string{
	"attach", "binding", "ephemeralcontainers", "eviction", "exec", "finalize", "finalizers",
	"log", "portforward", "proxy", "resize", "scale", "status", "token",
}

func wrongSubresource(rule marker.Rule) string {
	known := []string{"finalizers", "scale", "status"} // any resource may have these
	if allWellKnown(rule.Groups) {
		known = subresources
	}
	stem := func(name string) string { return strings.TrimSuffix(strings.ToLower(name), "s") }
	for _, resource := range rule.Resources {
		name, subresource, isPart := strings.Cut(resource, "/")
		if !isPart || slices.Contains(rule.Resources, "*") {
			continue
		}
		if subresource == "*" {
			return fmt.Sprintf("marker names the resource %q, but a star is no wildcard after the slash, so it grants nothing; name each subresource",
				resource)
		}
		for _, meant := range known {
			if stem(meant) == stem(subresource) && !slices.Contains(rule.Resources, name+"/"+meant) {
				return misnamed("resource", resource, name+"/"+meant)
			}
		}
	}
	return ""
}
