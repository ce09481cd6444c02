package rbacmissing

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("rbacmissing", doc, check) }

// A gap is the verbs that one resource lacks, with the first request that needs any of them.
type gap struct {
	inventory.Request
	verbs []string
}

func check(pass *wiring.Pass) {
	binary := pass.Binary()
	if binary == nil || !binary.HasManager() || !hasMarkedRole(binary) {
		return
	}
	pass.Count("the markers for each request", binary.Calls-len(binary.Unresolved))
	gaps := map[inventory.Resource]*gap{}
	for _, request := range binary.Requests {
		denied := binary.Denied(request)
		if len(denied) == 0 || !isJudged(binary, request) {
			continue
		}
		if gaps[request.Resource] == nil {
			gaps[request.Resource] = &gap{Request: request}
		}
		gaps[request.Resource].verbs = append(gaps[request.Resource].verbs, denied...)
	}
	lacking := map[inventory.Resource]bool{}
	for resource, gap := range gaps {
		if gap.Via != graph.ViaOwner {
			lacking[resource.Whole()] = true
		}
	}
	if len(lacking) > inventory.MaxGaps {
		pass.Note(pass.Pkg.Scope().Lookup("main").Pos(), fmt.Sprintf("the markers fall short for %d resources, so the role is taken to come from elsewhere", len(lacking)))
		return
	}
	for _, resource := range slices.SortedFunc(maps.Keys(gaps), inventory.Resource.Compare) {
		pass.ReportRequest(gaps[resource].Request, gaps[resource].finding(pass, binary))
	}
}

// hasMarkedRole reports whether markers are what the binary's role is made from. They are not if
// they name under half of its resources: then they are leftovers, or most are in packages out of sight.
func hasMarkedRole(binary *inventory.Binary) bool {
	used, named := map[inventory.Resource]bool{}, 0
	for _, request := range binary.Requests {
		if isJudged(binary, request) && request.Via != graph.ViaOwner && !used[request.Resource] {
			if used[request.Resource] = true; binary.Marks(request.Resource) {
				named++
			}
		}
	}
	return named > 0 && 2*named >= len(used)
}

func isJudged(binary *inventory.Binary, request inventory.Request) bool {
	switch request.Via {
	case graph.ViaElection: // kubebuilder's projects grant these in a role that is written by hand
		return !request.Aside && binary.Marks(inventory.Leases) && !hasHandWrittenElection(binary)
	case graph.ViaAuthFilter:
		return false
	}
	if request.InDependency && !binary.Marks(request.Resource) { // a library has features that its user does not turn on
		return false
	}
	return request.IsCertain() && !request.Aside && !request.Guessed
}

// hasHandWrittenElection reports whether the markers for leases are there for the program's own use of them.
func hasHandWrittenElection(binary *inventory.Binary) bool {
	return slices.ContainsFunc(binary.Requests, func(r inventory.Request) bool { return r.Name == "leases" && r.Via != graph.ViaElection })
}

func (g *gap) finding(pass *wiring.Pass, binary *inventory.Binary) report.Finding {
	marker := inventory.Marker(g.Resource, g.verbs)
	harm := "so the generated role denies it"
	switch {
	case g.Via == graph.ViaOwner:
		harm = "so a server that enforces owner references, as OpenShift does, refuses the owned object"
	case g.Severity() == report.Warning:
		harm = "so its events are dropped"
	}
	remedy := "add " + strings.TrimPrefix(marker, "// ")
	if i := slices.IndexFunc(binary.Grants, func(grant inventory.Grant) bool { return grant.Dropped != "" && grant.Names(g.Resource) }); i >= 0 {
		remedy = "controller-gen does not read the marker at " + pass.WherePlace(binary.Grants[i].Place)
	}
	return report.Finding{
		Severity: g.Severity(),
		Message: fmt.Sprintf("no marker grants %s on %s, which %s at %s needs, %s; %s",
			strings.Join(inventory.SortVerbs(g.verbs), ", "), g.Resource, g.Cause(), pass.WherePlace(g.Place), harm, remedy),
		Fixes: addMarker(pass, binary, marker),
	}
}

// addMarker puts a marker before the last that this package has.
func addMarker(pass *wiring.Pass, binary *inventory.Binary, marker string) []analysis.SuggestedFix {
	for _, grant := range slices.Backward(binary.Grants) {
		if pos := pass.Pos(grant.Place); pos.IsValid() && grant.Dropped == "" && grant.Place.Column == 1 {
			return []analysis.SuggestedFix{{Message: "Add the marker", TextEdits: []analysis.TextEdit{{Pos: pos, End: pos, NewText: []byte(marker + "\n")}}}}
		}
	}
	return nil
}
