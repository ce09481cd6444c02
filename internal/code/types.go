package code

import "go/types"

// CoreType returns the underlying type of t, or for a type parameter that of its first term.
func CoreType(t types.Type) types.Type {
	param, ok := types.Unalias(t).(*types.TypeParam)
	if !ok {
		return t.Underlying()
	}
	return firstTerm(param.Underlying())
}

func firstTerm(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Union:
		return firstTerm(t.Term(0).Type())
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if term := firstTerm(embedded); !types.IsInterface(term) {
				return term
			}
		}
	}
	return t.Underlying()
}

// IsTypeParam reports whether t is a type parameter.
func IsTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

// IsBasic reports whether t is a basic type with one of these properties.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// IsScalar reports whether t is a boolean, a number or a string.
func IsScalar(t types.Type) bool { return IsBasic(t, types.IsConstType) }

// IsAggregate reports whether t is, or may be, a struct or an array.
func IsAggregate(t types.Type) bool {
	switch CoreType(t).(type) {
	case *types.Struct, *types.Array:
		return true
	}
	return IsTypeParam(t)
}

// ErrorType is the type error.
var ErrorType = types.Universe.Lookup("error").Type()

// IsError reports whether t is that type, or an alias of it.
func IsError(t types.Type) bool { return types.Identical(ErrorType, t) }

// IsReference reports whether copies of a value of this type share what it leads to.
func IsReference(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Map, *types.Slice, *types.Interface, *types.Signature:
		return true
	}
	return false
}

// Pointee returns what a pointer type points to, and any other type as it is.
func Pointee(t types.Type) types.Type {
	if pointer, ok := CoreType(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// FieldName returns the name of a field of a struct, or of one that a pointer leads to.
func FieldName(owner types.Type, index int) string {
	if record, ok := Pointee(owner).Underlying().(*types.Struct); ok {
		return record.Field(index).Name()
	}
	return "?"
}
