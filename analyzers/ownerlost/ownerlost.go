package ownerlost

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/object"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("ownerlost", doc, check) }

func check(pass *wiring.Pass) {
	pass.NoteUnknown(kube.SetOwners, wiring.Subject("the object that is given owners"))
	for o := range object.All(pass) {
		for _, set := range o.Steps.Of(object.Own, object.Whole) {
			if !set.IsSure {
				continue
			}
			checkLate(pass, o, set)
			for _, patch := range o.Steps.Of(object.Patch, object.Metadata) {
				checkEmpty(pass, o, set, patch)
				checkLateBase(pass, o, set, patch)
			}
		}
	}
}

// saves returns the requests that send an object, in whatever form.
func saves(o *object.Object) object.Steps {
	return o.Steps.Where(func(s object.Step) bool { return s.Event.Kind == kube.Save || s.Event.Kind == kube.SaveStatus })
}

// checkLate reports owners that are set on an object of this function after its last write.
func checkLate(pass *wiring.Pass, o *object.Object, set object.Step) {
	isOwn := o.Atom.Kind == domain.Alloc && !o.Outlives()
	addsOwnerNow := !set.Event.InCallback && addsOwner(set.Event)
	if !isOwn || !addsOwnerNow || isPassedOn(o.Func, set.Event, o.Atom) {
		return
	}
	finding := report.Finding{Pos: pass.Flow.Local(set.Event.Pos)}
	owned := append(set.Event.Calls(), wiring.At(set.Event.Origin, "its owner is set")...)
	for _, save := range saves(o) {
		switch write := save.Event; {
		case write.Kind == kube.Save && o.MayPrecede(save, set):
			remedy := "set it before that write"
			if save.Action == object.Upsert {
				remedy = "set it in that call's mutate function"
			}
			finding.Message = fmt.Sprintf("owner reference is set after the object's last write at %s, so it never reaches the server; %s",
				pass.Where(write.Origin), remedy)
			finding.Trace = pass.Trace(write.Calls(), wiring.At(write.Origin, "the object is written"), owned)
		case write.Kind == kube.SaveStatus && finding.Message == "" && o.MayPrecede(set, save):
			finding.Message = fmt.Sprintf("owner reference is set, but only the object's status is written, at %s, so it never reaches the server; "+
				"update or patch the object too", pass.Where(write.Origin))
			finding.Trace = pass.Trace(owned, write.Calls(), wiring.At(write.Origin, "the status is written"))
		}
	}
	if finding.Message == "" {
		after, _ := o.After(set)
		isOfOwners := func(s object.Step) bool { return s.Field == "OwnerReferences" }
		isUsed := isSent(o, 0) || isProbe(o, set) || slices.ContainsFunc(after.Of(object.Copy, object.Metadata), isOfOwners)
		if o.Fetched() == 0 || !set.IsNow() || isUsed {
			return
		}
		finding.Message = fmt.Sprintf("owner reference is set on the object fetched at %s, which is never written back, so it never reaches the server; "+
			"update or patch the object", pass.Where(o.Fetched()))
		finding.Trace = pass.Trace(wiring.At(o.Fetched(), "the object is fetched"), owned)
	}
	pass.Report(finding)
}

// isSent reports whether an object is written or encoded, by a statement other than one.
func isSent(o *object.Object, except domain.Pos) bool {
	for write := range o.Func.Of(kube.Save, kube.SaveStatus, kube.Encode) {
		counts := except == 0 || write.Kind != kube.SaveStatus
		if counts && write.Pos != except && write.Mentions(o.Atom) {
			return true
		}
	}
	return false
}

// isProbe reports whether SetControllerReference may be called only to see whether another controls the object:
// the function tests its error, and does nothing more.
func isProbe(o *object.Object, set object.Step) bool {
	call, isCall := code.CallOf(o.Func.Instruction(set.Event.Point))
	if !isCall || set.Method() != "SetControllerReference" || call.Value() == nil {
		return false
	}
	for _, success := range call.Block().Succs {
		if subject, isNil := code.EdgeTest(call.Block(), success); isNil && code.Resolve(subject) == call.Value() {
			return len(success.Succs) == 0 && !slices.ContainsFunc(success.Instrs, func(next ssa.Instruction) bool {
				_, isCall := code.CallOf(next)
				return isCall
			})
		}
	}
	return false
}

// addsOwner tells a new reference from a list that is only copied or filtered.
func addsOwner(set *summary.Event) bool {
	return slices.ContainsFunc(events.OwnersOf(set).UIDs.Refs, func(uid domain.Ref) bool {
		return uid.Kind == domain.Field && uid.Parent.FieldName() == "ObjectMeta"
	})
}

// isPassedOn reports whether the references may go on to the server, in the object or in another.
func isPassedOn(body *flow.FuncInfo, set *summary.Event, child *domain.Atom) bool {
	list := events.OwnersOf(set).List
	if slices.ContainsFunc(list.Refs, func(r domain.Ref) bool { return r.Kind == domain.Alloc && body.Outlives(r.Atom) }) {
		return true
	}
	for later := range body.Of(kube.Save, kube.SaveStatus, kube.Encode, kube.RawPatch, kube.SetOwners) {
		written := events.OwnersOf(later)
		carries := later.Kind == kube.RawPatch || written.Object.Has(child) || written.List.Overlaps(list)
		switch later.Kind {
		case kube.SetOwners:
			carries = events.ObjectOf(written.Object) != child && written.UIDs.Overlaps(events.OwnersOf(set).UIDs) && written.List.Overlaps(list)
		case kube.SaveStatus:
			carries = carries && statusKeepsOwners(child.Type())
		}
		if carries && (later.InCallback || body.MayPrecede(set, later, child)) {
			return true
		}
	}
	return false
}
