package domain

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// Join returns the value that may be v or w.
func (u *Universe) Join(v, w Value) Value {
	switch {
	case v.IsEmpty():
		return w
	case w.IsEmpty():
		return v
	}
	joined := Value{Refs: u.Union(v.Refs, w.Refs)}
	if sameSlice(v.Fields, w.Fields) {
		joined.Fields = v.Fields
		return joined
	}
	a, b := v.Fields, w.Fields
	shared := true // so far the fields are v's own, and need no copy
	for n := 0; len(a) > 0 || len(b) > 0; n++ {
		var m Member
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].Key < b[0].Key:
			m, a = Member{a[0].Key, u.Join(a[0].Value, u.inherited(w, a[0].Key))}, a[1:]
		case len(a) == 0 || b[0].Key < a[0].Key:
			m, b = Member{b[0].Key, u.Join(u.inherited(v, b[0].Key), b[0].Value)}, b[1:]
		default:
			m, a, b = Member{a[0].Key, u.Join(a[0].Value, b[0].Value)}, a[1:], b[1:]
		}
		if shared && n < len(v.Fields) && m.same(v.Fields[n]) {
			joined.Fields = v.Fields[:n+1]
			continue
		}
		if shared {
			joined.Fields, shared = append(make([]Member, 0, n+1+max(len(a), len(b))), joined.Fields...), false
		}
		joined.Fields = append(joined.Fields, m)
	}
	return joined
}

// A Joiner joins many values. Joining them two at a time would copy the first once for each of the others.
type Joiner struct {
	joined Value
	// loose are the alternatives of the values with no fields that have come since, at the end of the universe's stack.
	loose int
}

// Include adds a value. Joiners may nest, as calls do.
func (u *Universe) Include(j *Joiner, v Value) {
	if j.joined.IsEmpty() || len(v.Fields) > 0 || len(j.joined.Fields) > 0 {
		j.joined = u.Join(u.Joined(j), v)
		return
	}
	u.loose, j.loose = append(u.loose, v.Refs...), j.loose+len(v.Refs)
}

// Joined returns the value that may be any of those so far.
func (u *Universe) Joined(j *Joiner) Value {
	if j.loose > 0 {
		start := len(u.loose) - j.loose
		j.joined.Refs, j.loose = u.Union(j.joined.Refs, u.distinct(u.loose[start:])), 0
		if isOnStack := &j.joined.Refs[0] == &u.loose[start]; isOnStack {
			j.joined.Refs = slices.Clone(j.joined.Refs)
		}
		u.loose = u.loose[:start]
	}
	return j.joined
}

