package ownerkind

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("ownerkind", doc, check) }

func check(pass *wiring.Pass) {
	pass.NoteUnknown(kube.BuildReference, func(e *summary.Event) wiring.Inputs {
		reference := events.ReferenceOf(e)
		return wiring.Inputs{"the Kind of the reference": reference.Kind, "the owner of the reference": reference.OwnerType}
	})
	for _, body := range pass.Flow.Funcs {
		for built := range body.Of(kube.BuildReference) {
			ref := reference{pass, body, built}
			if finding, ok := ref.defect(); ok && !ref.isCorrected() && !ref.isNeverSent() {
				pass.Report(finding)
			}
			checkControllers(pass, body, built)
		}
		for set := range body.Of(kube.SetOwners, kube.CreateOwned) {
			checkUID(pass, body, set)
		}
		for set := range body.Of(kube.SetOwners) {
			checkFields(pass, body, set)
		}
	}
}

// A reference is an owner reference as it is built.
type reference struct {
	pass  *wiring.Pass
	body  *flow.FuncInfo
	event *summary.Event
}

func (r reference) kind() domain.Value       { return events.ReferenceOf(r.event).Kind }
func (r reference) apiVersion() domain.Value { return events.ReferenceOf(r.event).APIVersion }
func (r reference) ownerType() domain.Value  { return events.ReferenceOf(r.event).OwnerType }

// defect returns the first thing wrong with the reference, unless a callee has shown it already.
func (r reference) defect() (report.Finding, bool) {
	const emptyTypeMeta = "owner reference's %s is read from the TypeMeta of an object that a clientset or lister returned, " +
		"where it is empty, so the server refuses the write; spell it out"
	kind, apiVersion := r.kind(), r.apiVersion()
	switch {
	case apiVersion.All(isWholeGVK):
		return r.finding("APIVersion", apiVersion, "owner reference's APIVersion is the string of a whole GroupVersionKind, "+
			"so the garbage collector cannot resolve it; use GroupVersion().String()"), wiring.IsNew(apiVersion)
	case apiVersion.All(isMalformed):
		return r.finding("APIVersion", apiVersion, "owner reference's APIVersion %q is malformed; write it as group/version",
			apiVersion.Refs[0].Name), wiring.IsNew(apiVersion)
	case apiVersion.All(isEmptyTypeMeta):
		return r.finding("APIVersion", apiVersion, emptyTypeMeta, "APIVersion"), wiring.IsNew(apiVersion)
	case kind.All(isEmptyTypeMeta):
		return r.finding("Kind", kind, emptyTypeMeta, "Kind"), wiring.IsNew(kind)
	}
	owners, known := r.pass.Kinds(r.ownerType())
	if !known || r.hasSiblingThatFits(owners) {
		return report.Finding{}, false
	}
	if finding, wrong := r.uncached(); wrong {
		return finding, true
	}
	if others, known := r.pass.Kinds(r.body.Select(kind, kube.ObjectField)); known && len(others) == 1 && !isNamed(owners, others[0].Name) {
		return r.finding("Kind", kind, "owner reference has the Kind of %s, but its owner is %s, so the garbage collector deletes the child early or never; "+
			"look up the kind of the owner", kinds.Indefinite(others[0].Name), kinds.Indefinite(owners[0].Name)), wiring.IsNew(kind, r.ownerType())
	}
	if owner := owners[0]; contradicts(kind, owners) {
		finding := r.finding("Kind", kind, "owner reference says Kind %q, but its owner is %s, so the garbage collector "+
			"deletes the child early or never; set Kind to %q", kind.Refs[0].Name, kinds.Indefinite(owner.Name), owner.Name)
		finding.Fixes = r.replaceKind(owners)
		return finding, wiring.IsNew(kind, r.ownerType())
	}
	said, news, known := r.spelledAPIVersion()
	if !known || slices.ContainsFunc(owners, func(owner kinds.Kind) bool { return r.pass.Resolves(said, owner) }) {
		return report.Finding{}, false
	}
	return r.finding("APIVersion", apiVersion, "owner reference says APIVersion %q, but its owner is %s of %s, so the garbage collector "+
		"may not find it; set APIVersion to %[3]q", said, kinds.Indefinite(owners[0].Name), owners[0].APIVersion()), news || wiring.IsNew(r.ownerType())
}

