package shape

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"strings"

	"github.com/kubevet/kubevet/internal/report"
)

// addUses adds the tagged fields that a file selects, or sets in a literal.
func (d *describer) addUses(file *ast.File) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if selection := d.info.Selections[node]; selection != nil && selection.Kind() == types.FieldVal {
				t := selection.Recv()
				for _, index := range selection.Index() {
					t = d.use(t, index, node.Sel.Pos())
				}
			}
		case *ast.CompositeLit:
			d.addKeys(node)
		}
	}
}

func (d *describer) addKeys(literal *ast.CompositeLit) {
	t := d.info.TypeOf(literal)
	for _, element := range literal.Elts {
		pair, _ := element.(*ast.KeyValueExpr)
		if pair == nil || t == nil {
			return
		}
		key, _ := pair.Key.(*ast.Ident)
		if field, _ := d.info.Uses[key].(*types.Var); field != nil && field.IsField() {
			if _, path, _ := types.LookupFieldOrMethod(t, true, field.Pkg(), field.Name()); len(path) == 1 {
				d.use(t, path[0], key.Pos())
			}
		}
	}
}

// use notes one field of a struct, and returns its type.
func (d *describer) use(owner types.Type, index int, pos token.Pos) types.Type {
	fields, isStruct := pointee(owner).Underlying().(*types.Struct)
	if !isStruct {
		return owner
	}
	field := fields.Field(index)
	named, _ := pointee(owner).(*types.Named)
	if named == nil || reflect.StructTag(fields.Tag(index)).Get("json") == "" {
		return field.Type()
	}
	// Kubernetes' own types are most of what a controller names, and no CRD is held to them.
	id := nameOf(named) + "." + field.Name()
	isBuiltin := strings.HasPrefix(id, "k8s.io/api/") || strings.HasPrefix(id, "k8s.io/apimachinery/")
	if _, isKnown := d.Uses[id]; !isKnown && !isBuiltin {
		d.Uses[id] = report.PositionOf(d.fset.Position(pos))
	}
	return field.Type()
}
