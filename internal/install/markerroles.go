package install

import (
	"maps"
	"slices"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/privilege"
	"github.com/kubevet/kubevet/internal/report"
)

// This file finds all who hold the roles that are made from markers: the binaries that share a marker, and the holders
// of each role of an install that may be made from them.

// A markedRole is one that controller-gen makes.
type markedRole struct {
	*privilege.Role
	programs []*program
	// isShipped says that some install has a role that may be made from it.
	isShipped bool
}

func (s *Survey) addMarkers() {
	for _, group := range sharingMarkers(s.c.binaries) {
		// A tool may import a package with markers, and never run under their role.
		if !slices.ContainsFunc(group, func(p *program) bool { return p.HasManager() || s.c.shipped[p] }) {
			continue
		}
		var binaries []*inventory.Binary
		for _, p := range group {
			binaries = append(binaries, p.Binary)
		}
		for _, role := range privilege.RolesOf(binaries, s.options) {
			marked := &markedRole{Role: role, programs: group}
			s.link(marked)
			s.marked = append(s.marked, marked)
		}
	}
}

// sharingMarkers groups the binaries that have markers, so that no two groups have one in common.
func sharingMarkers(programs []*program) (groups [][]*program) {
	indexes := map[report.Position]int{}
	for _, p := range programs {
		own := len(groups)
		groups = append(groups, nil)
		for _, grant := range p.Grants {
			if other, isKnown := indexes[grant.Place]; isKnown && other != own {
				groups[own], groups[other] = append(groups[own], groups[other]...), nil
			}
		}
		if len(p.Grants) > 0 {
			groups[own] = append(groups[own], p)
		}
		for _, member := range groups[own] {
			for _, grant := range member.Grants {
				indexes[grant.Place] = own
			}
		}
	}
	return slices.DeleteFunc(groups, func(group []*program) bool { return len(group) == 0 })
}

// link gives the markers the holders of each role that has most of their rights, since a generated file may be stale or
// patched. A role with just their rights shares their demand, so that the two are never cut apart.
func (s *Survey) link(marked *markedRole) {
	isBoundEverywhere := false
	for _, role := range s.roles {
		shared := len(slices.DeleteFunc(slices.Clone(marked.Rights), func(right privilege.Right) bool { return !role.has[right] }))
		isSame := shared > 0 && shared == len(marked.Rights) && shared == len(role.Rights)
		isSimilar := 2*shared > len(marked.Rights) && role.installs != nil
		if role.isBinding() || !isSame && !isSimilar {
			continue
		}
		marked.Demand.Merge(role.Demand)
		marked.isShipped, isBoundEverywhere = true, isBoundEverywhere || role.IsEverywhere
		if isSame && role.markers == nil {
			role.markers, role.Demand = marked, marked.Demand
		}
	}
	// A role that is not in sight may be theirs, as when the release generates it.
	for _, account := range slices.Sorted(maps.Keys(s.unseen)) {
		if demand := s.unseen[account].Demand; slices.ContainsFunc(marked.programs, func(p *program) bool { return demand.Has(p.Binary) }) {
			marked.Demand.Merge(demand)
		}
	}
	// A ClusterRole that every install binds in one namespace is no wider than a Role.
	marked.IsEverywhere = marked.IsEverywhere && (isBoundEverywhere || !marked.isShipped)
}

// assumeShared is for an edit. Where no install shows who holds the markers' role, each binary of the module that has no
// markers of its own may.
func (s *Survey) assumeShared() {
	for _, marked := range s.marked {
		module := s.c.Sources[marked.programs[0].Package].Module
		for _, p := range s.c.programs {
			isCandidate := len(p.Grants) == 0 && !p.isAuxiliary && s.c.Sources[p.Package].Module == module
			if isCandidate && !marked.isShipped {
				marked.Demand.Add(privilege.Holder{Binary: p.Binary, MayWriteRoles: privilege.MayWriteRoles(marked.Rights)})
			}
		}
	}
}
