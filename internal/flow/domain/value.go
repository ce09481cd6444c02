package domain

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// A Ref is one alternative of a value: an atom, and how it got there.
type Ref struct {
	*Atom
	// SeenInCallee says that a callee's FuncInfo had this same atom in this same event, so that whatever
	// follows from it alone has been said there.
	SeenInCallee bool
	// NotEqual says that a comparison has shown that it is not a watched constant.
	NotEqual bool
	// Copied says that it was reached through a copy: it has the atom's value, but may lie in other memory.
	Copied bool

	NonZero  bool // a test has shown that it is not zero
	Open     bool // it is zero now, but callers can set it before the event happens
	Restored bool // it was written back to the place that it came from
	// ReplacedBy is the unresolved call that may since have overwritten it, where it lay in an object.
	ReplacedBy CallNumber
	Unless     *Atom // it is a fallback, taken only if this atom is zero
	Trace      *Trace
}

// Hops returns the steps that the atom took, from where it was made.
func (r Ref) Hops() []Hop { return r.Trace.AppendTo(nil) }

// A Value is all that an expression may be. It is immutable. With no Refs, it is never computed.
//
// For a struct, Refs are the structs that it was copied from, and the fields written since are kept
// beside them. A copy of a struct therefore has the Refs of the original.
type Value struct {
	Refs   []Ref // sorted by atom
	Fields []Member
}

type Member struct {
	Key   string
	Value Value
}

// same reports whether two members share their memory.
func (m Member) same(n Member) bool {
	return m.Key == n.Key && sameSlice(m.Value.Refs, n.Value.Refs) && sameSlice(m.Value.Fields, n.Value.Fields)
}

func Only(a *Atom) Value { return Value{Refs: a.alone[:]} }

func (v Value) IsEmpty() bool { return len(v.Refs) == 0 && len(v.Fields) == 0 }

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
func (v Value) IsZero() bool { return v.All(func(r Ref) bool { return r.IsZero() && !r.Open }) }

// IsSet reports whether v is certainly not zero.
func (v Value) IsSet() bool { return v.All(func(r Ref) bool { return r.NonZero || r.isSet() }) }

// IsEachElement reports whether all that v may be lies in the elements of a list or a map.
func (v Value) IsEachElement() bool {
	return v.All(func(r Ref) bool { return slices.Contains(r.Keys(), model.Element) })
}

// Written returns the names of the fields in which a struct may differ from its Refs.
func (v Value) Written() []string {
	var names []string
	for _, m := range v.Fields {
		if !m.Value.isFieldOf(v, m.Key) {
			names = append(names, fieldName(m.Key))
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

func (v Value) Find(key string) (int, bool) {
	return slices.BinarySearchFunc(v.Fields, key, func(m Member, key string) int { return strings.Compare(m.Key, key) })
}

func (v Value) With(key string, field Value) Value {
	i, found := v.Find(key)
	fields := make([]Member, 0, len(v.Fields)+1)
	fields = append(append(fields, v.Fields[:i]...), Member{key, field})
	if found {
		i++
	}
	return Value{v.Refs, append(fields, v.Fields[i:]...)}
}

// Each visits the alternatives of v and of all its written fields.
func (v Value) Each(visit func(Ref)) {
	for _, r := range v.Refs {
		visit(r)
	}
	for _, m := range v.Fields {
		m.Value.Each(visit)
	}
}

// Edit changes or drops the alternatives of v. It must keep their atoms.
func (v Value) Edit(change func(*Ref) (keep bool)) Value {
	refs := make([]Ref, len(v.Refs))
	n := 0
	for _, r := range v.Refs {
		if refs[n] = r; change(&refs[n]) {
			n++
		}
	}
	return Value{refs[:n], v.Fields}
}

// EditAll is edit for v and all its written fields.
func (v Value) EditAll(change func(*Ref) (keep bool)) Value {
	v = v.Edit(change)
	v.Fields = slices.Clone(v.Fields)
	for i, m := range v.Fields {
		v.Fields[i].Value = m.Value.EditAll(change)
	}
	return v
}

func (v Value) Through(t *Trace) Value {
	if t == nil {
		return v
	}
	return v.Edit(func(r *Ref) bool { r.Trace = r.Trace.Then(t); return true })
}

// KnownSet is v on a path where a test has shown that it is not zero.
func (v Value) KnownSet() Value {
	if v.All(func(r Ref) bool { return r.NonZero && !r.IsZero() }) {
		return v
	}
	return v.Edit(func(r *Ref) bool { r.NonZero = true; return !r.IsZero() || r.Open })
}

// FallbackFor is v on a path that is taken only if a is zero.
func (v Value) FallbackFor(a *Atom) Value {
	if a == nil || len(v.Fields) > 0 {
		return v
	}
	return v.Edit(func(r *Ref) bool {
		if r.Unless == nil {
			r.Unless = a
		}
		return true
	})
}

// AsCopy is v as a deep copy has it.
func (v Value) AsCopy() Value {
	if len(v.Fields) == 0 && v.All(func(r Ref) bool { return r.Copied }) {
		return v
	}
	return v.EditAll(func(r *Ref) bool { r.Copied = true; return true })
}

// ReplacedWith is v as it is read or written through a pointer, which an unresolved call may have replaced.
func (v Value) ReplacedWith(pointer Ref) Value {
	if pointer.ReplacedBy == 0 {
		return v
	}
	return v.EditAll(func(r *Ref) bool { r.ReplacedBy = cmp.Or(r.ReplacedBy, pointer.ReplacedBy); return true })
}

// Equal ignores traces, which would otherwise grow around every loop.
func (v Value) Equal(w Value) bool {
	return (sameSlice(v.Refs, w.Refs) || slices.EqualFunc(v.Refs, w.Refs, func(a, b Ref) bool {
		a.Trace, a.Open = b.Trace, b.Open
		return a == b
	})) && (sameSlice(v.Fields, w.Fields) || slices.EqualFunc(v.Fields, w.Fields, func(a, b Member) bool {
		return a.Key == b.Key && a.Value.Equal(b.Value)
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
	for _, m := range v.Fields {
		text += "{" + fieldName(m.Key) + ": " + m.Value.String() + "}"
	}
	return text
}

var HashSeed = maphash.MakeSeed()

func (v Value) Hash(h uint64) uint64 {
	for _, r := range v.Refs {
		id := uint64(r.ID) + 1
		if isModelField := strings.HasPrefix(r.Name, "$"); isModelField && r.IsZero() && !r.Open {
			id = 0 // no rule asks which object lacks a field that only models know
		}
		if h = Mix(h, id); r.NonZero {
			h = Mix(h, 1)
		}
		if r.Copied {
			h = Mix(h, 2)
		}
	}
	for _, m := range v.Fields {
		h = m.Value.Hash(Mix(h, maphash.String(HashSeed, m.Key)))
	}
	return h
}

func Mix(h, x uint64) uint64 { return maphash.Comparable(HashSeed, [2]uint64{h, x}) }
