package lostwrite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/object"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// checkRequest reports a write that cannot do its work, whatever has been changed.
func checkRequest(pass *wiring.Pass, o *object.Object, write object.Step) {
	if !write.Event.Inherited {
		pass.Count("the changes before each write", 1)
	}
	switch {
	case !write.IsSure:
	case write.Action == object.Patch:
		checkPatch(pass, o, write)
	case write.Action == object.Upsert:
		checkFilledBefore(pass, o, write)
		checkStatusInside(pass, o, write)
	case write.Action == object.Update:
		if retry := o.RetriedAt(); retry.IsValid() && !o.MayBeRenewed() {
			pass.Report(report.Finding{
				Pos: write.Pos, Via: retry, Severity: report.Warning, Trace: []report.Hop{{Pos: retry, Message: "the function is retried"}},
				Message: "each retry sends the same resource version, so one conflict fails them all; read the object again inside the function",
			})
		}
	}
}

func checkPatch(pass *wiring.Pass, o *object.Object, patch object.Step) {
	base, cause := o.BaseOf(patch), "its base is the object itself, not a copy"
	if base.Copied != nil && o.IsQuietBetween(*base.Copied, patch) && !o.Beside(patch).Has(object.Assign|object.Escape, object.Whole) {
		cause = "nothing changes the object after its base is copied, at " + pass.Where(domain.Pos(base.Copied.Pos))
	} else if !base.IsSelf || base.IsSelfInCallee || o.IsElement() {
		return
	}
	if !base.HasOptions { // with a lock, an empty one still tests the version
		pass.Report(report.Finding{
			Pos: patch.Pos, Trace: pass.Trace(wiring.At(base.Patch.Pos, "the base is chosen")),
			Message: "the patch is always empty: " + cause + "; take a DeepCopy before the change",
		})
	}
}

// madeOnce are the kinds whose spec cannot be changed, or hardly, so that they are only ever created.
var madeOnce = []string{"Job", "Pod", "PersistentVolumeClaim", "PersistentVolume", "Namespace", "ServiceAccount", "StorageClass", "Lease"}

// checkFilledBefore reports what CreateOrUpdate's own read drops.
func checkFilledBefore(pass *wiring.Pass, o *object.Object, upsert object.Step) {
	kind, _ := o.Builtin()
	inside, fills := o.Beside(upsert), o.Before(upsert).Of(object.Change|object.Carry, object.Spec)
	mayChangeLater := o.Type != "" && !slices.Contains(madeOnce, kind.Name)
	if !mayChangeLater || inside.Has(object.Any, object.Spec) || followsRead(o, upsert) {
		return
	}
	if kind.Name == "Secret" { // its Type cannot be changed, and a password or a key is generated once on purpose
		fills = fills.Where(func(s object.Step) bool { return strings.HasSuffix(s.Field, "Data") && !o.MayBeGenerated() })
	}
	if fills.Where(func(s object.Step) bool { return s.Field != "" }) != nil || o.IsCopy() && inside == nil {
		pass.Report(report.Finding{Pos: upsert.Pos, Severity: report.Warning, Message: fmt.Sprintf(
			"%s overwrites the %s with the server's before it runs its function, "+
				"so what was set before the call is stored only on create; set it inside the function",
			upsert.Method(), model.BareName(o.Type))})
	}
}

// followsRead reports whether a write comes after a test for NotFound, and so only creates.
func followsRead(o *object.Object, write object.Step) bool {
	at := o.Func.Instruction(write.Event.Point)
	for call := range code.Calls(o.Func.Func) {
		testsAbsence := call.Method == "IsNotFound" || call.Method == "IgnoreNotFound"
		if testsAbsence && (at == nil || code.Precedes(call.CallInstruction, at)) {
			return true
		}
	}
	return write.Event.Inherited && !write.IsCertain()
}

// checkStatusInside reports a change to the status in the function of CreateOrUpdate, unless the caller goes on to use it.
func checkStatusInside(pass *wiring.Pass, o *object.Object, upsert object.Step) {
	changes := o.Changes(object.Status).Where(func(s object.Step) bool { return s.IsWith(upsert) && s.Event.InCallback })
	after, _ := o.After(upsert)
	isUsed := append(after, o.Beside(upsert)...).Has(object.Write|object.Escape, object.Status) || after.Has(object.Any, object.Status) || o.Outlives()
	dropsStatus := upsert.Method() == "CreateOrUpdate" && o.HasStatus()
	if dropsStatus && changes != nil && !isUsed {
		pass.Report(report.Finding{
			Pos: changes[0].Pos, Via: upsert.Pos,
			Message: "the change to the status is lost: CreateOrUpdate writes only the object itself; use CreateOrPatch",
		})
	}
}
