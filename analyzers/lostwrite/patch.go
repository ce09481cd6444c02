package lostwrite

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// checkPatch reports a merge patch that can hold no difference.
func checkPatch(pass *wiring.Pass, patch code.Call, object ssa.Value) {
	from, _ := code.CallOf(code.Resolve(patch.Arg(3)))
	base := mergeBase(patch)
	if base == nil || len(from.Args) > 2 && !code.IsZero(from.Last()) { // with a lock, an empty one still tests the version
		return
	}
	path, cause := code.PathOf(object), ""
	copied, isCall := code.CallOf(code.Resolve(base))
	switch {
	case code.Resolve(base) == code.Resolve(object) && !strings.Contains(path.Fields, code.Element):
		cause = "its base is the object itself, not a copy"
	case isCall && strings.HasPrefix(copied.Method, "DeepCopy") && copied.Arg(0) != nil && code.PathOf(copied.Arg(0)) == path && isQuietBetween(copied, patch):
		cause = "nothing changes the object after its base is copied, at " + pass.WherePlace(pass.PlaceOf(copied.Pos()))
	default:
		return
	}
	pass.Report(report.Finding{
		Pos: patch.Pos(), Message: "the patch is always empty: " + cause + "; take a DeepCopy before the change",
		Trace: []report.Hop{{Pos: from.Pos(), Message: "the base is chosen"}},
	})
}

// isQuietBetween reports whether nothing at all can be changed between two calls.
func isQuietBetween(first, last code.Call) bool {
	quiet := code.Precedes(first.CallInstruction, last.CallInstruction)
	code.After(first.CallInstruction, func(next ssa.Instruction) bool {
		if next == last.CallInstruction {
			return false
		}
		switch at := next.(type) {
		case *ssa.MapUpdate:
			quiet = false
		case *ssa.Store:
			list, ok := code.PathOf(at.Addr).Root.(*ssa.Alloc)
			quiet = quiet && ok && list.Comment == "varargs"
		case ssa.CallInstruction:
			call, _ := code.CallOf(at)
			quiet = quiet && (call.OnlyReports() || call.Package == api.Client && (call.Arg(0) == nil || call.Method == "Status"))
		}
		return quiet
	})
	return quiet
}

// checkRetry reports a retry that sends the same stale object each time.
func checkRetry(pass *wiring.Pass, retry code.Call) {
	attempt := code.FunctionOf(retry.Arg(2))
	if attempt == nil || attempt.Parent() == nil {
		return
	}
	var update code.Call
	for call := range code.Calls(attempt) {
		request, isRequest := api.RequestOf(call)
		target, field := api.ChangeOf(call)
		switch {
		case isRequest && request.Verb == api.Update && isFromOutside(request.Object, attempt):
			update = call
		case target != nil && field != "ResourceVersion", call.OnlyReports(), !strings.Contains(call.Name, ".") && call.Name != "", call.Method == "Status", call.Package == "context":
		case isRequest, !isClientStep(call):
			return // it may read the object anew
		}
	}
	if update.CallInstruction != nil {
		pass.Report(report.Finding{
			Pos: update.Pos(), Via: retry.Pos(), Severity: report.Warning,
			Message: "each retry sends the same resource version, so one conflict fails them all; read the object again inside the function",
			Trace:   []report.Hop{{Pos: retry.Pos(), Message: "the function is retried"}},
		})
	}
}

// isClientStep matches the calls that lead from a clientset to its client of one kind.
func isClientStep(call code.Call) bool {
	results := call.Common().Signature().Results()
	return results.Len() == 1 && strings.Contains(model.TypeName(results.At(0).Type()), "/typed/")
}

// isFromOutside reports whether a closure takes an object from its surroundings, and sets neither it nor its version.
func isFromOutside(object ssa.Value, closure *ssa.Function) bool {
	path := code.PathOf(object)
	for instruction := range code.Instructions(closure) {
		if store, ok := instruction.(*ssa.Store); ok {
			if to := code.PathOf(store.Addr); to.Root == path.Root && strings.HasPrefix(path.Fields, to.Fields) && !isResultOfUpdate(store.Val) || strings.HasSuffix(to.Fields, "ResourceVersion.") {
				return false
			}
		}
	}
	return path.Root.Parent() != closure
}

func isResultOfUpdate(v ssa.Value) bool {
	part, ok := v.(*ssa.Extract)
	if !ok {
		return false
	}
	call, ok := code.CallOf(part.Tuple)
	return ok && strings.HasPrefix(call.Method, "Update")
}
