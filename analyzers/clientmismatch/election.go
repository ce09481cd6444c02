package clientmismatch

import (
	"slices"

	"golang.org/x/mod/semver"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/report"
)

// The managers of these releases record election events with the main config's HTTP client.
const firstFaulty, lastFaulty = "v0.15.0", "v0.16.1"

func (p pair) election() (report.Finding, bool) {
	version := p.pass.ModuleVersion(kube.Runtime)
	if semver.Compare(version, firstFaulty) < 0 || semver.Compare(version, lastFaulty) > 0 {
		return report.Finding{}, false
	}
	// Options that were only passed on say nothing of whether it is set.
	set := slices.IndexFunc(p.part.Refs, func(r domain.Ref) bool { return !r.IsZero() && r.Name != "LeaderElectionConfig" })
	_, _, changed := identityChange(p.config, p.builtFrom)
	isMain := p.config.All(func(r domain.Ref) bool { return p.builtFrom.Has(r.Atom) || r.Root.Kind == domain.Havoc })
	if set < 0 || isMain && !changed {
		return report.Finding{}, false
	}
	return p.finding(report.Claims("election client"), "main HTTP client", p.part.Refs[set].Hops(),
		"controller-runtime %s pairs LeaderElectionConfig with the main config's HTTP client, so election events are sent "+
			"with the wrong CA and credentials; upgrade to v0.16.2 or later", version)
}
