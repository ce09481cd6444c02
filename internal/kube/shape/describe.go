package shape

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
)

type describer struct {
	*Package
	fset *token.FileSet
	info *types.Info
	// schemaless has the fields that a marker leaves without a schema, as ranges of source.
	schemaless []*ast.Field
}

// Describe returns the shapes that a package declares and the fields that it uses, or nil if it has neither. It leaves Dir to its caller.
func Describe(fset *token.FileSet, pkg *types.Package, files []*ast.File, info *types.Info) *Package {
	d := &describer{fset: fset, info: info}
	d.Package = &Package{Path: pkg.Path(), Types: map[string]Type{}, Uses: map[string]report.Position{}}
	var objects []string
	for _, file := range files {
		for _, decl := range file.Decls {
			if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.TYPE {
				objects = append(objects, d.addTypes(gen)...)
			}
		}
		if !ast.IsGenerated(file) {
			d.addUses(file)
		}
	}
	if objects != nil {
		d.addObjects(objects, kinds.SharedBy(pkg, files))
	}
	if len(d.Types)+len(d.Uses) == 0 {
		return nil
	}
	return d.Package
}

func (d *describer) addObjects(names []string, kind kinds.Kind) {
	for _, kind.Name = range names {
		d.Objects = append(d.Objects, Object{d.Path + "." + kind.Name, kind})
	}
}

// addTypes returns the names of those that have object metadata.
func (d *describer) addTypes(decl *ast.GenDecl) (objects []string) {
	for _, spec := range decl.Specs {
		spec := spec.(*ast.TypeSpec)
		declared := d.info.Defs[spec.Name]
		if declared == nil || spec.Assign.IsValid() || encodesItself(declared.Type()) {
			continue
		}
		name := d.Path + "." + spec.Name.Name
		d.schemaless = schemalessIn(spec)
		t := d.shapeOf(d.info.TypeOf(spec.Type), name)
		if t.Form == Opaque || t.Form == Struct && isInternal(t) {
			continue
		}
		d.Types[name] = t
		if meta, _, _ := types.LookupFieldOrMethod(declared.Type(), false, nil, "ObjectMeta"); meta != nil {
			objects = append(objects, spec.Name.Name)
		}
	}
	return objects
}

// isInternal reports whether a struct has fields of its own and tags none, as most that are never encoded do.
func isInternal(t Type) bool {
	hasOwn := slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Key != "" })
	return hasOwn && !slices.ContainsFunc(t.Fields, func(f Field) bool { return f.IsTagged })
}

func encodesItself(t types.Type) bool {
	return slices.ContainsFunc([]string{"MarshalJSON", "MarshalText"}, func(name string) bool {
		member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		_, isMethod := member.(*types.Func)
		return isMethod
	})
}

const schemalessMarker = "+kubebuilder:validation:Schemaless"

func schemalessIn(spec *ast.TypeSpec) (fields []*ast.Field) {
	for node := range ast.Preorder(spec.Type) {
		if field, ok := node.(*ast.Field); ok && strings.Contains(field.Doc.Text(), schemalessMarker) {
			fields = append(fields, field)
		}
	}
	return fields
}

// shapeOf takes the name of the declaration that t is the whole of, if there is one.
func (d *describer) shapeOf(t types.Type, name string) Type {
	container := func(form Form, element types.Type) Type {
		return Type{Form: form, Element: new(d.shapeOf(element, ""))}
	}
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return d.shapeOf(t.Elem(), "")
	case *types.Named:
		if _, isScalar := t.Underlying().(*types.Basic); !isScalar && t.Obj().Pkg() != nil {
			return Type{Form: Named, Name: nameOf(t)}
		}
	case *types.Slice:
		if !types.Identical(t.Elem().Underlying(), types.Typ[types.Byte]) { // that is a string
			return container(List, t.Elem())
		}
	case *types.Array:
		return container(List, t.Elem())
	case *types.Map:
		return container(Map, t.Elem())
	case *types.Struct:
		shape := Type{Form: Struct}
		for i := range t.NumFields() {
			if field, isEncoded := d.fieldOf(t.Field(i), t.Tag(i), name); isEncoded {
				shape.Fields = append(shape.Fields, field)
			}
		}
		return shape
	}
	return Type{}
}

func nameOf(t *types.Named) string { return t.Obj().Pkg().Path() + "." + t.Obj().Name() }

func (d *describer) fieldOf(v *types.Var, tag, owner string) (field Field, isEncoded bool) {
	tag = reflect.StructTag(tag).Get("json")
	key, options, _ := strings.Cut(tag, ",")
	_, isStruct := pointee(v.Type()).Underlying().(*types.Struct)
	embedsStruct := v.Embedded() && isStruct
	if tag == "-" || !v.Exported() && !embedsStruct {
		return field, false
	}
	field = Field{Key: key, IsTagged: key != "", Type: d.shapeOf(v.Type(), ""), Position: report.PositionOf(d.fset.Position(v.Pos()))}
	if key == "" && !embedsStruct {
		field.Key = v.Name()
	}
	if owner != "" {
		field.ID = owner + "." + v.Name()
	}
	// controller-gen flattens a field that is marked inline, also where encoding/json gives it a key.
	isFlattened := field.Key != "" && slices.Contains(strings.Split(options, ","), "inline")
	declares := func(f *ast.Field) bool { return f.Pos() <= v.Pos() && v.Pos() < f.End() }
	field.IsSchemaless = isFlattened || slices.ContainsFunc(d.schemaless, declares)
	return field, true
}

func pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}
