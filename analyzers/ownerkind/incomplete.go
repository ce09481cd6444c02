package ownerkind

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// checkUID reports a literal with no UID once an object has it. If its owner is unknown, the object
// may be a mock-up with no UID to give, so that takes the object's creation on the server.
func checkUID(pass *wiring.Pass, body *flow.FuncInfo, set *summary.Event) {
	for uid := range wiring.NewIn(events.OwnersOf(set).UIDs) {
		if uid.Label != kube.MissingUID || isReplaced(body, uid.Atom) {
			continue
		}
		if _, knownOwner := pass.Kind(uid.Name); knownOwner != (set.Kind == kube.SetOwners) {
			continue
		}
		pass.Report(report.Finding{
			Pos:    pass.Flow.SitePos(uid.Atom),
			Claims: report.Claims("missing", "UID"),
			Message: fmt.Sprintf("owner reference has no UID when it is used at %s, so the server refuses the write; copy the owner's UID",
				pass.Where(set.Origin)),
			Trace: pass.Trace(wiring.At(uid.Pos, "the reference is built without a UID"), set.Calls(), wiring.At(set.Origin, "an object has it")),
		})
	}
}

// isReplaced reports whether a UID is assigned afterwards. In a slice, the engine keeps the old one beside it.
func isReplaced(body *flow.FuncInfo, uid *domain.Atom) bool {
	for assignment := range body.Of(kube.ReplaceUID) {
		if assignment.Mentions(uid) {
			return true
		}
	}
	return false
}

// checkFields reports a literal that has a UID but no Name, Kind or APIVersion, once an object has it.
func checkFields(pass *wiring.Pass, body *flow.FuncInfo, set *summary.Event) {
	for missing := range wiring.NewIn(events.OwnersOf(set).Missing) {
		fills := func(e *summary.Event) bool { return !e.InLiteral && e.Mentions(missing.Atom) }
		isFilled := slices.ContainsFunc(slices.Collect(body.Of(kube.FillField)), fills)
		if missing.Label != kube.MissingField || isFilled {
			continue
		}
		pass.Report(report.Finding{
			Pos:    pass.Flow.SitePos(missing.Atom),
			Claims: report.Claims("missing", missing.Name),
			Message: fmt.Sprintf("owner reference has no %s when it is used at %s, so the server refuses the write; set it",
				missing.Name, pass.Where(set.Origin)),
			Trace: pass.Trace(wiring.At(missing.Pos, "the reference is built without it"), set.Calls(), wiring.At(set.Origin, "an object has it")),
		})
	}
}

// checkControllers reports a list that spells out two controllers. The flow cannot: it merges the
// elements of a list with the alternatives for one.
func checkControllers(pass *wiring.Pass, body *flow.FuncInfo, built *summary.Event) {
	isController := func(element ast.Expr) bool {
		if star, ok := element.(*ast.StarExpr); ok {
			if call, ok := star.X.(*ast.CallExpr); ok {
				return makesController(typeutil.Callee(pass.TypesInfo, call))
			}
		}
		return false
	}
	path := pass.Syntax(pass.Flow.Local(built.Pos))
	if built.Inherited || len(path) < 3 || !slices.ContainsFunc(body.Events, func(e *summary.Event) bool { return e.Kind == kube.SetOwners }) {
		return
	}
	if list, ok := path[2].(*ast.CompositeLit); ok {
		if first := slices.IndexFunc(list.Elts, isController); first >= 0 && list.Elts[first] != path[1] && isController(path[1].(ast.Expr)) {
			pass.Report(report.Finding{
				Pos:     pass.Flow.Local(built.Pos),
				Claims:  report.Claims("second controller"),
				Message: "the list has a second controller reference, and the server allows one; give the other owner a plain reference",
				Trace:   pass.Trace(wiring.At(built.Pos, "the second controller is named")),
			})
		}
	}
}
