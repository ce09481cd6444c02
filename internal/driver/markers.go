package driver

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
)

// IsGapOf reports whether a finding says that a binary's markers lack a resource.
func (f Finding) IsGapOf(binary *inventory.Binary, resource inventory.Resource) bool {
	return f.Rule == "rbacmissing" && f.Package == binary.Package && strings.Contains(f.Message, " on "+resource.String()+", ")
}

// addLooseMarkers gives each binary the markers of the packages nearest to it that no binary imports. controller-gen reads
// those too, but no analyzer can. It takes back the findings that they answer.
func (r *Result) addLooseMarkers(grants map[string][]inventory.Grant) {
	for _, binary := range r.Binaries {
		for _, pkg := range binary.Packages {
			delete(grants, pkg)
		}
	}
	maps.DeleteFunc(grants, func(_ string, markers []inventory.Grant) bool { return len(markers) == 0 })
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
			if !slices.ContainsFunc(left, func(other inventory.Gap) bool {
				return other.Resource == gap.Resource && other.Severity() == gap.Severity()
			}) {
				r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool { return f.IsGapOf(binary, gap.Resource) && f.Severity == string(gap.Severity()) })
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
