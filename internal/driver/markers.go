package driver

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
)

// Reports says whether a finding is the one on a gap in a binary's markers.
func (f Finding) Reports(binary *inventory.Binary, gap inventory.Gap) bool {
	isClaimed := func(claim report.Claim) bool { return slices.Contains(f.Claims, claim) }
	return f.IsOf(binary.Package) && f.Severity == string(gap.Severity()) && slices.ContainsFunc(gap.Claims(), isClaimed)
}

// addLooseMarkers gives each binary the markers of the packages nearest to it that no binary imports. controller-gen reads
// those too, but no analyzer can. It takes back the findings that they answer.
func (r *Result) addLooseMarkers(grants map[string][]inventory.Grant) {
	for _, binary := range r.Binaries {
		for _, pkg := range binary.Packages {
			delete(grants, pkg)
		}
	}
	loose := slices.Sorted(maps.Keys(grants))
	// nearest holds, for each of those packages, the most folders that it shares with a binary that runs a manager.
	nearest := map[string]int{}
	for _, binary := range r.Binaries {
		if !binary.HasManager() {
			continue
		}
		for _, pkg := range loose {
			nearest[pkg] = max(nearest[pkg], sharedFolders(binary.Package, pkg))
		}
	}
	for i, binary := range r.Binaries {
		widened := *binary
		for _, pkg := range loose {
			if r.Sources[pkg].Module == r.Sources[binary.Package].Module && sharedFolders(binary.Package, pkg) >= nearest[pkg] {
				widened.Grants = append(slices.Clip(widened.Grants), grants[pkg]...)
			}
		}
		if len(widened.Grants) == len(binary.Grants) {
			continue
		}
		left := widened.Gaps()
		for _, gap := range binary.Gaps() {
			if inventory.IndexOfGap(left, gap.Resource, gap.Severity()) < 0 {
				r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool { return f.Reports(binary, gap) })
			}
		}
		r.Binaries[i] = &widened
	}
}

func sharedFolders(a, b string) (n int) {
	as, bs := strings.Split(a, "/"), strings.Split(b, "/")
	for n < min(len(as), len(bs)) && as[n] == bs[n] {
		n++
	}
	return n
}
