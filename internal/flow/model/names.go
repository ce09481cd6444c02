package model

import (
	"go/types"
	"strings"
)

// TypeName returns "import/path.Type" for a named type or a pointer to one, and else "".
// Aliases are resolved, and type arguments are left out.
func TypeName(t types.Type) string {
	named := NamedOf(t)
	if named == nil || named.Obj().Pkg() == nil {
		return ""
	}
	return named.Obj().Pkg().Path() + "." + named.Obj().Name()
}

// NamedOf returns the named type that t is or points to, or nil.
func NamedOf(t types.Type) *types.Named {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	named, _ := t.(*types.Named)
	return named
}

// FuncName returns the name by which models and summaries know a function or method.
func FuncName(fn *types.Func) string {
	if recv := fn.Signature().Recv(); recv != nil {
		if name := TypeName(recv.Type()); name != "" {
			return name + "." + fn.Name()
		}
		return "interface." + fn.Name()
	}
	return PackagePath(fn) + "." + fn.Name()
}

// PackagePath returns the import path of an object's package, or "" for the universe.
func PackagePath(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

// ShortName drops the directories from a qualified name.
func ShortName(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

// BareName returns what follows the last dot of a qualified name.
func BareName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// Qualifier returns what comes before that dot: an import path, or for a method or a field its type.
func Qualifier(name string) string { return name[:max(0, strings.LastIndexByte(name, '.'))] }
