package flow

import (
	"slices"
	"strings"
)

// join returns the value that may be v or w.
func (u *universe) join(v, w Value) Value {
	switch {
	case v.isEmpty():
		return w
	case w.isEmpty():
		return v
	}
	joined := Value{Refs: u.union(v.Refs, w.Refs)}
	if sameSlice(v.fields, w.fields) {
		joined.fields = v.fields
		return joined
	}
	a, b := v.fields, w.fields
	shared := true // so far the fields are v's own, and need no copy
	for n := 0; len(a) > 0 || len(b) > 0; n++ {
		var m member
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].key < b[0].key:
			m, a = member{a[0].key, u.join(a[0].value, u.inherited(w, a[0].key))}, a[1:]
		case len(a) == 0 || b[0].key < a[0].key:
			m, b = member{b[0].key, u.join(u.inherited(v, b[0].key), b[0].value)}, b[1:]
		default:
			m, a, b = member{a[0].key, u.join(a[0].value, b[0].value)}, a[1:], b[1:]
		}
		if shared && n < len(v.fields) && m.same(v.fields[n]) {
			joined.fields = v.fields[:n+1]
			continue
		}
		if shared {
			joined.fields, shared = append(make([]member, 0, n+1+max(len(a), len(b))), joined.fields...), false
		}
		joined.fields = append(joined.fields, m)
	}
	return joined
}

func (u *universe) union(a, b []Ref) []Ref {
	switch {
	case len(b) == 0 || sameSlice(a, b):
		return a
	case len(a) == 0:
		return b
	}
	refs, i, j := u.scratch[:0], 0, 0
	for i < len(a) && j < len(b) {
		switch {
		case a[i].id < b[j].id:
			refs, i = append(refs, a[i]), i+1
		case a[i].id > b[j].id:
			refs, j = append(refs, b[j]), j+1
		default:
			refs, i, j = append(refs, u.merge(a[i], b[j])), i+1, j+1
		}
	}
	u.scratch = u.bounded(append(append(refs, a[i:]...), b[j:]...))
	// Most unions add nothing, and a shared slice makes later joins and comparisons free.
	switch {
	case slices.Equal(u.scratch, a):
		return a
	case slices.Equal(u.scratch, b):
		return b
	}
	return slices.Clone(u.scratch)
}

// merge keeps what holds for both ways in which one atom arrived.
func (u *universe) merge(a, b Ref) Ref {
	if a.Settled && !b.Settled || a.trail == nil {
		a.trail = b.trail
	}
	a.Settled = a.Settled && b.Settled
	a.nonZero, a.Screened = a.nonZero && b.nonZero, a.Screened && b.Screened
	a.open, a.restored = a.open || b.open, a.restored || b.restored
	if u.shortcut != 0 && b.replacedBy == u.shortcut || b.replacedBy == 0 && a.replacedBy != u.shortcut {
		a.replacedBy = b.replacedBy
	}
	if a.unless != b.unless {
		a.unless = nil
	}
	return a
}

func (u *universe) bounded(refs []Ref) []Ref {
	u.spend(len(refs))
	if len(refs) > maxUnknownAtoms {
		refs = u.withFewUnknowns(refs)
	}
	if len(refs) <= maxAtoms {
		return refs
	}
	u.passed = "alternatives in a value"
	if refs[0].Atom != u.unknown {
		refs = slices.Insert(refs, 0, Ref{Atom: u.unknown})
	}
	for _, r := range refs[maxAtoms:] {
		u.lost = append(u.lost, r.Atom)
	}
	return refs[:maxAtoms]
}

// withFewUnknowns merges a crowd of nameless unknown values into one. Each would otherwise grow
// its own fields and pointers, to no purpose.
func (u *universe) withFewUnknowns(refs []Ref) []Ref {
	count := 0
	kept := slices.DeleteFunc(refs, func(r Ref) bool {
		if !r.isOutOfSight() || r.root.Label != "" {
			return false
		}
		if count++; count > maxUnknownAtoms && r.root.Kind == Opaque && r.Kind != Opaque {
			u.lost = append(u.lost, r.Atom) // it may have been read from an unexported field
		}
		return count > maxUnknownAtoms
	})
	if count > maxUnknownAtoms && kept[0].Atom != u.unknown {
		kept = slices.Insert(kept, 0, Ref{Atom: u.unknown})
	}
	return kept
}

// collect makes a value of alternatives in any order. It takes over the slice, as scratch.
func (u *universe) collect(refs []Ref) Value {
	switch u.scratch = refs; {
	case len(refs) == 0:
		return Value{}
	case len(refs) == 1 && refs[0] == refs[0].alone[0]:
		return only(refs[0].Atom)
	case len(refs) == 1:
		return Value{Refs: []Ref{refs[0]}}
	}
	slices.SortStableFunc(refs, func(a, b Ref) int { return int(a.id - b.id) })
	distinct := refs[:1]
	for _, r := range refs[1:] {
		if last := &distinct[len(distinct)-1]; last.Atom == r.Atom {
			*last = u.merge(*last, r)
		} else {
			distinct = append(distinct, r)
		}
	}
	return Value{Refs: slices.Clone(u.bounded(distinct))}
}

// field selects a field of a struct value.
func (u *universe) field(v Value, key string) Value {
	if strings.HasPrefix(key, indexKey) {
		return u.indexed(v, key)
	}
	if i, found := v.find(key); found {
		return v.fields[i].value
	}
	return u.inherited(v, key)
}

// inherited selects a field of the structs that v was copied from.
func (u *universe) inherited(v Value, key string) Value {
	if strings.HasPrefix(key, hasTypeKey) {
		return u.hasType(v, key)
	}
	if strings.HasPrefix(key, typeKey) {
		return u.typesOf(v, key)
	}
	if strings.HasPrefix(key, oneOfKey) || strings.HasPrefix(key, noneOfKey) {
		return u.compare(v, key)
	}
	refs := u.scratch[:0]
	for _, r := range v.Refs {
		switch {
		case r.isSet(): // not a struct
		case r.IsZero() && isIgnored(key):
			refs = append(refs, Ref{Atom: u.unknown})
		default:
			refs = append(refs, Ref{Atom: u.step(r.Atom, Field, key), Settled: r.Settled, open: r.open, replacedBy: r.replacedBy, trail: r.trail})
		}
	}
	return u.collect(refs)
}

// address returns pointers to a field of the structs that v points to.
func (u *universe) address(v Value, key string) Value {
	refs := u.scratch[:0]
	for _, r := range v.Refs {
		if r.isPointer() {
			refs = append(refs, Ref{Atom: u.step(r.Atom, Address, key), replacedBy: r.replacedBy})
		}
	}
	return u.collect(refs)
}

// noteOwner records the struct type in which the field or address v was selected.
func noteOwner(v Value, key, owner string) {
	for _, r := range v.Refs {
		if r.Owner == "" && r.Name == key && r.Kind >= Address && r.root.id != unknownID && !r.Parent.isAmbiguous() {
			r.Owner = owner
		}
	}
}
