package domain

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
)

func (u *Universe) typesOf(v Value, key string) Value {
	path := strings.Fields(strings.TrimPrefix(key, model.TypeKey))
	var refs []Ref
	for _, r := range v.Refs {
		if r.Kind == Zero {
			continue // a nil pointer has no object
		}
		name, atom := holderType(r.Atom, path), u.Top
		switch {
		case name == AmbiguousType:
		case name != "":
			atom = u.Named(Const, name, 0)
		case r.IsInput():
			atom = u.Step(r.Atom, Field, key)
		}
		refs = append(refs, Ref{Atom: atom, SeenInCallee: r.SeenInCallee, Trace: r.Trace})
	}
	return u.Collect(refs)
}

func holderType(a *Atom, path []string) string {
	declared := ""
	for _, name := range slices.Backward(path) {
		if (a.Kind == Field || a.Kind == FieldAddr) && a.Name == name {
			declared, a = a.Owner, a.Parent
		}
	}
	if a.isAmbiguous() {
		return AmbiguousType
	}
	for _, name := range []string{a.Type(), declared} {
		// An embedded struct has the name of its field, and callers may know what it is part of.
		if name != "" && !slices.Contains(path, name[strings.LastIndexByte(name, '.')+1:]) {
			return name
		}
	}
	return ""
}

// isAmbiguous reports whether a points to, or is the content of, an object that has different types on different paths.
func (a *Atom) isAmbiguous() bool {
	return a.TypeName == AmbiguousType || a.Is(Deref, Havoc) && a.Parent.TypeName == AmbiguousType
}

// HasTypeKey starts the key of the field that stands for the outcome of a type assertion which only
// callers can decide.
const HasTypeKey = "$is "

// HasType returns whether the interface v holds the type named in key. It is never certainly true:
// names do not tell a value from a pointer to it.
func (u *Universe) HasType(v Value, key string) Value {
	var refs []Ref
	for _, r := range v.Refs {
		if r.TypeName == "" && r.CopyOf != nil {
			r.Atom = r.CopyOf
		}
		atom, known := u.Top, r.TypeName != "" && r.TypeName != AmbiguousType
		switch {
		case known && r.TypeName != strings.TrimPrefix(key, HasTypeKey):
			atom = u.Zero
		case !known && r.IsInput():
			atom = u.Step(r.Atom, Field, key)
		}
		refs = append(refs, Ref{Atom: atom})
	}
	return u.Collect(refs)
}

// A function often picks its result by comparing an argument with constants. The outcome of such a
// comparison is a field of the argument, which callers work out. A list of constants follows each key.
const (
	OneOfKey  = "$one of "
	NoneOfKey = "$none of "
	Separator = "\x00"
)

// Compare returns the outcome that key names, for each alternative of v.
func (u *Universe) Compare(v Value, key string) Value {
	list, isOneOf := strings.CutPrefix(key, OneOfKey)
	constants := strings.Split(strings.TrimPrefix(list, NoneOfKey), Separator)
	var refs []Ref
	for _, r := range v.Refs {
		atom := u.Top
		switch {
		case r.IsInput():
			atom = u.Step(r.Atom, Field, key)
		case r.Kind != Const && (!r.IsZero() || r.Open):
		case r.Kind == Const && slices.Contains(constants, r.Name) == isOneOf, r.IsZero() && slices.Contains(constants, "") == isOneOf:
			atom = u.Named(Const, "true", 0)
		default:
			atom = u.Zero
		}
		refs = append(refs, Ref{Atom: atom})
	}
	return u.Collect(refs)
}

// The first strings of a list, such as a command's arguments, are told apart where their index is
// constant. Each is a field, beside the Element that holds them all.
const (
	IndexKey   = "[#"
	MaxIndexed = 16
)

// indexed returns the string that a list holds under a key. What was stored at no known index may be there too.
func (u *Universe) indexed(list Value, key string) Value {
	i, stored := list.Find(key)
	_, hasElements := list.Find(model.Element)
	switch {
	case !stored && !hasElements:
		return u.inherited(list, key)
	case !stored:
		return u.Field(list, model.Element)
	}
	return u.Join(list.Fields[i].Value, u.Field(list, model.Element).Edit(func(r *Ref) bool {
		return r.Name != model.Element && !slices.ContainsFunc(list.Fields, func(m Member) bool {
			return strings.HasPrefix(m.Key, IndexKey) && m.Value.Has(r.Atom)
		})
	}))
}
