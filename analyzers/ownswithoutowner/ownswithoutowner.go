package ownswithoutowner

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("ownswithoutowner", doc, check) }

func check(pass *wiring.Pass) {
	if pass.Binary() == nil {
		return
	}
	for _, controller := range pass.Binary().Controllers {
		pass.Count("each kind that a controller owns", len(controller.Owns))
		for _, owned := range controller.Owns {
			plain, mayBeControlled := ownersOf(owned.Watch.GoType, controller.Owners)
			if owned.Created != nil && !mayBeControlled {
				pass.ReportRequest(owned.Watch, finding(pass, owned, plain))
			}
		}
	}
}

// ownersOf returns the first plain reference that a type is given.
func ownersOf(goType string, owners []inventory.Owner) (plain *inventory.Place, mayBeControlled bool) {
	for _, owner := range owners {
		switch isGiven := slices.Contains(owner.GoTypes, goType); {
		case owner.Sort != inventory.Plain:
			mayBeControlled = mayBeControlled || isGiven || owner.GoTypes == nil
		case isGiven && plain == nil:
			plain = &owner.Place
		}
	}
	return plain, mayBeControlled
}

func finding(pass *wiring.Pass, owned inventory.Owned, plain *inventory.Place) report.Finding {
	kind := model.BareName(owned.Watch.GoType)
	f := report.Finding{Severity: report.Warning, Trace: []report.Hop{pass.Hop(owned.Watch.Place, "it is watched through its controller reference")}}
	cause := fmt.Sprintf("the one created at %s has no owner; call SetControllerReference on it", pass.WherePlace(*owned.Created))
	if plain != nil {
		cause = fmt.Sprintf("SetOwnerReference at %s makes a plain one; use SetControllerReference", pass.WherePlace(*plain))
		f.Trace, f.Fixes = append(f.Trace, pass.Hop(*plain, "the reference is set")), makeController(pass, pass.Pos(*plain))
	}
	f.Trace = append(f.Trace, pass.Hop(*owned.Created, "it is created"))
	f.Message = fmt.Sprintf("Owns(%s) at %s never fires: it follows only a controller reference, and %s", kind, pass.WherePlace(owned.Watch.Place), cause)
	return f
}

// makeController changes the call if its object is new, and so has no other controller. Blocking the
// owner's deletion would take a further right, so that stays off.
func makeController(pass *wiring.Pass, pos token.Pos) []analysis.SuggestedFix {
	for _, fn := range pass.Functions() {
		for call := range code.Calls(fn) {
			if call.Pos() != pos || len(call.Args) != 5 || !code.IsZero(call.Last()) || !isNewAt(call) {
				continue
			}
			syntax, _ := pass.Syntax(pos)[0].(*ast.CallExpr)
			if syntax == nil {
				return nil
			}
			if name, ok := syntax.Fun.(*ast.SelectorExpr); ok {
				end := syntax.Args[2].End()
				return []analysis.SuggestedFix{{Message: "Set a controller reference", TextEdits: []analysis.TextEdit{
					{Pos: name.Sel.Pos(), End: name.Sel.End(), NewText: []byte("SetControllerReference")},
					{Pos: end, End: end, NewText: fmt.Appendf(nil, ", %s.WithBlockOwnerDeletion(false)", types.ExprString(name.X))},
				}}}
			}
		}
	}
	return nil
}

func isNewAt(call code.Call) bool {
	object, isLiteral := code.Resolve(call.Arg(2)).(*ssa.Alloc)
	if !isLiteral || object.Parent() != call.Parent() {
		return false
	}
	for other := range code.Calls(call.Parent()) {
		takes := slices.ContainsFunc(other.Args, func(arg ssa.Value) bool { return arg != nil && code.Resolve(arg) == object })
		if takes && other.CallInstruction != call.CallInstruction && !code.Precedes(call.CallInstruction, other.CallInstruction) {
			return false
		}
	}
	return true
}
