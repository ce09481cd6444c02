package rbacmissing

import (
	_ "embed"
	"fmt"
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
	f, remedy := report.Finding{Severity: gap.Severity()}, "add "+strings.TrimPrefix(marker, "// ")
	near := func(isWanted func(inventory.Grant) bool) int {
		return slices.IndexFunc(binary.Grants, func(grant inventory.Grant) bool { return grant.Names(gap.Resource) && isWanted(grant) })
	}
	if i := near(func(grant inventory.Grant) bool { return grant.Dropped != "" }); i >= 0 {
		remedy = "controller-gen does not read the marker at " + pass.WherePlace(binary.Grants[i].Place)
	} else if i := near(func(grant inventory.Grant) bool { return grant.Allows(gap.Lacking[0], gap.Resource) }); i >= 0 {
		remedy = fmt.Sprintf("it is for the whole cluster, and the marker at %s is for one namespace", pass.WherePlace(binary.Grants[i].Place))
	} else if gap.Cache == inventory.Cached && binary.Granted("get", gap.Resource) {
		remedy = "read it through the manager's GetAPIReader, or list its kind in the client's DisableFor, or " + remedy
	} else {
		f.Fixes = addMarker(pass, binary, marker)
	}
	f.Message = fmt.Sprintf("no marker grants %s on %s, which %s at %s needs, %s; %s",
		strings.Join(inventory.SortVerbs(gap.Lacking), ", "), gap.Resource, gap.Cause(), pass.WherePlace(gap.Place), harm, remedy)
	return f
}

// addMarker puts a marker before the last that this package has. Where some are for one namespace, a person must choose the scope.
func addMarker(pass *wiring.Pass, binary *inventory.Binary, marker string) []analysis.SuggestedFix {
	if slices.ContainsFunc(binary.Grants, func(grant inventory.Grant) bool { return grant.Namespace != "" }) {
		return nil
	}
	for _, grant := range slices.Backward(binary.Grants) {
		if pos := pass.Pos(grant.Place); pos.IsValid() && grant.Dropped == "" && grant.Place.Column == 1 {
			return []analysis.SuggestedFix{{Message: "Add the marker", TextEdits: []analysis.TextEdit{{Pos: pos, End: pos, NewText: []byte(marker + "\n")}}}}
		}
	}
	return nil
}
