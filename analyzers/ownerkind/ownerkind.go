package ownerkind

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("ownerkind", doc, check) }

func check(pass *wiring.Pass) {
	for _, body := range pass.Flow.Bodies {
		for built := range body.Of(kube.BuildReference) {
			ref := reference{pass, body, built}
			if finding, ok := ref.defect(); ok && !ref.isCorrected() {
				pass.Report(finding)
			}
		}
		for set := range body.Of(kube.SetOwners, kube.CreateOwned) {
			checkUID(pass, body, set)
		}
	}
}

// A reference is an owner reference as it is built.
type reference struct {
	pass  *wiring.Pass
	body  *flow.Body
	event *flow.Event
}

func (r reference) kind() flow.Value       { return r.event.Args[0] }
func (r reference) apiVersion() flow.Value { return r.event.Args[1] }
func (r reference) ownerType() flow.Value  { return r.event.Args[2] }

// defect returns the first thing wrong with the reference, unless a callee has shown it already.
func (r reference) defect() (report.Finding, bool) {
	const emptyTypeMeta = "owner reference's %s is read from the TypeMeta of an object that a clientset or lister returned, " +
		"where it is empty, so the server refuses the write; spell it out"
	kind, apiVersion := r.kind(), r.apiVersion()
	switch {
	case apiVersion.All(isWholeGVK):
		return r.finding("APIVersion", apiVersion, "owner reference's APIVersion is the string of a whole GroupVersionKind, "+
			"so the garbage collector cannot resolve it; use GroupVersion().String()"), isNews(apiVersion)
	case apiVersion.All(isMalformed):
		return r.finding("APIVersion", apiVersion, "owner reference's APIVersion %q is malformed; write it as group/version",
			apiVersion.Refs[0].Name), isNews(apiVersion)
	case apiVersion.All(isEmptyTypeMeta):
		return r.finding("APIVersion", apiVersion, emptyTypeMeta, "APIVersion"), isNews(apiVersion)
	case kind.All(isEmptyTypeMeta):
		return r.finding("Kind", kind, emptyTypeMeta, "Kind"), isNews(kind)
	}
	owners, known := r.pass.Kinds(r.ownerType())
	if !known || r.hasSiblingThatFits(owners) {
		return report.Finding{}, false
	}
	if owner := owners[0]; contradicts(kind, owners) {
		finding := r.finding("Kind", kind, "owner reference says Kind %q, but its owner is %s, so the garbage collector "+
			"deletes the child early or never; set Kind to %q", kind.Refs[0].Name, kube.Indefinite(owner.Name), owner.Name)
		finding.Fixes = r.replaceKind(owners)
		return finding, isNews(kind, r.ownerType())
	}
	said, news, known := r.spelledAPIVersion()
	if !known || slices.ContainsFunc(owners, func(owner kube.Kind) bool { return owner.APIVersion() == "" || owner.APIVersion() == said }) {
		return report.Finding{}, false
	}
	return r.finding("APIVersion", apiVersion, "owner reference says APIVersion %q, but its owner is %s of %s, so the garbage collector "+
		"may not find it; set APIVersion to %[3]q", said, kube.Indefinite(owners[0].Name), owners[0].APIVersion()), news || isNews(r.ownerType())
}

func (r reference) finding(field string, value flow.Value, format string, args ...any) report.Finding {
	origin := value.Refs[0]
	var made []flow.Hop
	if root := origin.Root(); root.Label == kube.FetchedBare {
		made = wiring.At(root.Pos, "the owner is fetched")
	}
	pos := r.pass.Flow.Local(r.event.Pos)
	if written := r.writtenField(field); written != nil {
		pos = written.Pos()
	}
	return report.Finding{
		Pos:     pos,
		Message: fmt.Sprintf(format, args...),
		Trace:   r.pass.Trace(made, origin.Hops(), r.event.Calls(), wiring.At(r.event.Origin, "the reference is built")),
	}
}

// isCorrected reports whether the reference's Kind or APIVersion is only a default, and is assigned afterwards.
func (r reference) isCorrected() bool {
	for store := range r.body.Of(kube.ReplaceKind) {
		// In a slice, the stores of one literal seem to change its neighbours.
		if store.Args[0].Overlaps(r.kind()) && !store.InLiteral {
			return true
		}
	}
	return false
}

// hasSiblingThatFits reports whether the same call builds another reference to this type, with the
// right Kind. The callee then chooses between them, by a test that the engine does not follow.
func (r reference) hasSiblingThatFits(owners []kube.Kind) bool {
	for other := range r.body.Of(kube.BuildReference) {
		if other != r.event && other.Pos == r.event.Pos && other.Args[2].Overlaps(r.ownerType()) && !contradicts(other.Args[0], owners) {
			return true
		}
	}
	return false
}

// contradicts reports whether kind is a constant that none of the possible owners has.
func contradicts(kind flow.Value, owners []kube.Kind) bool {
	return kind.All(func(r flow.Ref) bool {
		return r.Kind == flow.Const && !slices.ContainsFunc(owners, func(owner kube.Kind) bool { return owner.Name == "" || owner.Name == r.Name })
	})
}

// isNews reports whether a callee did not yet know all of these values.
func isNews(values ...flow.Value) bool {
	return slices.ContainsFunc(values, func(v flow.Value) bool { return !v.All(func(r flow.Ref) bool { return r.Settled }) })
}

func isWholeGVK(r flow.Ref) bool { return r.Label == kube.WholeGVK }

func isMalformed(r flow.Ref) bool {
	return r.Kind == flow.Const && (strings.Count(r.Name, "/") > 1 || strings.HasSuffix(r.Name, "/") || strings.ContainsAny(r.Name, ", "))
}

func isEmptyTypeMeta(r flow.Ref) bool {
	return r.Root().Label == kube.FetchedBare && r.Kind == flow.Field && r.Parent.FieldName() == "TypeMeta"
}

// checkUID reports a literal with no UID once an object has it. If its owner is unknown, the object
// may be a mock-up with no UID to give, so that takes the object's creation on the server.
func checkUID(pass *wiring.Pass, body *flow.Body, set *flow.Event) {
	for _, uid := range set.Args[2].Refs {
		if uid.Label != kube.MissingUID || uid.Settled || isReplaced(body, uid.Atom) {
			continue
		}
		if _, knownOwner := pass.Kind(uid.Name); knownOwner != (set.Kind == kube.SetOwners) {
			continue
		}
		pass.Report(report.Finding{
			Pos:     pass.Flow.Made(uid.Atom),
			Message: fmt.Sprintf("owner reference has no UID when it is used at %s, so the server refuses the write; copy the owner's UID", pass.Where(set.Origin)),
			Trace:   pass.Trace(wiring.At(uid.Pos, "the reference is built without a UID"), set.Calls(), wiring.At(set.Origin, "an object has it")),
		})
	}
}

// isReplaced reports whether a UID is assigned afterwards. In a slice, the engine keeps the old one beside it.
func isReplaced(body *flow.Body, uid *flow.Atom) bool {
	for assignment := range body.Of(kube.ReplaceUID) {
		if assignment.Mentions(uid) {
			return true
		}
	}
	return false
}
