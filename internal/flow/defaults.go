package flow

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// defaultPrefix starts the name of the summary that holds a declared field's defaults.
const defaultPrefix = summary.SharedPrefix + "default "

// noteDefault records the watched constants that a defaulting function stores in a field.
func (f *frame) noteDefault(field *fieldInfo, v domain.Value) {
	if field.owner != "" && f.analyzer.library.SetsDefaults(f.fn.Name()) {
		f.analyzer.addDefault(field.owner+"."+field.name, v.Edit(func(r *domain.Ref) bool {
			r.Unless = nil
			return r.Kind == domain.Const && f.analyzer.library.WatchesConstant(r.Name)
		}))
	}
}

func (a *analyzer) addDefault(field string, v domain.Value) (changed bool) {
	known := a.defaultOf(field)
	if joined := a.universe.Join(known, v); !joined.Equal(known) {
		a.variables[defaultPrefix+field] = &summary.Function{Name: defaultPrefix + field, Results: []domain.Value{joined}}
		return true
	}
	return false
}

func (a *analyzer) defaultOf(field string) domain.Value {
	if s := a.summaryNamed(defaultPrefix + field); s != nil {
		return s.Results[0]
	}
	return domain.Value{}
}

// Defaults returns the watched constants that defaulting functions give to the field that atom
// was read from, if its object is out of sight, as after decoding or conversion by reflection.
func (r *Result) Defaults(atom *domain.Atom) domain.Value {
	if atom.Kind != domain.Field || atom.Owner == "" || !atom.IsUnknown() {
		return domain.Value{}
	}
	return r.analyzer.defaultOf(atom.Owner + "." + atom.FieldName())
}

// convertDefaults carries defaults along the assignments between fields in conversion functions.
// It reads syntax, since those functions are generated, large and otherwise skipped.
func (a *analyzer) convertDefaults() {
	isDefault := func(name string) bool {
		return len(name) > len(defaultPrefix) && name[:len(defaultPrefix)] == defaultPrefix
	}
	if !slices.ContainsFunc(slices.Collect(maps.Keys(a.variables)), isDefault) && !a.imported.HasShared(isDefault) {
		return
	}
	var copies []*ast.AssignStmt
	for _, file := range a.source.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && a.library.Converts(fn.Name.Name) {
				for node := range ast.Preorder(fn.Body) {
					if assignment, ok := node.(*ast.AssignStmt); ok && len(assignment.Lhs) == 1 {
						copies = append(copies, assignment)
					}
				}
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for _, assignment := range copies {
			to, from := a.declaredField(assignment.Lhs[0]), a.declaredField(assignment.Rhs[0])
			if to != "" && from != "" {
				v := a.defaultOf(from).Through(domain.NewTrace(domain.Pos(assignment.Pos()), domain.ConvertedTo, model.ShortName(to)))
				changed = a.addDefault(to, v) || changed
			}
		}
	}
}

// declaredField names the string field that an expression selects, through any type conversion.
func (a *analyzer) declaredField(e ast.Expr) string {
	info := a.source.Info
	if call, ok := e.(*ast.CallExpr); ok && len(call.Args) == 1 && info.Types[call.Fun].IsType() {
		e = call.Args[0]
	}
	selector, ok := e.(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	selection := info.Selections[selector]
	if selection == nil || selection.Kind() != types.FieldVal || !isBasic(selection.Type(), types.IsString) {
		return ""
	}
	owner := selection.Recv()
	for _, i := range selection.Index()[:len(selection.Index())-1] {
		owner = coreType(pointee(owner)).(*types.Struct).Field(i).Type()
	}
	return model.TypeName(owner) + "." + selector.Sel.Name
}
