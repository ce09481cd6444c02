package install

import (
	"fmt"
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/output"
)

// A role that controller-gen writes lacks what the markers lack. This file sees to it that such a cause is one finding.

// reportDenials makes one finding of a request that both the markers and the installs lack, and none
// of one that every install grants by a role that is written by hand.
func (c *checker) reportDenials() {
	c.Findings = slices.DeleteFunc(slices.Clone(c.Findings), c.isGrantedByHand)
	for _, d := range c.denials {
		if i := slices.IndexFunc(c.Findings, d.followsFrom); i >= 0 {
			f := &c.Findings[i]
			f.Message = fmt.Sprintf("%s; %s lacks it too (%s)", output.Finding{Finding: *f}.Statement(), output.Printable(c.name(d.role.File)), f.Rule)
			f.Trace = append(slices.Clip(f.Trace), c.roleHop(d))
		} else if !slices.ContainsFunc(c.Muted, d.followsFrom) {
			c.add(d.program, c.findingOf(d))
		}
	}
}

// followsFrom reports whether a finding on markers has the same cause as a denial.
func (d *denial) followsFrom(f driver.Finding) bool {
	gaps := d.program.gaps()
	i := inventory.IndexOfGap(gaps, d.request.Resource, d.severity())
	isMarked := func(verb string) bool { return d.program.Granted(verb, d.request.Resource) }
	return i >= 0 && f.Reports(d.program.Binary, gaps[i]) && !slices.ContainsFunc(d.verbs, isMarked)
}

// isGrantedByHand reports whether each binary of a finding on markers is allowed its requests, in all containers that may make them.
func (c *checker) isGrantedByHand(f driver.Finding) bool {
	granted := map[string]bool{}
	for _, r := range c.judged {
		for _, gap := range r.program.gaps() {
			if !f.Reports(r.program.Binary, gap) {
				continue
			}
			for _, request := range gap.Requests {
				truth, _ := r.needs(request)
				if len(r.denied(request)) == 0 || c.valueThatGrants(r, request) != nil {
					granted[r.program.Package] = true
				} else if truth > cond.Possible {
					return false
				}
			}
		}
	}
	return len(granted) > 0 && len(granted) == len(f.Binaries)
}
