package lostwrite

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
)

// madeOnce are the kinds whose spec cannot be changed, or hardly, so that they are only ever created.
var madeOnce = []string{"Job", "Pod", "PersistentVolumeClaim", "PersistentVolume", "Namespace", "ServiceAccount", "StorageClass", "Lease"}

// checkCreateOrUpdate reports what the helper's own read or write drops.
func checkCreateOrUpdate(all *summaries, call code.Call, object ssa.Value) {
	outer, goType := trackerOf(all, call.Parent(), object), api.TypeOf(object)
	var inner event
	mutate := code.FunctionOf(call.Arg(4))
	if mutate != nil && mutate.Parent() == call.Parent() {
		t := trackerOf(all, mutate, object)
		if inner = t.total(); call.Method == "CreateOrUpdate" && hasStatus(all.Pass, goType) {
			t.checkStatusIn(outer, call)
		}
	} else if !code.IsZero(code.Resolve(call.Arg(4))) {
		return
	}
	kind, isBuiltin := kinds.BuiltinKind(goType)
	if (inner.Changes|inner.Loses|inner.Reads)&payload != 0 || inner.Sends != 0 || isBuiltin && slices.Contains(madeOnce, kind.Name) || followsRead(outer, call) {
		return
	}
	copied, isCall := code.CallOf(outer.object.Root)
	if isCopy := isCall && copied.Method == "DeepCopy" && inner == (event{}); isCopy || outer.filledBefore(call.CallInstruction)&payload != 0 {
		all.Report(report.Finding{Pos: call.Pos(), Severity: report.Warning, Message: fmt.Sprintf(
			"%s overwrites the %s with the server's before it runs its function, so what was set before the call is stored only on create; set it inside the function",
			call.Method, model.BareName(goType))})
	}
}

// followsRead reports whether the call comes after a test for NotFound, and so only creates.
func followsRead(t *tracker, call code.Call) bool {
	for other := range code.Calls(t.fn) {
		if (other.Method == "IsNotFound" || other.Method == "IgnoreNotFound") && code.Precedes(other.CallInstruction, call.CallInstruction) {
			return true
		}
	}
	return false
}

// checkStatusIn reports a change to the status in the function of CreateOrUpdate, unless the caller goes on to use it.
func (t *tracker) checkStatusIn(outer *tracker, call code.Call) {
	i := slices.IndexFunc(t.order, func(instruction ssa.Instruction) bool { return t.events[instruction].Changes == status })
	isUsed := outer.object.Fields != "" || code.Variable(outer.object.Root) == nil
	code.After(call.CallInstruction, func(next ssa.Instruction) bool {
		isUsed = isUsed || (outer.events[next].Sends|outer.events[next].Loses|outer.events[next].Reads)&status != 0
		return true
	})
	if i >= 0 && !isUsed {
		t.Report(report.Finding{Pos: t.order[i].Pos(), Via: call.Pos(), Message: "the change to the status is lost: CreateOrUpdate writes only the object itself; use CreateOrPatch"})
	}
}
