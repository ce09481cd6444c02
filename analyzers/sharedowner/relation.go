package sharedowner

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/kube"
)

// A relation says how a fetched object was found from the reconciled one.
type relation int

const (
	unrelated relation = iota
	shared             // by a key that other reconciled objects may hold too
	exclusive          // by its name, or as its direct owner
)

// maxHops bounds the fetches followed back, which a loop can make a cycle of.
const maxHops = 4

func relationOf(object, owner *flow.Atom, hops int) relation {
	if object == owner {
		return exclusive
	}
	if hops == 0 || !kube.IsFetched(object) {
		return unrelated
	}
	found := unrelated
	for _, key := range withoutNamespaces(object.From) {
		from := key.Root()
		via := relationOf(from, owner, hops-1)
		switch {
		case from == owner && slices.Contains(key.Path(), "OwnerReferences"), from != owner && isArgument(key):
			via = exclusive
		case via == exclusive && !isMetadata(key, "Name") && !isMetadata(key, "UID"):
			via = shared
		}
		found = max(found, via)
	}
	return found
}

// sources returns what a string is, or was computed from.
func sources(v flow.Value) []*flow.Atom {
	var atoms []*flow.Atom
	for _, r := range v.Refs {
		if root := r.Root(); root.Kind == flow.Opaque && root.Label == "" {
			atoms = append(atoms, root.From...)
		} else {
			atoms = append(atoms, r.Atom)
		}
	}
	return withoutNamespaces(atoms)
}

// withoutNamespaces drops namespaces, which all the objects in question share.
func withoutNamespaces(atoms []*flow.Atom) []*flow.Atom {
	return slices.DeleteFunc(slices.Clone(atoms), func(a *flow.Atom) bool { return a.Kind == flow.Field && a.FieldName() == "Namespace" })
}

func isMetadata(a *flow.Atom, field string) bool {
	return a.Kind == flow.Field && a.FieldName() == field && a.Parent.FieldName() == "ObjectMeta"
}

// isArgument reports whether a comes from an argument of Reconcile, and not from its receiver.
func isArgument(a *flow.Atom) bool { return a.Root().Kind == flow.Param && a.Root().ParamIndex() > 0 }
