package kinds

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:generate go run ./kindsgen -o builtin.go ../../../testdata/v014 ../../../testdata/v015 ../../../testdata/current

// A Scope says whether the objects of a kind live in namespaces. The zero Scope is unknown.
type Scope string

// The scopes, as a CustomResourceDefinition spells them.
const (
	Namespaced    Scope = "Namespaced"
	ClusterScoped Scope = "Cluster"
)

// A Kind is what the API server calls a Go type. An empty field is unknown, except for Group.
type Kind struct {
	Group string `json:"g,omitempty"`
	// HasGroup tells the core group, whose name is empty, from an unknown group.
	HasGroup bool   `json:"h,omitempty"`
	Version  string `json:"v,omitempty"`
	Name     string `json:"k,omitempty"`
	Scope    Scope  `json:"s,omitempty"`
	// Plural is set only where a marker or a CRD gives it.
	Plural string `json:"p,omitempty"`
	// HasStatus says that a marker or a CRD gives it the status subresource.
	HasStatus bool `json:"t,omitempty"`
}

// APIVersion returns the kind's group and version as an object spells them, or "" if either is unknown.
func (k Kind) APIVersion() string {
	switch {
	case !k.HasGroup || k.Version == "":
		return ""
	case k.Group == "":
		return k.Version
	}
	return k.Group + "/" + k.Version
}

// irregular matches the names of which generators and people make different plurals.
var irregular = regexp.MustCompile(`([^s]s|[aiouzf]|um|fe|[ei]x|man|child|person|info|[0-9])$`)

// Resource returns the plural under which the server has a kind, and whether that is only a guess.
func (k Kind) Resource() (name string, guessed bool) {
	name = strings.ToLower(k.Name)
	guessed = irregular.MatchString(name) && !IsBuiltinGroup(k.Group)
	switch {
	case k.Plural != "":
		return k.Plural, false
	case name == "endpoints":
		return name, false
	case takesES.MatchString(name):
		return name + "es", guessed
	case takesIES.MatchString(name):
		return strings.TrimSuffix(name, "y") + "ies", guessed
	}
	return name + "s", guessed
}

var takesES, takesIES = regexp.MustCompile(`(s|x|z|ch|sh)$`), regexp.MustCompile(`[^aeiou]y$`)

// builtinResources has the kinds of each of client-go's own groups.
var builtinResources = sync.OnceValue(func() map[string][]string {
	groups := map[string][]string{}
	for _, kind := range builtinKinds {
		groups[kind.Group] = append(groups[kind.Group], kind.Name)
	}
	return groups
})

// IsBuiltinGroup reports whether client-go has the kinds of a group.
func IsBuiltinGroup(group string) bool { return builtinResources()[group] != nil }

// BuiltinKindsOf returns the names of the kinds of one of client-go's own groups, in no order.
func BuiltinKindsOf(group string) []string { return builtinResources()[group] }

// BuiltinKind looks up one of client-go's own kinds by its Go type, given as "import/path.Type".
func BuiltinKind(goType string) (Kind, bool) {
	kind, ok := builtinKinds[goType]
	return kind, ok
}

// IsServedBuiltin reports whether a kind is built in, at a version that no release has withdrawn.
func IsServedBuiltin(kind Kind) bool {
	for _, other := range builtinKinds {
		if other == kind {
			return !strings.Contains(kind.Version, "alpha") && !strings.Contains(kind.Version, "beta")
		}
	}
	return false
}

// Generationless has the built-in kinds whose generation stays 0, by group. The proofs ask a server about each.
var Generationless = map[string][]string{
	"": {
		"ConfigMap", "Endpoints", "Event", "LimitRange", "Namespace", "Node", "PersistentVolume", "PersistentVolumeClaim", "ResourceQuota",
		"Secret", "Service", "ServiceAccount",
	},
	"apps":                      {"ControllerRevision"},
	"certificates.k8s.io":       {"CertificateSigningRequest"},
	"coordination.k8s.io":       {"Lease"},
	"node.k8s.io":               {"RuntimeClass"},
	"rbac.authorization.k8s.io": {"ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"},
	"storage.k8s.io":            {"CSINode", "CSIStorageCapacity", "StorageClass", "VolumeAttachment", "VolumeAttributesClass"},
	"networking.k8s.io":         {"ServiceCIDR"},
	"resource.k8s.io":           {"ResourceClaim", "ResourceClaimTemplate"},
}

func builtin(group, version, name string, scope Scope) Kind {
	return Kind{Group: group, HasGroup: true, Version: version, Name: name, Scope: scope}
}

// Indefinite puts "a" or "an" before the name of a kind, for messages.
func Indefinite(name string) string {
	if strings.IndexAny(name, "AEIO") == 0 {
		return "an " + name
	}
	return "a " + name
}

// BuiltinServing returns the built-in kinds that have a plural, one of each group. Those that no server has any more are left out.
func BuiltinServing(plural string) []Kind { return slices.Clip(builtinByPlural()[plural]) }

var builtinByPlural = sync.OnceValue(func() map[string][]Kind {
	all := map[string][]Kind{}
	for _, goType := range slices.Sorted(maps.Keys(builtinKinds)) {
		kind := builtinKinds[goType]
		if plural, _ := kind.Resource(); IsServedBuiltin(kind) && !slices.ContainsFunc(all[plural], func(k Kind) bool { return k.Group == kind.Group }) {
			all[plural] = append(all[plural], kind)
		}
	}
	return all
})
