package install

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/privilege"
	"github.com/kubevet/kubevet/internal/report"
)

// This file makes the findings of rbacexcess from a survey.

// ExcessOfMarkers returns a finding for each role of markers that has an excess. They are yet to be placed.
func (s *Survey) ExcessOfMarkers() (findings []driver.Finding) {
	for _, marked := range s.marked {
		excess := marked.Excess(s.options.All)
		if len(excess) == 0 || s.isMuted(marked) {
			continue
		}
		f, places := excessFinding(excess, marked.Name, privilege.CutIt), excess.Places(marked.Markers)
		f.Causes = []report.Position{places[0], marked.programs[0].Main}
		for _, p := range marked.programs {
			entrance := driver.Entrance{Package: p.Package, Position: p.Main}
			if filepath.Dir(places[0].File) == p.dir {
				entrance.Position = places[0]
			}
			f.Binaries = append(f.Binaries, entrance)
			f.Trace = append(f.Trace, driver.Hop{Position: p.Main, Message: privilege.HoldsRole})
		}
		for _, place := range places {
			f.Trace = append(f.Trace, driver.Hop{Position: place, Message: privilege.GrantsExcess})
		}
		for _, role := range s.roles {
			if role.markers == marked {
				f.Trace = append(f.Trace, s.hopToCopy(role))
			}
		}
		findings = append(findings, f)
	}
	return findings
}

// isMuted reports whether a directive has silenced the rule in one of the binaries that have the markers.
func (s *Survey) isMuted(marked *markedRole) bool {
	return slices.ContainsFunc(s.c.Muted, func(f driver.Finding) bool {
		return f.Rule == privilege.Rule && slices.ContainsFunc(marked.programs, func(p *program) bool { return f.IsOf(p.Package) })
	})
}

// ExcessOfInstalls returns a finding for each role of an install that has an excess, and one for all that have the same rules.
// If the markers are reported, a role with just their rules is not.
func (s *Survey) ExcessOfInstalls(reportsMarkers bool) (findings []driver.Finding) {
	indexes := map[string]int{}
	for _, role := range s.judged() {
		excess := role.Excess(s.options.All && !role.isBinding())
		if len(excess) == 0 || role.markers != nil && reportsMarkers {
			continue
		}
		key := fmt.Sprint(role.Rights, excess.Claims())
		if i, isCopy := indexes[key]; isCopy {
			findings[i].Trace = append(findings[i].Trace, s.hopToCopy(role))
			continue
		}
		name, remedy := role.Name+" of "+s.c.name(role.installs[0].Path), privilege.CutIt
		if role.isBinding() {
			remedy = privilege.ReplaceIt
		}
		f := excessFinding(excess, name, remedy)
		f.Claims = append(f.Claims, s.c.claimsOn(role.installs[0])...)
		// As for a broken install, the install's name takes the place of a package, and the role's that of a declaration.
		f.Package, f.Declaration, f.Position = s.c.name(role.installs[0].Path), role.Name, s.c.hopTo(role.object, "").Position
		if f.File == "" { // it came from the standard input
			f.Causes = []report.Position{role.Demand.Holders()[0].Binary.Main}
		}
		indexes[key], findings = len(findings), append(findings, f)
	}
	return findings
}

// judged returns the roles that one of the binaries holds.
func (s *Survey) judged() []*shippedRole {
	return slices.DeleteFunc(slices.Clone(s.roles), func(role *shippedRole) bool { return role.installs == nil })
}

func excessFinding(excess privilege.Excess, role, remedy string) driver.Finding {
	message := output.Printable(excess.Message(role, remedy)) + " (" + privilege.Rule + ")"
	return driver.Finding{Rule: privilege.Rule, Severity: string(report.Warning), Message: message, Claims: excess.Claims()}
}

func (s *Survey) hopToCopy(role *shippedRole) driver.Hop {
	return s.c.hopTo(role.object, "%s has the same rules", role.Name)
}

// Doubts says which dangerous rights no request in sight needs, and why each is not reported.
func (s *Survey) Doubts() (sentences []string) {
	for _, role := range s.distinct() {
		sentences = append(sentences, role.Doubts()...)
	}
	return sentences
}

// distinct returns the roles of markers, and those of installs that differ from them, named by their files.
func (s *Survey) distinct() (roles []privilege.Role) {
	for _, marked := range s.marked {
		roles = append(roles, *marked.Role)
	}
	for _, role := range s.judged() {
		if role.markers == nil {
			roles = append(roles, s.named(role))
		}
	}
	return roles
}

func (s *Survey) named(role *shippedRole) privilege.Role {
	named := role.Role
	named.Name += " in " + s.c.name(role.object.File)
	return named
}