// uncached reports a Kind that is read from a typed object which a client with no cache has fetched or created.
func (r reference) uncached() (report.Finding, bool) {
	kind := r.kind()
	unjudged := slices.Collect(wiring.NewIn(kind))
	i := slices.IndexFunc(unjudged, func(r domain.Ref) bool { return isUncachedTypeMeta(r.Atom) })
	if i < 0 || !kind.All(func(r domain.Ref) bool { return r.IsZero() || isUncachedTypeMeta(r.Atom) }) {
		return report.Finding{}, false
	}
	client := unjudged[i].Root.Pos
	finding := r.finding("Kind", kind, "owner reference's Kind is read from the TypeMeta of an object that came straight from the server (see %s), "+
		"where it is empty, so the server refuses the write; spell it out", r.pass.Where(client))
	if built := r.pass.Flow.Local(r.event.Origin); r.event.Inherited && built.IsValid() {
		finding.Pos, finding.Via = built, finding.Pos
	}
	return finding, true
}

func (r reference) finding(field string, value domain.Value, format string, args ...any) report.Finding {
	origin := value.Refs[0]
	var made []domain.Hop
	if root := origin.Root; root.Label == kube.FetchedBare {
		made = wiring.At(root.Pos, "the owner is fetched")
	}
	pos := r.pass.Flow.Local(r.event.Pos)
	if written := r.writtenField(field); written != nil {
		pos = written.Pos()
	}
	return report.Finding{
		Pos:     pos,
		Claims:  report.Claims("wrong " + field),
		Message: fmt.Sprintf(format, args...),
		Trace:   r.pass.Trace(made, origin.Hops(), r.event.Calls(), wiring.At(r.event.Origin, "the reference is built")),
	}
}

// isCorrected reports whether the reference's Kind or APIVersion is only a default, and is assigned afterwards.
func (r reference) isCorrected() bool {
	for store := range r.body.Of(kube.ReplaceKind) {
		// In a slice, the stores of one literal seem to change its neighbours.
		if store.Subject().Overlaps(r.kind()) && !store.InLiteral {
			return true
		}
	}
	return false
}

// hasSiblingThatFits reports whether the same call builds another reference to this type, with the
// right Kind. The callee then chooses between them, by a test that the engine does not follow.
func (r reference) hasSiblingThatFits(owners []kinds.Kind) bool {
	for other := range r.body.Of(kube.BuildReference) {
		sibling := events.ReferenceOf(other)
		isOfSameCall := other != r.event && other.Pos == r.event.Pos
		if isOfSameCall && sibling.OwnerType.Overlaps(r.ownerType()) && !contradicts(sibling.Kind, owners) {
			return true
		}
	}
	return false
}

// contradicts reports whether kind is a constant that none of the possible owners has.
func contradicts(kind domain.Value, owners []kinds.Kind) bool {
	return kind.All(func(r domain.Ref) bool {
		return r.Kind == domain.Const && !isNamed(owners, r.Name)
	})
}

// isNamed reports whether one of the owners may have that Kind. The garbage collector's mapper also knows it in lower case.
func isNamed(owners []kinds.Kind, kind string) bool {
	return slices.ContainsFunc(owners, func(owner kinds.Kind) bool {
		return owner.Name == "" || owner.Name == kind || strings.ToLower(owner.Name) == kind
	})
}

func isWholeGVK(r domain.Ref) bool { return r.Label == kube.WholeGVK }

func isMalformed(r domain.Ref) bool {
	hasStraySlash := strings.Count(r.Name, "/") > 1 || strings.HasSuffix(r.Name, "/")
	return r.Kind == domain.Const && (hasStraySlash || strings.ContainsAny(r.Name, ", "))
}

func isEmptyTypeMeta(r domain.Ref) bool {
	return r.Root.Label == kube.FetchedBare && r.Kind == domain.Field && r.Parent.FieldName() == "TypeMeta"
}
