package rbacmissing

import (
	"cmp"
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("rbacmissing", doc, check) }

func check(pass *wiring.Pass) {
	binary := pass.Binary()
	if binary == nil || !binary.HasManager() {
		return
	} else if len(binary.Grants) == 0 {
		pass.Note(pass.Pkg.Scope().Lookup("main").Pos(), "the binary has no markers, so its role is taken to be written by hand")
		return
	}
	pass.Count("the markers for each request", binary.Calls-len(binary.Unresolved))
	for _, gap := range binary.Gaps() {
		pass.ReportRequest(gap.Request, finding(pass, binary, gap))
	}
}

func finding(pass *wiring.Pass, binary *inventory.Binary, gap inventory.Gap) report.Finding {
	marker := inventory.Marker(gap.Resource, gap.Lacking)
	harm := "so the generated role denies it"
	switch {
	case gap.Via == api.ViaOwner:
		harm = "so a server that enforces owner references, as OpenShift does, refuses the owned object"
	case gap.Request.Severity() == report.Warning:
		harm = "so its events are dropped"
	}
	if clause := gap.Unless.String(); clause != "" {
		harm += " if " + clause
	}
	f, remedy := report.Finding{Severity: gap.Severity(), Claims: gap.Claims()}, "add "+strings.TrimPrefix(marker, "// ")
	near := func(isWanted func(inventory.Grant) bool) int {
		return slices.IndexFunc(binary.Grants, func(grant inventory.Grant) bool { return grant.Names(gap.Resource) && isWanted(grant) })
	}
	if i := near(func(grant inventory.Grant) bool { return grant.Dropped != "" }); i >= 0 {
		remedy = "controller-gen does not read the marker at " + pass.WherePlace(binary.Grants[i].Place)
	} else if i := near(func(grant inventory.Grant) bool { return grant.Allows(gap.Lacking[0], gap.Resource) }); i >= 0 {
		remedy = fmt.Sprintf("it is for the whole cluster, and the marker at %s is for one namespace", pass.WherePlace(binary.Grants[i].Place))
	} else if gap.Cache != inventory.Cached || !binary.Granted("get", gap.Resource) {
		f.Fixes, f.Remote = addMarker(pass, binary, gap, marker)
	}
	remedy = binary.WithDirectRead(gap.Request, remedy)
	f.Message = fmt.Sprintf("no marker grants %s on %s, which %s at %s needs, %s; %s",
		strings.Join(inventory.SortVerbs(gap.Lacking), ", "), gap.Resource, gap.Cause(), pass.WherePlace(gap.Place), harm, remedy)
	return f
}

// addMarker puts a marker beside those nearest to the request, or for a host that can edit only this package, beside its own.
// Where some are for one namespace, a person must choose the scope.
func addMarker(pass *wiring.Pass, binary *inventory.Binary, gap inventory.Gap, marker string) ([]analysis.SuggestedFix, *report.RemoteFix) {
	if slices.ContainsFunc(binary.Grants, func(grant inventory.Grant) bool { return grant.Namespace != "" }) {
		return nil, nil
	}
	beforeLast := func(isNear func(file string) bool) *report.RemoteFix {
		for _, grant := range slices.Backward(binary.Grants) {
			if isNear(grant.Place.File) && grant.Dropped == "" && grant.Place.Column == 1 {
				return &report.RemoteFix{Message: "Add the marker", Edits: []report.RemoteEdit{{At: grant.Place, New: marker + "\n"}}}
			}
		}
		return nil
	}
	var nearest *report.RemoteFix
	for _, at := range gap.Causes() {
		inFile := beforeLast(func(file string) bool { return file == at.File })
		nearest = cmp.Or(nearest, inFile, beforeLast(func(file string) bool { return filepath.Dir(file) == filepath.Dir(at.File) }))
	}
	own := beforeLast(func(file string) bool { return filepath.Dir(file) == filepath.Dir(binary.Main.File) })
	return pass.Local(own), cmp.Or(nearest, beforeLast(func(string) bool { return true }))
}
