package kinds

import (
	"cmp"
	"slices"
)

// Served has what a project's CRDs say of each kind and version. It outranks the markers, from which no server learns anything.
type Served []Kind

// NewServed sorts the kinds of all copies of the CRDs, and keeps each statement once.
func NewServed(all []Kind) Served {
	rank := map[bool]int{true: 1}
	return slices.Compact(slices.SortedFunc(slices.Values(all), func(a, b Kind) int {
		return cmp.Or(compareNames(a, b), cmp.Compare(a.Version, b.Version), cmp.Compare(a.Plural, b.Plural), cmp.Compare(a.Scope, b.Scope),
			rank[a.HasStatus]-rank[b.HasStatus])
	}))
}

func compareNames(a, b Kind) int {
	return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Name, b.Name))
}

// Correct gives a kind the plural, the scope and the status subresource of its CRD. Where copies disagree, it keeps its own.
func (s Served) Correct(kind Kind) Kind {
	start, found := slices.BinarySearchFunc(s, kind, compareNames)
	if !found || !kind.HasGroup {
		return kind
	}
	end := start
	for end < len(s) && compareNames(s[end], kind) == 0 {
		end++
	}
	versions := s[start:end]
	own := slices.DeleteFunc(slices.Clone(versions), func(other Kind) bool { return other.Version != kind.Version })
	kind.Plural = agreed(versions, kind.Plural, func(k Kind) string { return k.Plural })
	kind.Scope = agreed(versions, kind.Scope, func(k Kind) Scope { return k.Scope })
	kind.HasStatus = agreed(own, kind.HasStatus, func(k Kind) bool { return k.HasStatus })
	return kind
}

// NameOf returns the name of the kind that a group serves under a plural, or "".
func (s Served) NameOf(group, plural string) string {
	if i := slices.IndexFunc(s, func(k Kind) bool { return k.Group == group && k.Plural == plural }); i >= 0 {
		return s[i].Name
	}
	return ""
}

// agreed returns the property that all the kinds have, or else the fallback.
func agreed[T comparable](kinds []Kind, fallback T, property func(Kind) T) T {
	if len(kinds) == 0 || slices.ContainsFunc(kinds, func(k Kind) bool { return property(k) != property(kinds[0]) }) {
		return fallback
	}
	return property(kinds[0])
}