func (u *Universe) Union(a, b []Ref) []Ref {
	switch {
	case len(b) == 0 || sameSlice(a, b):
		return a
	case len(a) == 0:
		return b
	}
	refs, i, j := u.scratch[:0], 0, 0
	for i < len(a) && j < len(b) {
		switch {
		case a[i].ID < b[j].ID:
			refs, i = append(refs, a[i]), i+1
		case a[i].ID > b[j].ID:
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
func (u *Universe) merge(a, b Ref) Ref {
	if a.SeenInCallee && !b.SeenInCallee || a.Trace == nil {
		a.Trace = b.Trace
	}
	a.SeenInCallee = a.SeenInCallee && b.SeenInCallee
	a.NonZero, a.NotEqual = a.NonZero && b.NonZero, a.NotEqual && b.NotEqual
	a.Open, a.Restored = a.Open || b.Open, a.Restored || b.Restored
	a.Copied = a.Copied || b.Copied
	// A value counts as replaced only if it is on both sides, or by the call that counts as made on both.
	isReplacedOnBoth := u.Shortcut != 0 && b.ReplacedBy == u.Shortcut
	isIntactOnOne := b.ReplacedBy == 0 && a.ReplacedBy != u.Shortcut
	if isReplacedOnBoth || isIntactOnOne {
		a.ReplacedBy = b.ReplacedBy
	}
	if a.Unless != b.Unless {
		a.Unless = nil
	}
	return a
}

func (u *Universe) bounded(refs []Ref) []Ref {
	u.Spend(len(refs))
	if len(refs) > maxUnknownAtoms {
		refs = u.withFewUnknowns(refs)
	}
	if len(refs) <= MaxAtoms {
		return refs
	}
	u.Passed = "alternatives in a value"
	if refs[0].Atom != u.Top {
		refs = slices.Insert(refs, 0, Ref{Atom: u.Top})
	}
	for _, r := range refs[MaxAtoms:] {
		u.Lost = append(u.Lost, r.Atom)
	}
	return refs[:MaxAtoms]
}

// withFewUnknowns merges a crowd of nameless unknown values into one. Each would otherwise grow
// its own fields and pointers, to no purpose.
func (u *Universe) withFewUnknowns(refs []Ref) []Ref {
	count := 0
	kept := slices.DeleteFunc(refs, func(r Ref) bool {
		if !r.IsOutOfSight() || r.Root.Label != "" {
			return false
		}
		if count++; count > maxUnknownAtoms && r.Root.Kind == Unknown && r.Kind != Unknown {
			u.Lost = append(u.Lost, r.Atom) // it may have been read from an unexported field
		}
		return count > maxUnknownAtoms
	})
	if count > maxUnknownAtoms && kept[0].Atom != u.Top {
		kept = slices.Insert(kept, 0, Ref{Atom: u.Top})
	}
	return kept
}

// Collect makes a value of alternatives in any order. It takes over the slice, as scratch.
func (u *Universe) Collect(refs []Ref) Value {
	switch u.scratch = refs; {
	case len(refs) == 0:
		return Value{}
	case len(refs) == 1 && refs[0] == refs[0].alone[0]:
		return Only(refs[0].Atom)
	case len(refs) == 1:
		return Value{Refs: []Ref{refs[0]}}
	}
	return Value{Refs: slices.Clone(u.bounded(u.distinct(refs)))}
}

// distinct sorts alternatives in place, and merges those of one atom.
func (u *Universe) distinct(refs []Ref) []Ref {
	slices.SortStableFunc(refs, func(a, b Ref) int { return int(a.ID - b.ID) })
	distinct := refs[:1]
	for _, r := range refs[1:] {
		if last := &distinct[len(distinct)-1]; last.Atom == r.Atom {
			*last = u.merge(*last, r)
		} else {
			distinct = append(distinct, r)
		}
	}
	return distinct
}

// Field selects a field of a struct value.
func (u *Universe) Field(v Value, key string) Value {
	if strings.HasPrefix(key, IndexKey) {
		return u.indexed(v, key)
	}
	if i, found := v.Find(key); found {
		return v.Fields[i].Value
	}
	return u.inherited(v, key)
}

// inherited selects a field of the structs that v was copied from.
func (u *Universe) inherited(v Value, key string) Value {
	if strings.HasPrefix(key, HasTypeKey) {
		return u.HasType(v, key)
	}
	if strings.HasPrefix(key, model.TypeKey) {
		return u.typesOf(v, key)
	}
	if strings.HasPrefix(key, OneOfKey) || strings.HasPrefix(key, NoneOfKey) {
		return u.Compare(v, key)
	}
	refs := u.scratch[:0]
	for _, r := range v.Refs {
		switch {
		case r.isSet(): // not a struct
		case r.IsZero() && IsIgnored(key):
			refs = append(refs, Ref{Atom: u.Top})
		default:
			refs = append(refs, Ref{
				Atom: u.Step(r.Atom, Field, key), SeenInCallee: r.SeenInCallee, Open: r.Open, Copied: r.Copied,
				ReplacedBy: r.ReplacedBy, Trace: r.Trace,
			})
		}
	}
	return u.Collect(refs)
}

// Address returns pointers to a field of the structs that v points to.
func (u *Universe) Address(v Value, key string) Value {
	refs := u.scratch[:0]
	for _, r := range v.Refs {
		if r.IsPointer() {
			refs = append(refs, Ref{Atom: u.Step(r.Atom, FieldAddr, key), Copied: r.Copied, ReplacedBy: r.ReplacedBy})
		}
	}
	return u.Collect(refs)
}

// NoteOwner records the struct type in which the field or address v was selected.
func NoteOwner(v Value, key, owner string) {
	for _, r := range v.Refs {
		isThatField := r.Name == key && r.Kind >= FieldAddr
		lacksOwner := r.Owner == "" && !r.IsLost()
		if isThatField && lacksOwner && !r.Parent.isAmbiguous() {
			r.Owner = owner
		}
	}
}

// Drop lets what v leads to escape at the function's end, since v is no longer followed.
func (u *Universe) Drop(v Value) {
	v.Each(func(r Ref) { u.Lost = append(u.Lost, r.Atom) })
}

func (u *Universe) SelectPath(v Value, path string) Value {
	for key := range strings.SplitSeq(path, ".") {
		v = u.Field(v, key)
	}
	return v
}

func (u *Universe) WithPath(v Value, path string, field Value) Value {
	key, rest, nested := strings.Cut(path, ".")
	if nested {
		field = u.WithPath(u.Field(v, key), rest, field)
	}
	return v.With(key, field)
}

func (u *Universe) FirstSet(alternatives []Value) Value {
	var v Value
	var earlier *Atom
	for i, alternative := range alternatives {
		if i == len(alternatives)-1 || alternative.IsSet() {
			return u.Join(v, alternative.FallbackFor(earlier))
		}
		v = u.Join(v, alternative.KnownSet().FallbackFor(earlier))
		if a := alternative.Only(); earlier == nil && a != nil && a.IsSymbolic() {
			earlier = a
		}
	}
	return Only(u.Zero)
}
