package typetable

import (
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// IsBoxed reports whether an interface holds a value of this type in an Alloc of its own.
func IsBoxed(t types.Type) bool {
	_, isPointer := t.Underlying().(*types.Pointer)
	return !isPointer && !types.IsInterface(t)
}

// A Table caches what the engine asks about types.
type Table struct {
	library  model.Library
	followed map[types.Type]bool
	names    map[*types.Named]string
	roles    map[*types.Named]model.RecordRole
	fields   map[*types.Var]*Field
	// ByName holds the types that were put in interfaces, whose promoted methods may be called.
	ByName     map[string]types.Type
	MethodSets typeutil.MethodSetCache
}

// A Field describes a field of a struct type.
type Field struct {
	Key         string // under which a value keeps it
	Name, Owner string
	Display     string // for traces
	Watched     bool   // it has Read and Write events
}

// New returns an empty table.
func New(library model.Library) *Table {
	return &Table{
		library:  library,
		followed: map[types.Type]bool{},
		names:    map[*types.Named]string{},
		roles:    map[*types.Named]model.RecordRole{},
		fields:   map[*types.Var]*Field{},
		ByName:   map[string]types.Type{},
	}
}

// NameOf is model.TypeName, cached.
func (tt *Table) NameOf(t types.Type) string {
	named := model.NamedOf(t)
	if named == nil {
		return ""
	}
	name, ok := tt.names[named]
	if !ok {
		name = model.TypeName(named)
		tt.names[named] = name
	}
	return name
}

// RoleOf returns the role of a struct type, or of the one that t points to.
func (tt *Table) RoleOf(t types.Type) model.RecordRole {
	named := model.NamedOf(t)
	if named == nil {
		return model.NoRecord
	}
	role, ok := tt.roles[named]
	if !ok {
		if _, isStruct := named.Underlying().(*types.Struct); isStruct {
			role = tt.library.RecordRole(named)
		}
		tt.roles[named] = role
	}
	return role
}

// Follows reports whether values of type t are worth following.
func (tt *Table) Follows(t types.Type) bool {
	if basic, ok := t.(*types.Basic); ok {
		return basic.Kind() != types.Byte
	}
	followed, ok := tt.followed[t]
	if !ok {
		tt.followed[t] = true // for types that contain themselves
		followed = tt.worthFollowing(t)
		tt.followed[t] = followed
	}
	return followed
}

func (tt *Table) worthFollowing(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return t != code.ErrorType && !tt.library.IgnoresType(model.PackagePath(t.Obj()), t.Obj().Name()) && !isDocument(t)
	case *types.Pointer:
		// A callee may add to a list in a record, whatever its elements are.
		list, isList := t.Elem().(*types.Slice)
		return tt.Follows(t.Elem()) || isList && tt.RoleOf(list.Elem()) == model.PartOfRecord
	case *types.Slice:
		return tt.Follows(t.Elem())
	case *types.Array:
		return tt.Follows(t.Elem())
	}
	return true
}

// isDocument reports whether t is a wide struct that holds its own kind in several exported fields, as a JSON
// schema does. Code that walks one reaches more paths than are worth following.
func isDocument(t *types.Named) bool {
	const manyFields, manyChildren = 16, 3
	record, ok := t.Underlying().(*types.Struct)
	if !ok || record.NumFields() < manyFields {
		return false
	}
	children := 0
	for field := range record.Fields() {
		element := field.Type()
		if container, ok := element.(interface{ Elem() types.Type }); ok {
			element = container.Elem()
		}
		if field.Exported() && model.NamedOf(element) == t {
			children++
		}
	}
	return children >= manyChildren
}

// FieldOf describes field i of a struct, or of the struct that a pointer points to.
func (tt *Table) FieldOf(t types.Type, i int) *Field {
	t = code.Pointee(t)
	field := code.CoreType(t).(*types.Struct).Field(i)
	owner := tt.NameOf(t)
	if info := tt.fields[field]; info != nil && info.Owner == owner {
		return info
	}
	info := &Field{Key: field.Name(), Name: field.Name(), Owner: owner, Display: "field " + field.Name()}
	if !field.Exported() {
		info.Key += "@" + model.PackagePath(field)
	}
	if owner != "" {
		info.Display = model.ShortName(owner) + "." + field.Name()
		info.Watched = tt.library.WatchesField(owner, field.Name())
		if tt.library.IgnoresField(model.NamedOf(t), field) {
			info.Key = domain.IgnoredMark + info.Key
		}
	}
	tt.fields[field] = info
	return info
}
