package flow

import (
	"slices"
	"strings"
)

// typeKey starts the key of the field that stands for a type which only callers know.
const typeKey = "$type "

// TypeOf is a Const that names the struct, as "import/path.Type", that e points to, or points into
// or was read from by a path of fields such as "A.B". Where only callers know the type, it is
// symbolic until one of them does.
func (e Expr) TypeOf(path string) Expr { return e.Select(typeField(path)) }

// WithTypeOf is e, but with goType as its TypeOf(path). A model that reads through an interface says
// so in this way, since the fields that it names may elsewhere have been read under a type assertion.
func (e Expr) WithTypeOf(path string, goType Expr) Expr { return e.With(typeField(path), goType) }

func typeField(path string) string { return typeKey + strings.ReplaceAll(path, ".", " ") }

func (u *universe) typesOf(v Value, key string) Value {
	path := strings.Fields(strings.TrimPrefix(key, typeKey))
	var refs []Ref
	for _, r := range v.Refs {
		if r.Kind == Zero {
			continue // a nil pointer has no object
		}
		name, atom := holderType(r.Atom, path), u.unknown
		switch {
		case name == ambiguousType:
		case name != "":
			atom = u.named(Const, name, 0)
		case r.isInput():
			atom = u.step(r.Atom, Field, key)
		}
		refs = append(refs, Ref{Atom: atom, Settled: r.Settled, trail: r.trail})
	}
	return u.collect(refs)
}

func holderType(a *Atom, path []string) string {
	declared := ""
	for _, name := range slices.Backward(path) {
		if (a.Kind == Field || a.Kind == Address) && a.Name == name {
			declared, a = a.Owner, a.Parent
		}
	}
	if a.isAmbiguous() {
		return ambiguousType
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
	return a.typeName == ambiguousType || (a.Kind == Content || a.Kind == Changed) && a.Parent.typeName == ambiguousType
}

// hasTypeKey starts the key of the field that stands for the outcome of a type assertion which only
// callers can decide.
const hasTypeKey = "$is "

// hasType returns whether the interface v holds the type named in key. It is never certainly true:
// names do not tell a value from a pointer to it.
func (u *universe) hasType(v Value, key string) Value {
	var refs []Ref
	for _, r := range v.Refs {
		if r.typeName == "" && r.copyOf != nil {
			r.Atom = r.copyOf
		}
		atom, known := u.unknown, r.typeName != "" && r.typeName != ambiguousType
		switch {
		case known && r.typeName != strings.TrimPrefix(key, hasTypeKey):
			atom = u.zero
		case !known && r.isInput():
			atom = u.step(r.Atom, Field, key)
		}
		refs = append(refs, Ref{Atom: atom})
	}
	return u.collect(refs)
}
