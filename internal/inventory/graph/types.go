package graph

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file turns Go's types into what a graph keeps of them.

func (p *packageBuilder) shapeOf(t types.Type) Shape {
	shape, known := p.shapes[t]
	if !known {
		p.shapes[t] = Reference // for a type that refers to itself
		shape = p.findShape(t)
		p.shapes[t] = shape
	}
	return shape
}

func (p *packageBuilder) findShape(t types.Type) Shape {
	if code.IsTypeParam(t) {
		return Generic
	}
	holder := func(shape Shape, elements ...types.Type) Shape {
		if slices.ContainsFunc(elements, func(element types.Type) bool { return p.shapeOf(element) != Untracked }) {
			return shape
		}
		return Untracked
	}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		return Scalar
	case *types.Pointer:
		return holder(Reference, under.Elem())
	case *types.Slice:
		if isBytes(t) {
			return Scalar
		}
		return holder(Reference, under.Elem())
	case *types.Array:
		return holder(Struct, under.Elem())
	case *types.Chan:
		return holder(Reference, under.Elem())
	case *types.Map:
		if p.isDependency && isDataTree(t, under) {
			return Untracked
		}
		return holder(Reference, under.Key(), under.Elem())
	case *types.Signature:
		return Reference
	case *types.Interface:
		if code.IsError(t) {
			return Scalar
		} else if !api.IsIgnored(t) {
			return Reference
		}
	case *types.Struct:
		if !api.IsIgnored(t) && !p.isBuiltinContent(t) && !p.isSchema(t, under) {
			return Struct
		}
	}
	return Untracked
}

// isDataTree reports whether a map is of the sort that JSON is decoded into. A library that merges and copies those makes
// each node lead to every other. An object that it builds so has a kind that is not known.
func isDataTree(t types.Type, under *types.Map) bool {
	return code.IsBasic(under.Key(), types.IsString) && api.IsAny(under.Elem()) && !strings.HasSuffix(model.TypeName(t), "FuncMap")
}

func isBytes(t types.Type) bool {
	list, ok := t.Underlying().(*types.Slice)
	return ok && types.Identical(list.Elem().Underlying(), types.Typ[types.Byte])
}

// isSchema reports whether a part of an API object holds its own kind, as a JSON schema does. It holds no settings, and has no end.
func (p *packageBuilder) isSchema(t types.Type, fields *types.Struct) bool {
	holdsItself := slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
		holder, ok := field.Type().(interface{ Elem() types.Type })
		return ok && types.Identical(code.Pointee(holder.Elem()), t)
	})
	return holdsItself && p.table.Category(t) == api.Content
}

// isBuiltinContent reports whether a struct is a part of Kubernetes' own objects. A project's may also hold its settings.
func (p *packageBuilder) isBuiltinContent(t types.Type) bool {
	path := model.Qualifier(model.TypeName(t))
	return api.IsLibrary(path) && !kube.Within(path, []string{"k8s.io/component-base"}) && p.table.Category(t) == api.Content
}

func (p *packageBuilder) typeRef(t types.Type) TypeRef {
	t = types.Unalias(t)
	if param, ok := t.(*types.TypeParam); ok {
		return typeParam(param.Index())
	}
	mark := map[Shape]rune{Untracked: markUntracked, Scalar: markScalar, Reference: markReference, Struct: markStruct}[p.shapeOf(t)]
	if mark == markReference && types.IsInterface(t) {
		mark = markInterface
	}
	return TypeRef(mark) + p.typeName(t)
}

func (p *packageBuilder) typeRefs(list []types.Type) TypeRef {
	refs := make([]string, len(list))
	for i, t := range list {
		refs[i] = string(p.typeRef(t))
	}
	return TypeRef(strings.Join(refs, ","))
}

