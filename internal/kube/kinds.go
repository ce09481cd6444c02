package kube

import "strings"

//go:generate go run ./kindsgen -o kinds_table.go ../../testdata/v014 ../../testdata/v015 ../../testdata/current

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

func builtin(group, version, name string, scope Scope) Kind {
	return Kind{Group: group, HasGroup: true, Version: version, Name: name, Scope: scope}
}

// BareName returns "Type" for "import/path.Type".
func BareName(goType string) string { return goType[strings.LastIndexByte(goType, '.')+1:] }

// Indefinite puts "a" or "an" before the name of a kind, for messages.
func Indefinite(name string) string {
	if strings.IndexAny(name, "AEIO") == 0 {
		return "an " + name
	}
	return "a " + name
}
