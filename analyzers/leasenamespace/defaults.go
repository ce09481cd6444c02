package leasenamespace

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

// A configuration is often decoded or converted by reflection, which no value can be followed through. So what a
// defaulting function stores is remembered by its declared field, and carried along by conversion functions.

// A fieldDefault is a route from kube-system to a field.
type fieldDefault struct {
	Origin, Declared report.Position
	Steps            []step
}

type step struct {
	Pos     report.Position
	Action  domain.Action
	Subject string
}

// fieldDefaults are kept under "import/path.Type.Field".
var fieldDefaults = rulefact.NewPackageFact("leasenamespace", findDefaults)

// These prefixes are the ones that Kubernetes' generators look for.
func setsDefaults(function string) bool {
	return strings.HasPrefix(function, "SetDefaults_") || strings.HasPrefix(function, "SetObjectDefaults_")
}

func converts(function string) bool {
	return strings.HasPrefix(function, "autoConvert_") || strings.HasPrefix(function, "Convert_")
}

// routesToField returns the defaults of the field that a was read from, if its object is out of sight.
func routesToField(pass *wiring.Pass, a *domain.Atom) (routes []route) {
	if a.Kind != domain.Field || a.Owner == "" || !a.IsUnknown() {
		return nil
	}
	for _, d := range fieldDefaults.In(pass)[a.Owner+"."+a.FieldName()] {
		r := route{origin: pass.PosOf(d.Origin), declared: pass.PosOf(d.Declared)}
		for _, s := range d.Steps {
			r.hops = append(r.hops, domain.Hop{Pos: pass.PosOf(s.Pos), Action: s.Action, Subject: s.Subject})
		}
		routes = append(routes, r)
	}
	return routes
}

func findDefaults(pass *wiring.Pass, imported map[string][]fieldDefault) map[string][]fieldDefault {
	own := map[string][]fieldDefault{}
	add := func(field string, d fieldDefault) (isNew bool) {
		isSame := func(known fieldDefault) bool { return known.Origin == d.Origin }
		if isNew = !slices.ContainsFunc(slices.Concat(imported[field], own[field]), isSame); isNew {
			own[field] = append(own[field], d)
		}
		return isNew
	}
	for body, store := range pass.Events(model.StoreConstant) {
		if setsDefaults(body.Func.Name()) {
			for _, r := range routesFrom(store.Subject().Refs...) {
				add(store.Owner+"."+store.Name, portable(pass, r))
			}
		}
	}
	if len(own) == 0 && len(imported) == 0 {
		return nil
	}
	for copies, changed := conversionsIn(pass), true; changed; {
		changed = false
		for _, c := range copies {
			for _, d := range slices.Concat(imported[c.from], own[c.from]) {
				d.Steps = append(slices.Clip(d.Steps), step{Pos: pass.Portable(c.pos), Subject: "converted to " + model.ShortName(c.to)})
				changed = add(c.to, d) || changed
			}
		}
	}
	return own
}

func portable(pass *wiring.Pass, r route) fieldDefault {
	d := fieldDefault{Origin: pass.Portable(r.origin), Declared: pass.Portable(r.declared)}
	for _, hop := range r.hops {
		d.Steps = append(d.Steps, step{pass.Portable(hop.Pos), hop.Action, hop.Subject})
	}
	return d
}

// A conversion copies one string field to another.
type conversion struct {
	pos      domain.Pos
	from, to string
}

// conversionsIn reads syntax, since those functions are generated and large, and the engine skips them.
func conversionsIn(pass *wiring.Pass) (copies []conversion) {
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			isConversion := ok && fn.Body != nil && converts(fn.Name.Name)
			if !isConversion || report.IsTest(pass.Fset, file) {
				continue
			}
			for node := range ast.Preorder(fn.Body) {
				if assignment, ok := node.(*ast.AssignStmt); ok && len(assignment.Lhs) == 1 {
					from, to := declaredField(pass.TypesInfo, assignment.Rhs[0]), declaredField(pass.TypesInfo, assignment.Lhs[0])
					if from != "" && to != "" {
						copies = append(copies, conversion{domain.Pos(assignment.Pos()), from, to})
					}
				}
			}
		}
	}
	return copies
}

// declaredField names the string field that an expression selects, through any type conversion.
func declaredField(info *types.Info, e ast.Expr) string {
	if call, ok := e.(*ast.CallExpr); ok && len(call.Args) == 1 && info.Types[call.Fun].IsType() {
		e = call.Args[0]
	}
	selector, ok := e.(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	selection := info.Selections[selector]
	if selection == nil || selection.Kind() != types.FieldVal || !code.IsBasic(selection.Type(), types.IsString) {
		return ""
	}
	owner := selection.Recv()
	for _, i := range selection.Index()[:len(selection.Index())-1] {
		owner = code.Pointee(owner).Underlying().(*types.Struct).Field(i).Type()
	}
	return model.TypeName(owner) + "." + selector.Sel.Name
}
