package graph

import "strings"

// A TypeRef names a type, as in "*import/path.List[=import/path.Item]". Its first character is a mark that says how
// its values are kept, and "$a" stands for the first type argument of the function that it is in. Types with no name
// are told apart only by their sort. Several are joined by commas.
type TypeRef string

// The marks.
const (
	markUntracked = '!'
	markScalar    = '#'
	markReference = '*'
	markInterface = '~'
	markStruct    = '='

	marks = "!#*~="
)

// Name returns the name of the type, or of the one that it points to, without type arguments.
func (t TypeRef) Name() string {
	name, _, _ := strings.Cut(strings.TrimLeft(string(t), marks), "[")
	return name
}

// Is reports whether two refer to one type, or to a type and a pointer to it.
func (t TypeRef) Is(other TypeRef) bool {
	return strings.TrimLeft(string(t), marks) == strings.TrimLeft(string(other), marks)
}

// IsExactly reports whether two surely refer to one type. A type with no name, such as a slice, may stand for several.
func (t TypeRef) IsExactly(other TypeRef) bool {
	isNamed := strings.Contains(t.Name(), ".") || t.Shape() == Scalar && t.Name() != "Slice"
	return isNamed && t.Is(other) && t.Shape() == other.Shape()
}

// IsInterface reports whether the type is one.
func (t TypeRef) IsInterface() bool { return t != "" && t[0] == markInterface }

// Shape returns that of the type's values.
func (t TypeRef) Shape() Shape {
	if t == "" {
		return Untracked
	}
	switch t[0] {
	case markUntracked:
		return Untracked
	case markScalar:
		return Scalar
	case markStruct:
		return Struct
	case '$':
		return Generic
	}
	return Reference
}

// Arguments returns the type arguments.
func (t TypeRef) Arguments() TypeRef {
	_, list, _ := strings.Cut(string(t), "[")
	return TypeRef(strings.TrimSuffix(list, "]"))
}

// With puts type arguments in place of the parameters.
func (t TypeRef) With(arguments TypeRef) TypeRef {
	if arguments == "" || !strings.Contains(string(t), "$") {
		return t
	}
	var pairs []string
	depth, start := 0, 0
	for i, c := range arguments + "," {
		switch {
		case c == '[':
			depth++
		case c == ']':
			depth--
		case c == ',' && depth == 0:
			pairs, start = append(pairs, string(typeParam(len(pairs)/2)), string(arguments[start:i])), i+1
		}
	}
	return TypeRef(strings.NewReplacer(pairs...).Replace(string(t)))
}

func typeParam(index int) TypeRef { return TypeRef("$" + string(rune('a'+index))) }
