package sharedconfig

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/restconfig"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

func checkDefaultClient(pass *wiring.Pass, body *flow.FuncInfo, write *summary.Event) {
	isJudgedInCallee := write.InCallee() != nil && changesDefault(write.InCallee())
	if !changesDefault(write) || isJudgedInCallee || isSetUp(pass, body) {
		return
	}
	pass.Report(report.Finding{
		Pos:     pass.WritePos(write),
		Message: "a transport is stored in http.DefaultClient, so every other request of the process gets its TLS settings too; use a new http.Client",
		Trace: pass.Trace(wiring.At(events.AccessOf(write).Value.Refs[0].Root.Pos, "the transport comes from here"),
			write.Calls(), wiring.At(write.Origin, "it is stored in the default client")),
	})
}

// changesDefault leaves a default client that only stands in for a nil argument to the callers. One
// that stands in for a client from code out of sight is taken not to be needed.
func changesDefault(write *summary.Event) bool {
	return slices.ContainsFunc(events.AccessOf(write).Pointer.Refs, func(r domain.Ref) bool { return restconfig.IsDefaultClient(r.Atom) }) &&
		!slices.ContainsFunc(events.AccessOf(write).Pointer.Refs, func(r domain.Ref) bool { return r.Root.Kind == domain.Param || r.IsUnknown() }) &&
		slices.ContainsFunc(events.AccessOf(write).Value.Refs, func(r domain.Ref) bool { return !r.IsZero() && !restconfig.IsDefaultTransport(r.Atom) })
}

// isSetUp reports whether a function prepares the whole process: it has no input that could name a
// target, it is a command's hook, or main or init calls it once.
func isSetUp(pass *wiring.Pass, body *flow.FuncInfo) bool {
	if path := pass.Syntax(pass.Flow.Local(body.Pos)); !takesInput(path) || isCommandHook(pass, path) {
		return true
	}
	calls := 0
	for name, used := range pass.TypesInfo.Uses {
		if body.Object == nil || used != body.Object {
			continue
		}
		if path := pass.Syntax(name.Pos()); !report.IsTest(pass.Fset, path[len(path)-1].(*ast.File)) {
			if calls++; !runsOnce(path) {
				return false
			}
		}
	}
	return calls == 1
}

// runsOnce reports whether a name is called straight from main or init, outside any loop.
func runsOnce(path []ast.Node) bool {
	call, isCall := path[1].(*ast.CallExpr)
	caller, inFunction := path[len(path)-2].(*ast.FuncDecl)
	isCalled := isCall && call.Fun == path[0]
	isAtStart := inFunction && (caller.Name.Name == "main" || caller.Name.Name == "init")
	return isCalled && isAtStart &&
		!slices.ContainsFunc(path, func(node ast.Node) bool {
			switch node.(type) {
			case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
				return true
			}
			return false
		})
}

// takesInput reports whether one of the functions on a path has a parameter or a receiver.
func takesInput(path []ast.Node) bool {
	return slices.ContainsFunc(path, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			return node.Recv.NumFields()+node.Type.Params.NumFields() > 0
		case *ast.FuncLit:
			return node.Type.Params.NumFields() > 0
		}
		return false
	})
}

// isCommandHook reports whether the innermost function of a path has the parameters of cobra's Run and its kin.
func isCommandHook(pass *wiring.Pass, path []ast.Node) bool {
	_, signature := code.InnermostFunction(path)
	if signature == nil || len(signature.Params.List) != 2 {
		return false
	}
	params := signature.Params.List
	return model.TypeName(pass.TypesInfo.TypeOf(params[0].Type)) == kube.CobraCommand &&
		types.Identical(pass.TypesInfo.TypeOf(params[1].Type), types.NewSlice(types.Typ[types.String]))
}
