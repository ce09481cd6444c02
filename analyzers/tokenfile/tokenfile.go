package tokenfile

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/restconfig"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("tokenfile", doc, check) }

func check(pass *wiring.Pass) {
	pass.NoteUnknown(model.Write, func(write *summary.Event) wiring.Inputs {
		if write.Name != string(restconfig.TokenField) {
			return nil
		}
		return wiring.Inputs{"the config that is given a token": events.AccessOf(write).Before}
	})
	for _, body := range pass.Flow.Funcs {
		for write := range body.Of(model.Write) {
			override, found := restconfig.TokenOverride(body, write)
			isFirstToKnow := found && !isOverriddenInCallee(body, write)
			if !isFirstToKnow || isSuppliedWithoutFile(pass, body, override.Origin) || isPodsOwn(pass, write) {
				checkOtherCredentials(pass, body, write)
				continue
			}
			pass.Report(report.Finding{
				Pos:    pass.WritePos(write),
				Claims: report.Claims("token file"),
				Message: fmt.Sprintf("BearerToken is set while BearerTokenFile may still be set, from %s; the file wins, so in a pod "+
					`requests run as the controller's own account; set BearerTokenFile to ""`, override.Origin.Describe(pass.Where)),
				Trace: pass.Trace(wiring.At(override.Origin.Pos(), "this config may name a token file"),
					write.Calls(), wiring.At(write.Origin, "BearerToken is set"), useOf(override.Use)),
				Fixes: clearFile(pass, pass.Assignment(write)),
			})
		}
	}
}

func useOf(use *summary.Event) []domain.Hop {
	switch {
	case use == nil:
		return nil
	case use.Kind == model.Return:
		return wiring.At(use.Origin, "the config is returned with both")
	}
	return slices.Concat(use.Calls(), wiring.At(use.Origin, "the config is used with both"))
}

// clearFile adds a line after the assignment, where that is a statement of its own.
func clearFile(pass *wiring.Pass, assignment *ast.AssignStmt) []analysis.SuggestedFix {
	if assignment == nil {
		return nil
	}
	i := slices.IndexFunc(assignment.Lhs, func(e ast.Expr) bool {
		field, ok := e.(*ast.SelectorExpr)
		return ok && field.Sel.Name == string(restconfig.TokenField) && isVariable(field.X)
	})
	if i < 0 {
		return nil
	}
	config := types.ExprString(assignment.Lhs[i].(*ast.SelectorExpr).X)
	edit, ok := pass.InsertAfter(assignment, fmt.Sprintf(`%s.%s = ""`, config, restconfig.TokenFileField))
	if !ok {
		return nil
	}
	return []analysis.SuggestedFix{{Message: "Clear BearerTokenFile", TextEdits: []analysis.TextEdit{edit}}}
}

// isVariable reports whether e names a place, so that it can be written a second time.
func isVariable(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return isVariable(e.X)
	case *ast.StarExpr:
		return isVariable(e.X)
	case *ast.Ident:
		return true
	}
	return false
}
