package flow

import (
	"fmt"
	"slices"
	"strings"
)

// An AtomKind says what an atom stands for.
type AtomKind uint8

// The first kinds are roots. The others are steps from a Parent.
const (
	Zero    AtomKind = iota // nil, "", false or 0; Parent, if any, is the Site that was born with it
	Const                   // a constant that is not zero; Name is its text, unquoted
	Func                    // the function called Name
	Param                   // the argument called Name; a closure's variables are arguments too
	Global                  // the address of the package variable called Name
	Site                    // the address of an object made at Pos
	Opaque                  // a value that unknown code produced at Pos
	Changed                 // what unknown code may have left in *Parent
	Address                 // &Parent.Name
	Content                 // *Parent, as it was before the function ran
	Field                   // Parent.Name
)

// Element is the field that stands for all the elements of an array, slice or map.
const Element = "[]"

// A Label is a library's name for a sort of object or opaque value.
type Label string

// An Atom is one thing that a value may be. Within a Body, equal atoms are the same pointer.
type Atom struct {
	Kind   AtomKind
	Parent *Atom
	Name   string // for a Site, the function if it is a closure
	Label  Label  // for a Site or Opaque, from the model that made it; for a Const, its declared name
	Pos    Pos
	// Declared is where a watched Const was declared, if it has a name.
	Declared Pos
	// Calls are the outermost calls through which a Site or Opaque arrived, innermost first.
	Calls [maxCallContext]Pos
	// From holds what an Opaque was computed from. Unlabelled opaque steps are skipped.
	From []*Atom
	// Owner is the struct type that declares a Field or Address, as "import/path.Type", if known.
	Owner string

	typeName string // the named type it points to or boxes, or ambiguousType
	serial   int32  // tells apart the objects made at one position
	id       int32
	depth    uint8
	root     *Atom
	alone    [1]Ref // the Refs of the value that is just this atom
	numbers  [numberingSorts]number
	copyOf   *Atom // the pointer whose object this Site was copied from, and so whose type it has
	children []*Atom
	call     callNumber  // the pending call that this Opaque or Changed comes from
	judged   bool        // a callee saw the whole life of this Site
	ran      bool        // this closure's effects are already accounted for
	used     bool        // some event is about this Site, if only on a path that callers rule out
	ranBelow bool        // that was so in the callee that made it
	fallback bool        // this Site is made only where a value of its type was found to be nil
	prior    []EventKind // the uses that the Site's own package found, if it saw them all
	hasPrior bool
	twin     twinKey
}

const ambiguousType = "?"

// Root returns the atom at which the steps to a begin.
func (a *Atom) Root() *Atom { return a.root }

// IsZero reports whether a is a zero value, or a field of one.
func (a *Atom) IsZero() bool { return a.root.Kind == Zero }

// IsSymbolic reports whether a comes from a parameter or package variable, so that callers may know more.
func (a *Atom) IsSymbolic() bool { return a.root.Kind == Param || a.root.Kind == Global }

// IsUnknown reports whether a comes from code that is out of sight.
func (a *Atom) IsUnknown() bool { return a.root.Kind == Opaque || a.root.Kind == Changed }

// IsLost reports whether a stands for a value that the engine gave up on, or never computes.
func (a *Atom) IsLost() bool { return a.root.id == unknownID }

// IsFallback reports whether a channel is made only because another was found to be nil.
func (a *Atom) IsFallback() bool { return a.fallback }

// HasUses reports whether the functions that a Site has come through use it on any path, also on
// one that their callers rule out.
func (a *Atom) HasUses() bool { return a.used }

// Type returns the named type, as "import/path.Type", that a points to, or of which it is the
// whole content. It is empty if that is not known.
func (a *Atom) Type() string {
	switch {
	case a.typeName == ambiguousType:
		return ""
	case a.typeName == "" && a.Parent != nil && (a.Kind == Zero || a.Kind == Content || a.Kind == Changed):
		return a.Parent.Type()
	}
	return a.typeName
}

// Path returns the names of the fields that lead from a's root to a.
func (a *Atom) Path() []string {
	keys := a.keys()
	for i, key := range keys {
		keys[i] = fieldName(key)
	}
	return keys
}

// FieldName returns the name of the field that a Field or Address selects.
func (a *Atom) FieldName() string { return fieldName(a.Name) }

func (a *Atom) keys() []string {
	var keys []string
	for ; a != a.root; a = a.Parent {
		if a.Kind != Content {
			keys = append(keys, a.Name)
		}
	}
	slices.Reverse(keys)
	return keys
}

// object returns the pointer to the whole object that a points into.
func (a *Atom) object() *Atom {
	for a.Kind == Address {
		a = a.Parent
	}
	return a
}

// isPointer reports whether anything can be loaded through a.
func (a *Atom) isPointer() bool { return !a.IsZero() && a.Kind != Const && a.Kind != Func }

// isSet reports whether a is certainly not zero.
func (a *Atom) isSet() bool {
	return a.Kind == Const || a.Kind == Func || a.Kind == Global || a.Kind == Site || a.Kind == Address
}

func (a *Atom) isClosure() bool { return a.Kind == Site && a.Name != "" }

func (a *Atom) noteType(name string) {
	switch {
	case name == "" || !a.isPointer() || a.root.id == unknownID:
	case a.typeName == "":
		a.typeName = name
	case a.typeName != name && a.Kind != Site:
		a.typeName = ambiguousType
	}
}

// String describes the atom for debugging.
func (a *Atom) String() string {
	switch a.Kind {
	case Zero:
		if a.Parent == nil {
			return "zero"
		}
		return fmt.Sprintf("zero(%s)", a.Parent)
	case Const:
		return fmt.Sprintf("%q", a.Name)
	case Func, Param:
		return a.Name
	case Global:
		return "&" + a.Name
	case Site:
		return fmt.Sprintf("new#%d(%s%s)", a.id, a.Label, a.Name)
	case Opaque:
		return fmt.Sprintf("?%d%s", a.id, a.Label)
	case Changed:
		return fmt.Sprintf("changed(%s)", a.Parent)
	case Address:
		return fmt.Sprintf("&%s.%s", a.Parent, a.FieldName())
	case Content:
		return fmt.Sprintf("(*%s)", a.Parent)
	default:
		return fmt.Sprintf("%s.%s", a.Parent, a.FieldName())
	}
}

// A field's key is its name, with "@" and its package after it if it is unexported, and with
// ignoredMark before it if the library ignores what is stored there.
const ignoredMark = "~"

func fieldName(key string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(key, ignoredMark), "@")
	return name
}

func isIgnored(key string) bool { return strings.HasPrefix(key, ignoredMark) }
