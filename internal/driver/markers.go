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
		r.Findings = slices.DeleteFunc(r.Findings, answeredBy(binary, &widened))
		r.Binaries[i] = &widened
	}
}

// answeredBy returns a test for the findings on a binary's markers that do not hold with more of them.
func answeredBy(binary, widened *inventory.Binary) func(Finding) bool {
	gapsLeft, escalationsLeft := widened.Gaps(), widened.UnmarkedEscalations()
	gaps := slices.DeleteFunc(binary.Gaps(), func(gap inventory.Gap) bool {
		return inventory.IndexOfGap(gapsLeft, gap.Resource, gap.Severity()) >= 0
	})
	escalations := slices.DeleteFunc(binary.UnmarkedEscalations(), func(e inventory.Escalation) bool {
		return slices.ContainsFunc(escalationsLeft, func(left inventory.Escalation) bool { return left.Place == e.Place })
	})
	return func(f Finding) bool {
		isOnGap := func(gap inventory.Gap) bool { return f.Reports(binary, gap) }
		isOnEscalation := func(e inventory.Escalation) bool { return f.IsOf(binary.Package) && slices.Equal(f.Claims, e.Claims()) }
		return slices.ContainsFunc(gaps, isOnGap) || slices.ContainsFunc(escalations, isOnEscalation)
	}
}

func sharedFolders(a, b string) (n int) {
	as, bs := strings.Split(a, "/"), strings.Split(b, "/")
	for n < min(len(as), len(bs)) && as[n] == bs[n] {
		n++
	}
	return n
}
