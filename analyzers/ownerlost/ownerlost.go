package ownerlost

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("ownerlost", doc, check) }

func check(pass *wiring.Pass) {
	pass.NoteUnknown(kube.SetOwners, wiring.Subject("the object that is given owners"))
	for _, body := range pass.Flow.Funcs {
		for set := range body.Of(kube.SetOwners) {
			checkLate(pass, body, set)
		}
		for patch := range body.Of(kube.Patch) {
			checkEmpty(pass, body, patch)
			checkLateBase(pass, body, patch)
		}
	}
}

// checkLate reports owners that are set on an object of this function after its last write.
func checkLate(pass *wiring.Pass, body *flow.FuncInfo, set *summary.Event) {
	object := events.ObjectOf(events.OwnersOf(set).Object)
	if object == nil || object.Kind != domain.Alloc || set.InCallback || !addsOwner(set) ||
		!body.Holds(object) || body.Outlives(object) || isPassedOn(body, set, object) {
		return
	}
	finding := report.Finding{Pos: pass.Flow.Local(set.Pos)}
	owned := wiring.At(set.Origin, "its owner is set")
	for write := range body.Of(kube.Save, kube.SaveStatus) {
		switch {
		case !write.Subject().Has(object):
		case write.Kind == kube.Save && body.MayPrecede(write, set, object):
			remedy := "set it before that write"
			if hasMutateFunction(write) {
				remedy = "set it in that call's mutate function"
			}
			finding.Message = fmt.Sprintf("owner reference is set after the object's last write at %s, so it never reaches the server; %s", pass.Where(write.Origin), remedy)
			finding.Trace = pass.Trace(write.Calls(), wiring.At(write.Origin, "the object is written"), set.Calls(), owned)
		case write.Kind == kube.SaveStatus && finding.Message == "" && body.MayPrecede(set, write, object):
			finding.Message = fmt.Sprintf("owner reference is set, but only the object's status is written, at %s, so it never reaches the server; "+
				"update or patch the object too", pass.Where(write.Origin))
			finding.Trace = pass.Trace(set.Calls(), owned, write.Calls(), wiring.At(write.Origin, "the status is written"))
		}
	}
	if finding.Message == "" {
		fetch := fetchOf(body, object)
		if fetch == nil || set.Timing != summary.Now {
			return
		}
		finding.Message = fmt.Sprintf("owner reference is set on the object fetched at %s, which is never written back, so it never reaches the server; "+
			"update or patch the object", pass.Where(fetch.Pos))
		finding.Trace = pass.Trace(wiring.At(fetch.Pos, "the object is fetched"), set.Calls(), owned)
	}
	pass.Report(finding)
}

// fetchOf returns what a read from the server left in an object that nothing writes there, or nil.
func fetchOf(body *flow.FuncInfo, object *domain.Atom) *domain.Atom {
	for write := range body.Of(kube.Save, kube.SaveStatus, kube.Encode) {
		if write.Mentions(object) {
			return nil
		}
	}
	for _, content := range body.Final(domain.Value{Refs: []domain.Ref{{Atom: object}}}).Refs {
		if events.IsFetched(content.Atom) {
			return content.Atom
		}
	}
	return nil
}

// addsOwner tells a new reference from a list that is only copied or filtered.
func addsOwner(set *summary.Event) bool {
	return slices.ContainsFunc(events.OwnersOf(set).UIDs.Refs, func(uid domain.Ref) bool {
		return uid.Kind == domain.Field && uid.Parent.FieldName() == "ObjectMeta"
	})
}

// isPassedOn reports whether the references may go on to the server, in the object or in another.
func isPassedOn(body *flow.FuncInfo, set *summary.Event, object *domain.Atom) bool {
	list := events.OwnersOf(set).List
	if slices.ContainsFunc(list.Refs, func(r domain.Ref) bool { return r.Kind == domain.Alloc && body.Outlives(r.Atom) }) {
		return true
	}
	for later := range body.Of(kube.Save, kube.SaveStatus, kube.Encode, kube.RawPatch, kube.SetOwners) {
		written := events.OwnersOf(later)
		carries := later.Kind == kube.RawPatch || written.Object.Has(object) || written.List.Overlaps(list)
		switch later.Kind {
		case kube.SetOwners:
			carries = events.ObjectOf(written.Object) != object && written.UIDs.Overlaps(events.OwnersOf(set).UIDs) && written.List.Overlaps(list)
		case kube.SaveStatus:
			carries = carries && statusKeepsOwners(object.Type())
		}
		if carries && (later.InCallback || body.MayPrecede(set, later, object)) {
			return true
		}
	}
	return false
}