func (p *packageBuilder) typeName(t types.Type) TypeRef {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return p.typeName(t.Elem())
	case *types.TypeParam:
		return typeParam(t.Index())
	case *types.Basic:
		return TypeRef(t.Name())
	case *types.Named:
		name := TypeRef(model.TypeName(t))
		if object := t.Obj(); object.Pkg() != nil && object.Parent() != object.Pkg().Scope() {
			name += TypeRef(fmt.Sprint("@", p.fset.Position(object.Pos()).Line))
			p.describe(name, t)
		}
		if t.TypeArgs().Len() > 0 {
			name += "[" + p.typeRefs(slices.Collect(t.TypeArgs().Types())) + "]"
		}
		return name
	case *types.Struct:
		name := TypeRef(p.Path + ".struct")
		for field := range t.Fields() {
			name += TypeRef(" " + field.Name())
		}
		p.describe(name, t)
		return name
	default:
		return TypeRef(strings.TrimPrefix(fmt.Sprintf("%T", t), "*types."))
	}
}

// describe adds a type's methods to the package.
func (p *packageBuilder) describe(name TypeRef, t types.Type) {
	if p.described[name] || types.IsInterface(t) {
		return
	}
	p.described[name] = true
	described := &Type{Name: string(name)}
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method := selection.Obj().Name()
		if described.Methods = append(described.Methods, method); len(selection.Index()) == 1 {
			continue
		}
		field := t.Underlying().(*types.Struct).Field(selection.Index()[0])
		i := slices.IndexFunc(described.Embedded, func(e Embedded) bool { return e.Field == field.Name() })
		if i < 0 {
			i, described.Embedded = len(described.Embedded), append(described.Embedded, Embedded{Field: field.Name(), Type: p.typeRef(field.Type())})
		}
		described.Embedded[i].Methods = append(described.Embedded[i].Methods, method)
	}
	p.Types = append(p.Types, described)
}

// methodsOf returns the names of an interface's methods, with spaces between them.
func methodsOf(t types.Type) string {
	var names []string
	if face, ok := t.Underlying().(*types.Interface); ok {
		for method := range face.Methods() {
			names = append(names, method.Name())
		}
	}
	return strings.Join(names, " ")
}

// tellsKind reports whether a value of a type can say which of several kinds a request is for, at most so many fields deep.
func (p *packageBuilder) tellsKind(t types.Type, depth int) bool {
	if category := p.table.Category(t); category != api.Unrelated || p.shapeOf(t) == Untracked {
		return category.TellsKind() && category != api.TypedObject
	}
	tells := func(part types.Type) bool { return p.tellsKind(part, depth) }
	switch under := t.Underlying().(type) {
	case *types.Interface:
		return code.IsTypeParam(t) || under.Empty() && depth > 0
	case *types.Pointer:
		isRecursive := model.NamedOf(under.Elem()) == model.NamedOf(t)
		elementTells := depth > 0 && !isRecursive && tells(under.Elem())
		return elementTells || p.isRecord(under.Elem(), depth)
	case *types.Slice:
		return depth > 0 && !api.IsAny(under.Elem()) && p.tellsKind(under.Elem(), depth-1)
	case *types.Map:
		return depth > 0 && !api.IsAny(under.Elem()) && p.tellsKind(under.Elem(), depth-1)
	case *types.Signature:
		return depth > 0 && under.Results().Len() > 0 && p.tellsKind(under.Results().At(0).Type(), 0)
	}
	return p.isRecord(t, depth)
}

// isRecord reports whether a struct of the program's own has a field that tells a kind.
func (p *packageBuilder) isRecord(t types.Type, depth int) bool {
	record, ok := t.Underlying().(*types.Struct)
	isLibrarys := model.TypeName(t) != "" && api.IsLibrary(model.Qualifier(model.TypeName(t)))
	if !ok || depth == 0 || isLibrarys {
		return false
	}
	return slices.ContainsFunc(slices.Collect(record.Fields()), func(field *types.Var) bool {
		return !api.IsAny(field.Type()) && p.tellsKind(field.Type(), depth-1)
	})
}
