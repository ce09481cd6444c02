package flow

import (
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

func pointee(t types.Type) types.Type {
	if pointer, ok := code.CoreType(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func isScalar(t types.Type) bool { return code.IsBasic(t, types.IsConstType) }

// isBoxed reports whether an interface holds a value of this type in an Alloc of its own.
func isBoxed(t types.Type) bool {
	_, isPointer := t.Underlying().(*types.Pointer)
	return !isPointer && !types.IsInterface(t)
}

// A typeTable caches what the engine asks about types.
type typeTable struct {
	library  model.Library
	followed map[types.Type]bool
	names    map[*types.Named]string
	roles    map[*types.Named]model.RecordRole
	fields   map[*types.Var]*fieldInfo
	// byName holds the types that were put in interfaces, whose promoted methods may be called.
	byName     map[string]types.Type
	methodSets typeutil.MethodSetCache
}

type fieldInfo struct {
	key, name, owner string
	display          string // for traces
	watched          bool
}

func newTypeTable(library model.Library) *typeTable {
	return &typeTable{
		library:  library,
		followed: map[types.Type]bool{},
		names:    map[*types.Named]string{},
		roles:    map[*types.Named]model.RecordRole{},
		fields:   map[*types.Var]*fieldInfo{},
		byName:   map[string]types.Type{},
	}
}

func (tt *typeTable) typeName(t types.Type) string {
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

// roleOf returns the role of a struct type, or of the one that t points to.
func (tt *typeTable) roleOf(t types.Type) model.RecordRole {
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

// follows reports whether values of type t are worth following.
func (tt *typeTable) follows(t types.Type) bool {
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

func (tt *typeTable) worthFollowing(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return t != code.ErrorType && !tt.library.IgnoresType(model.PackagePath(t.Obj()), t.Obj().Name()) && !isDocument(t)
	case *types.Pointer:
		// A callee may add to a list in a record, whatever its elements are.
		list, isList := t.Elem().(*types.Slice)
		return tt.follows(t.Elem()) || isList && tt.roleOf(list.Elem()) == model.PartOfRecord
	case *types.Slice:
		return tt.follows(t.Elem())
	case *types.Array:
		return tt.follows(t.Elem())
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

// fieldOf describes field i of a struct, or of the struct that a pointer points to.
func (tt *typeTable) fieldOf(t types.Type, i int) *fieldInfo {
	t = pointee(t)
	field := code.CoreType(t).(*types.Struct).Field(i)
	owner := tt.typeName(t)
	if info := tt.fields[field]; info != nil && info.owner == owner {
		return info
	}
	info := &fieldInfo{key: field.Name(), name: field.Name(), owner: owner, display: "field " + field.Name()}
	if !field.Exported() {
		info.key += "@" + model.PackagePath(field)
	}
	if owner != "" {
		info.display = model.ShortName(owner) + "." + field.Name()
		info.watched = tt.library.WatchesField(owner, field.Name())
		if tt.library.IgnoresField(owner, field.Name()) {
			info.key = domain.IgnoredMark + info.key
		}
	}
	tt.fields[field] = info
	return info
}
