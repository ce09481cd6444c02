package flow

import (
	"cmp"
	"slices"
	"strings"
)

// A Ref is one alternative of a value: an atom, and how it got there.
type Ref struct {
	*Atom
	// Settled says that a callee's Body had this same atom in this same event, so that whatever
	// follows from it alone has been said there.
	Settled bool
	// Screened says that a comparison has shown that it is not a watched constant.
	Screened bool

	nonZero  bool // a test has shown that it is not zero
	open     bool // it is zero now, but callers can set it before the event happens
	restored bool // it was written back to the place that it came from
	// replacedBy is the pending call that may since have overwritten it, where it lay in an object.
	replacedBy callNumber
	unless     *Atom // it is a fallback, taken only if this atom is zero
	trail      *trail
}

// Hops returns the steps that the atom took, from where it was made.
func (r Ref) Hops() []Hop { return r.trail.appendTo(nil) }

// A Value is all that an expression may be. It is immutable. With no Refs, it is never computed.
//
// For a struct, Refs are the structs that it was copied from, and the fields written since are kept
// beside them. A copy of a struct therefore has the Refs of the original.
type Value struct {
	Refs   []Ref // sorted by atom
	fields []member
}

type member struct {
	key   string
	value Value
}

// same reports whether two members share their memory.
func (m member) same(n member) bool {
	return m.key == n.key && sameSlice(m.value.Refs, n.value.Refs) && sameSlice(m.value.fields, n.value.fields)
}

func only(a *Atom) Value { return Value{Refs: a.alone[:]} }

func (v Value) isEmpty() bool { return len(v.Refs) == 0 && len(v.fields) == 0 }

// Only returns the atom that v must be, or nil.
func (v Value) Only() *Atom {
	if len(v.Refs) != 1 {
		return nil
	}
	return v.Refs[0].Atom
}

// Has reports whether v may be a.
func (v Value) Has(a *Atom) bool {
	return slices.ContainsFunc(v.Refs, func(r Ref) bool { return r.Atom == a })
}

// Overlaps reports whether v and w may be the same thing.
func (v Value) Overlaps(w Value) bool {
	return slices.ContainsFunc(v.Refs, func(r Ref) bool { return w.Has(r.Atom) })
}

// All reports whether v has alternatives, and all of them pass the test.
func (v Value) All(test func(Ref) bool) bool {
	for _, r := range v.Refs {
		if !test(r) {
			return false
		}
	}
	return len(v.Refs) > 0
}

// IsZero reports whether v is certainly nil, "", false or 0.
func (v Value) IsZero() bool { return v.All(func(r Ref) bool { return r.IsZero() && !r.open }) }

// IsSet reports whether v is certainly not zero.
func (v Value) IsSet() bool { return v.All(func(r Ref) bool { return r.nonZero || r.isSet() }) }

// Written returns the names of the fields in which a struct may differ from its Refs.
func (v Value) Written() []string {
	var names []string
	for _, m := range v.fields {
		if !m.value.isFieldOf(v, m.key) {
			names = append(names, fieldName(m.key))
		}
	}
	return names
}

// isFieldOf reports whether v is no more than that field of whole's Refs.
func (v Value) isFieldOf(whole Value, key string) bool {
	return len(v.Written()) == 0 && v.All(func(r Ref) bool {
		return r.Kind == Field && r.Name == key && whole.Has(r.Parent)
	})
}

func (v Value) find(key string) (int, bool) {
	return slices.BinarySearchFunc(v.fields, key, func(m member, key string) int { return strings.Compare(m.key, key) })
}

func (v Value) with(key string, field Value) Value {
	i, found := v.find(key)
	fields := make([]member, 0, len(v.fields)+1)
	fields = append(append(fields, v.fields[:i]...), member{key, field})
	if found {
		i++
	}
	return Value{v.Refs, append(fields, v.fields[i:]...)}
}

// each visits the alternatives of v and of all its written fields.
func (v Value) each(visit func(Ref)) {
	for _, r := range v.Refs {
		visit(r)
	}
	for _, m := range v.fields {
		m.value.each(visit)
	}
}

// edit changes or drops the alternatives of v. It must keep their atoms.
func (v Value) edit(change func(*Ref) (keep bool)) Value {
	refs := make([]Ref, len(v.Refs))
	n := 0
	for _, r := range v.Refs {
		if refs[n] = r; change(&refs[n]) {
			n++
		}
	}
	return Value{refs[:n], v.fields}
}

// editAll is edit for v and all its written fields.
func (v Value) editAll(change func(*Ref) (keep bool)) Value {
	v = v.edit(change)
	v.fields = slices.Clone(v.fields)
	for i, m := range v.fields {
		v.fields[i].value = m.value.editAll(change)
	}
	return v
}

func (v Value) through(t *trail) Value {
	if t == nil {
		return v
	}
	return v.edit(func(r *Ref) bool { r.trail = r.trail.then(t); return true })
}

// knownSet is v on a path where a test has shown that it is not zero.
func (v Value) knownSet() Value {
	return v.edit(func(r *Ref) bool { r.nonZero = true; return !r.IsZero() || r.open })
}

// fallbackFor is v on a path that is taken only if a is zero.
func (v Value) fallbackFor(a *Atom) Value {
	if a == nil || len(v.fields) > 0 {
		return v
	}
	return v.edit(func(r *Ref) bool {
		if r.unless == nil {
			r.unless = a
		}
		return true
	})
}

// replacedWith is v as it is read or written through a pointer, which a pending call may have replaced.
func (v Value) replacedWith(pointer Ref) Value {
	if pointer.replacedBy == 0 {
		return v
	}
	return v.editAll(func(r *Ref) bool { r.replacedBy = cmp.Or(r.replacedBy, pointer.replacedBy); return true })
}

// equal ignores trails, which would otherwise grow around every loop.
func (v Value) equal(w Value) bool {
	return (sameSlice(v.Refs, w.Refs) || slices.EqualFunc(v.Refs, w.Refs, func(a, b Ref) bool {
		return a.Atom == b.Atom && a.nonZero == b.nonZero && a.unless == b.unless && a.Settled == b.Settled && a.Screened == b.Screened &&
			a.replacedBy == b.replacedBy && a.restored == b.restored
	})) && (sameSlice(v.fields, w.fields) || slices.EqualFunc(v.fields, w.fields, func(a, b member) bool {
		return a.key == b.key && a.value.equal(b.value)
	}))
}

func sameSlice[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// String describes the value for debugging.
func (v Value) String() string {
	var parts []string
	for _, r := range v.Refs {
		parts = append(parts, r.String())
	}
	text := strings.Join(parts, "|")
	for _, m := range v.fields {
		text += "{" + fieldName(m.key) + ": " + m.value.String() + "}"
	}
	return text
}
