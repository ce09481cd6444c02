package sharedowner

import (
	_ "embed"
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/object"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("sharedowner", doc, check) }

func check(pass *wiring.Pass) {
	pass.NoteUnknown(kube.CreateOwned, func(e *summary.Event) wiring.Inputs {
		creation := events.CreationOf(e)
		return wiring.Inputs{"the kind of the object that is created": creation.Type, "the owner of the object that is created": creation.OwnerUIDs}
	})
	for _, body := range pass.Flow.Funcs {
		if !isReconcile(body.Object) {
			continue
		}
		for create := range body.Of(kube.CreateOwned) {
			checkCreate(pass, body, create)
		}
	}
}

func checkCreate(pass *wiring.Pass, body *flow.FuncInfo, create *summary.Event) {
	name, uids := sources(events.CreationOf(create).Name), events.CreationOf(create).OwnerUIDs
	r, ok := newReconcile(body, uids)
	if !ok || slices.ContainsFunc(name, r.isOwn) {
		return
	}
	owner := r.object
	var namesake *domain.Atom
	for _, a := range name {
		object := a.Root
		if !events.IsFetched(object) || !isMetadata(a, "Name") || isRecreated(create, a) {
			continue
		}
		// A part of the name that is the owner's alone makes the whole name its own.
		relation := r.relationOf(object, maxHops)
		if relation == exclusive || isChild(body, object, owner) || hasUIDOf(uids, object) {
			return
		}
		if relation == shared {
			namesake = object
		}
	}
	if namesake == nil || isJointlyOwned(pass, body, create) {
		return
	}
	x, y := describe(namesake), describe(owner)
	if object.MayBeClaimedBy(pass, create, namesake, owner) {
		pass.Note(meeting(pass, create), fmt.Sprintf("the object is named after %s, and a test of that against the %s guards the create; "+
			"cannot tell whether more than one %[2]s passes it", kinds.Indefinite(x), y))
		return
	}
	pass.Report(report.Finding{
		Pos:      meeting(pass, create),
		Severity: report.Warning,
		Message: fmt.Sprintf("object is named after %s, but owned by one %s of the many that may lead to it, "+
			"so deleting that %[2]s deletes it for all; let the %s own it", kinds.Indefinite(x), y, x),
		Trace: pass.Trace(wiring.At(owner.Pos, "the "+y+" is reconciled"), wiring.At(namesake.Pos, "the "+x+" is fetched with a key derived from it"),
			create.Calls(), wiring.At(create.Origin, "the object is created")),
	})
}

// isRecreated reports whether a created object has the very name and type of a fetched one, and so is that object again.
func isRecreated(create *summary.Event, name *domain.Atom) bool {
	created := events.CreationOf(create)
	return created.Name.Has(name) && created.Type.All(func(goType domain.Ref) bool { return goType.Name == name.Root.Type() })
}

// isChild reports whether the function makes owner an owner of a fetched object.
func isChild(body *flow.FuncInfo, object, owner *domain.Atom) bool {
	for set := range body.Of(kube.SetOwners) {
		if hasUIDOf(events.OwnersOf(set).UIDs, owner) && slices.ContainsFunc(events.OwnersOf(set).Object.Refs, func(child domain.Ref) bool {
			return body.Final(domain.Value{Refs: []domain.Ref{{Atom: child.Root}}}).Has(object)
		}) {
			return true
		}
	}
	return false
}

func hasUIDOf(uids domain.Value, object *domain.Atom) bool {
	return slices.ContainsFunc(uids.Refs, func(uid domain.Ref) bool { return uid.Root == object && isMetadata(uid.Atom, "UID") })
}

func describe(object *domain.Atom) string {
	if name := model.BareName(object.Type()); name != "" && name != "Unstructured" {
		return name
	}
	return "fetched object"
}

// meeting returns the innermost call of this package at which the name and the owner are still read
// from their objects. Below it they are a string and a reference, which helpers take from anyone.
func meeting(pass *wiring.Pass, create *summary.Event) token.Pos {
	pos := pass.Flow.Local(create.Pos)
	for _, call := range slices.Concat(create.Calls(), wiring.At(create.Origin, "")) {
		if local := pass.Flow.Local(call.Pos); local.IsValid() && readsBoth(pass, call.Pos, create.Origin) {
			pos = local
		}
	}
	return pos
}

func readsBoth(pass *wiring.Pass, call, origin domain.Pos) bool {
	for _, body := range pass.Flow.Funcs {
		for e := range body.Of(kube.CreateOwned) {
			if e.Pos == call && e.Origin == origin &&
				slices.ContainsFunc(sources(events.CreationOf(e).Name), func(a *domain.Atom) bool { return isMetadata(a, "Name") }) &&
				slices.ContainsFunc(events.CreationOf(e).OwnerUIDs.Refs, func(uid domain.Ref) bool { return isMetadata(uid.Atom, "UID") }) {
				return true
			}
		}
	}
	return false
}
