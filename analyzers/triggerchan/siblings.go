package triggerchan

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/wiring"
)

// A list is a slice or map of channels that are sent on.
type list struct {
	name  string
	fixes []analysis.SuggestedFix
}

// siblingList finds the list that holds the function's other channels, preferring those that are
// watched by the same code.
func siblingList(pass *wiring.Pass, body *flow.FuncInfo, channel *domain.Atom, watch *summary.Event) (found list, ok bool) {
	for _, sibling := range body.Allocs {
		fate, known := body.Uses(sibling)
		isWired := known && fate.Has(model.Send) && fate.Has(kube.Watch)
		if sibling.Label != kube.TriggerChan || !isWired {
			continue
		}
		for _, holder := range body.Containers(sibling) {
			path := pass.Syntax(pass.Flow.Local(holder.Pos))
			candidate := list{name: "the list at " + pass.Where(holder.Pos)}
			if isAlwaysWatched(pass, watch, pass.Flow.Local(holder.Pos)) {
				candidate.fixes = addEntry(pass, body, channel, path)
			}
			if places := body.Places(holder); len(places) > 0 && places[0].Name != model.Element {
				candidate.name = places[0].FieldName() + " (" + pass.Where(holder.Pos) + ")"
			} else if name := assignedName(path); name != "" {
				candidate.name = name + " (" + pass.Where(holder.Pos) + ")"
			}
			if len(path) > 0 && (!ok || fate.First(kube.Watch).Origin == watch.Origin) {
				found, ok = candidate, true
			}
		}
	}
	return found, ok
}

// isAlwaysWatched reports whether every run that comes to a list also makes this watch. The channel
// and its owner are then not nil, or the program would fail as it is.
func isAlwaysWatched(pass *wiring.Pass, watch *summary.Event, list token.Pos) bool {
	if inner := watch.InCallee(); inner != nil && inner.Conditional {
		return false
	}
	for _, node := range pass.Syntax(pass.Flow.Local(watch.Pos)) {
		if code.Statements(node) != nil {
			return node.Pos() < list && list < node.End()
		}
	}
	return false
}

// assignedName returns the field or variable that the innermost node of path is assigned to.
func assignedName(path []ast.Node) string {
	for _, node := range path {
		switch node := node.(type) {
		case *ast.KeyValueExpr:
			return types.ExprString(node.Key)
		case *ast.AssignStmt:
			return types.ExprString(node.Lhs[0])
		case *ast.ValueSpec:
			return node.Names[0].Name
		}
	}
	return ""
}

// addEntry returns the fix that appends the channel to a slice literal, if it has a name there.
func addEntry(pass *wiring.Pass, body *flow.FuncInfo, channel *domain.Atom, path []ast.Node) []analysis.SuggestedFix {
	if len(path) == 0 {
		return nil
	}
	literal, ok := path[0].(*ast.CompositeLit)
	if !ok || len(literal.Elts) == 0 {
		return nil
	}
	last := literal.Elts[len(literal.Elts)-1]
	if _, keyed := last.(*ast.KeyValueExpr); keyed {
		return nil
	}
	entry := nameAt(pass, body, channel, literal)
	if entry == "" {
		return nil
	}
	edit := analysis.TextEdit{Pos: last.End(), End: last.End(), NewText: []byte(", " + entry)}
	start, end := pass.Fset.PositionFor(last.Pos(), false), pass.Fset.PositionFor(literal.Rbrace, false)
	if end.Line > pass.Fset.PositionFor(last.End(), false).Line {
		lineStart := literal.Rbrace - token.Pos(end.Column-1)
		edit = analysis.TextEdit{Pos: lineStart, End: lineStart, NewText: []byte(strings.Repeat("\t", min(start.Column-1, end.Column)) + entry + ",\n")}
	}
	return []analysis.SuggestedFix{{Message: "Add " + entry + " to the list", TextEdits: []analysis.TextEdit{edit}}}
}

// nameAt returns an expression for the channel that is valid in the literal, or "".
func nameAt(pass *wiring.Pass, body *flow.FuncInfo, channel *domain.Atom, literal *ast.CompositeLit) string {
	candidates := []string{variableOf(pass, channel, literal.Pos())}
	for _, place := range body.Places(channel) {
		if owner := variableOf(pass, place.Root, literal.Pos()); owner != "" && !slices.Contains(place.Path(), model.Element) {
			candidates = append(candidates, owner+"."+strings.Join(place.Path(), "."))
		}
	}
	list, ok := pass.TypesInfo.TypeOf(literal).Underlying().(*types.Slice)
	if !ok {
		return "" // an array has no room, and a struct is no list
	}
	for _, candidate := range candidates {
		tv, err := types.Eval(token.NewFileSet(), pass.Pkg, literal.Pos(), candidate)
		if err == nil && tv.IsValue() && types.AssignableTo(tv.Type, list.Elem()) {
			return candidate
		}
	}
	return ""
}

// variableOf returns the variable that is given an object on every path to pos, if its name still means that there.
func variableOf(pass *wiring.Pass, object *domain.Atom, pos token.Pos) string {
	for _, made := range slices.Backward(append([]domain.Pos{object.Pos}, object.Calls[:]...)) {
		path := pass.Syntax(pass.Flow.Local(made))
		for i, node := range path {
			assignment, ok := node.(*ast.AssignStmt)
			if !ok {
				continue
			}
			name, ok := assignment.Lhs[0].(*ast.Ident)
			if !ok || len(assignment.Rhs) > 1 {
				break
			}
			_, visible := pass.Pkg.Scope().Innermost(pos).LookupParent(name.Name, pos)
			if precedes := assignment.End() < pos && pos < path[i+1].End(); precedes && visible == pass.TypesInfo.ObjectOf(name) {
				return name.Name
			}
			break
		}
	}
	return ""
}
