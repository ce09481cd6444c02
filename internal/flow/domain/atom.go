package domain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// An AtomKind says what an atom stands for.
type AtomKind uint8

// The first kinds are roots. The others are steps from a Parent.
const (
	Zero      AtomKind = iota // nil, "", false or 0; Parent, if any, is the Alloc that was born with it
	Const                     // a constant that is not zero; Name is its text, unquoted
	Func                      // the function called Name
	Param                     // the argument called Name; a closure's variables are arguments too
	Global                    // the address of the package variable called Name
	Alloc                     // the address of an object made at Pos
	Unknown                   // a value that unknown code produced at Pos
	Havoc                     // what unknown code may have left in *Parent
	FieldAddr                 // &Parent.Name
	Deref                     // *Parent, as it was before the function ran
	Field                     // Parent.Name
)

// An Atom is one thing that a value may be. Within a FuncInfo, equal atoms are the same pointer.
type Atom struct {
	Kind   AtomKind
	Parent *Atom
	Name   string      // for an Alloc, the function if it is a closure
	Label  model.Label // for an Alloc or Unknown, from the model that made it; for a Const, its declared name
	Pos    Pos
	// Declared is where a watched Const was declared, if it has a name.
	Declared Pos
	// Calls are the outermost calls through which an Alloc or Unknown arrived, innermost first.
	Calls [MaxCallContext]Pos
	// From holds what an Unknown was computed from. Unlabelled unknown steps are skipped.
	From []*Atom
	// Owner is the struct type that declares a Field or FieldAddr, as "import/path.Type", if known.
	Owner string

	TypeName string // the named type it points to or boxes, or ambiguousType
	Serial   int32  // tells apart the objects made at one position
	ID       int32
	Depth    uint8
	Root     *Atom  // where the steps to it begin
	alone    [1]Ref // the Refs of the value that is just this atom
	numbers  [numberingKinds]number
	CopyOf   *Atom // the pointer whose object this Alloc was copied from, and so whose type it has
	children []*Atom
	Call     CallNumber        // the unresolved call that this Unknown or Havoc comes from
	Judged   bool              // a callee saw the whole life of this Alloc
	Ran      bool              // this closure's effects are already accounted for
	Used     bool              // some event is about this Alloc, if only on a path that callers rule out
	RanBelow bool              // that was so in the callee that made it
	Prior    []model.EventKind // the uses that the Alloc's own package found, if it saw them all
	HasPrior bool
	Twin     TwinKey
}

const AmbiguousType = "?"

// Is reports whether a is of one of these kinds.
func (a *Atom) Is(kinds ...AtomKind) bool { return slices.Contains(kinds, a.Kind) }

// IsZero reports whether a is a zero value, or a field of one.
func (a *Atom) IsZero() bool { return a.Root.Kind == Zero }

// IsSymbolic reports whether a comes from a parameter or package variable, so that callers may know more.
func (a *Atom) IsSymbolic() bool { return a.Root.Kind == Param || a.Root.Kind == Global }

// IsUnknown reports whether a comes from code that is out of sight.
func (a *Atom) IsUnknown() bool { return a.Root.Kind == Unknown || a.Root.Kind == Havoc }

// IsLost reports whether a stands for a value that the engine gave up on, or never computes.
func (a *Atom) IsLost() bool { return a.Root.ID == TopID }

// Type returns the named type, as "import/path.Type", that a points to, or of which it is the
// whole content. It is empty if that is not known.
func (a *Atom) Type() string {
	switch {
	case a.TypeName == AmbiguousType:
		return ""
	case a.TypeName == "" && a.Parent != nil && a.Is(Zero, Deref, Havoc):
		return a.Parent.Type()
	}
	return a.TypeName
}

// Path returns the names of the fields that lead from a's root to a.
func (a *Atom) Path() []string {
	keys := a.Keys()
	for i, key := range keys {
		keys[i] = fieldName(key)
	}
	return keys
}

// FieldName returns the name of the field that a Field or FieldAddr selects.
func (a *Atom) FieldName() string { return fieldName(a.Name) }

func (a *Atom) Keys() []string {
	var keys []string
	for ; a != a.Root; a = a.Parent {
		if a.Kind != Deref {
			keys = append(keys, a.Name)
		}
	}
	slices.Reverse(keys)
	return keys
}

// Object returns the pointer to the whole object that a points into.
func (a *Atom) Object() *Atom {
	for a.Kind == FieldAddr {
		a = a.Parent
	}
	return a
}

// IsPointer reports whether anything can be loaded through a.
func (a *Atom) IsPointer() bool { return !a.IsZero() && a.Kind != Const && a.Kind != Func }

// isSet reports whether a is certainly not zero.
func (a *Atom) isSet() bool {
	return a.Is(Const, Func, Global, Alloc, FieldAddr)
}

func (a *Atom) IsClosure() bool { return a.Kind == Alloc && a.Name != "" }

func (a *Atom) NoteType(name string) {
	switch {
	case name == "" || !a.IsPointer() || a.Root.ID == TopID:
	case a.TypeName == "":
		a.TypeName = name
	case a.TypeName != name && a.Kind != Alloc:
		a.TypeName = AmbiguousType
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
	case Alloc:
		return fmt.Sprintf("new#%d(%s%s)", a.ID, a.Label, a.Name)
	case Unknown:
		return fmt.Sprintf("?%d%s", a.ID, a.Label)
	case Havoc:
		return fmt.Sprintf("changed(%s)", a.Parent)
	case FieldAddr:
		return fmt.Sprintf("&%s.%s", a.Parent, a.FieldName())
	case Deref:
		return fmt.Sprintf("(*%s)", a.Parent)
	default:
		return fmt.Sprintf("%s.%s", a.Parent, a.FieldName())
	}
}

// A field's key is its name, with "@" and its package after it if it is unexported, and with
// ignoredMark before it if the library ignores what is stored there.
const IgnoredMark = "~"

func fieldName(key string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(key, IgnoredMark), "@")
	return name
}

func IsIgnored(key string) bool { return strings.HasPrefix(key, IgnoredMark) }

// A CallNumber tells the unresolved calls of one function apart. They count from 1.
type CallNumber int16

// A TwinKey names the one object that twins stand for: the place where its making became
// conditional, and its number among that function's Allocs.
type TwinKey struct {
	Pos    Pos
	Serial int
}

// IsUnknownChange reports whether a only says that unknown code may have written to an object.
func (a *Atom) IsUnknownChange() bool { return a.Root.Kind == Havoc && !a.IsAwaited() }

// Whole returns the struct of which a is a field, however deep.
func (a *Atom) Whole() *Atom {
	for a.Kind == Field {
		a = a.Parent
	}
	return a
}

// Arrival returns the position in this function at which an Alloc or Unknown was made or returned.
func (a *Atom) Arrival() Pos {
	for _, pos := range slices.Backward(a.Calls[:]) {
		if pos != 0 {
			return pos
		}
	}
	return a.Pos
}

// IsAwaited reports whether a comes from an unresolved call.
func (a *Atom) IsAwaited() bool { return a.Root.Call != 0 }

// IsInput reports whether callers put a value of their own in a's place.
func (a *Atom) IsInput() bool { return a.Root.Kind == Param || a.IsAwaited() }

// IsOutOfSight reports whether not even callers will know what a is.
func (a *Atom) IsOutOfSight() bool { return a.IsUnknown() && !a.IsAwaited() }

// ParamIndex returns the number of a Param: the receiver first, and a closure's variables last.
func (a *Atom) ParamIndex() int { return int(a.Serial) }
