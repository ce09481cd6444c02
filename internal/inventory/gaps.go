package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// A Gap is what a binary's markers lack for one resource, at one severity.
type Gap struct {
	// Request is the surest of the Requests that need any of the Lacking verbs.
	Request
	Requests []Request
	Lacking  []string
	// Unless has the tests that keep it from being made by default, or that the defaults do not decide.
	Unless cond.Term
	IsSure bool
}

// Severity is that of the request, if it is made by default.
func (g Gap) Severity() report.Severity {
	if !g.IsSure {
		return report.Warning
	}
	return g.Request.Severity()
}

// Claims has one for each verb that is lacking.
func (g Gap) Claims() []report.Claim { return g.Resource.Claims("no marker", g.Lacking) }

// Claims returns those of a finding on some verbs of a resource.
func (r Resource) Claims(defect string, verbs []string) (claims []report.Claim) {
	for _, verb := range verbs {
		claims = append(claims, report.Claim{Defect: defect, Subject: verb + " on " + r.String()})
	}
	return claims
}

// Gaps compares the requests of a manager with the markers of its project. A binary with no markers gets its role some other way.
func (b *Binary) Gaps() (gaps []Gap) {
	if !b.HasManager() || len(b.Grants) == 0 {
		return nil
	}
	for _, r := range b.Requests {
		lacking := r.Lacks(func(verb string) bool {
			return slices.ContainsFunc(b.Grants, func(g Grant) bool { return g.Serves(verb, r) })
		})
		if len(lacking) == 0 || r.Granting != nil || !b.isForMarkers(r) {
			continue
		}
		gap := Gap{Request: r, Lacking: lacking}
		if !b.decide(&gap) {
			continue
		}
		i := IndexOfGap(gaps, r.Resource, gap.Severity())
		if i < 0 {
			i, gaps = len(gaps), append(gaps, gap)
		}
		gaps[i].Lacking, gaps[i].Requests = SortVerbs(slices.Concat(gaps[i].Lacking, lacking)), append(gaps[i].Requests, r)
	}
	for i, gap := range gaps { // a warning has only the verbs that no error has
		if sure := IndexOfGap(gaps, gap.Resource, report.Error); sure >= 0 && sure != i {
			gaps[i].Lacking = slices.DeleteFunc(gap.Lacking, func(verb string) bool { return slices.Contains(gaps[sure].Lacking, verb) })
		}
	}
	return slices.DeleteFunc(gaps, func(gap Gap) bool { return len(gap.Lacking) == 0 })
}

// IndexOfGap returns the place in a list of the gap for a resource at a severity, or -1.
func IndexOfGap(gaps []Gap, resource Resource, severity report.Severity) int {
	return slices.IndexFunc(gaps, func(gap Gap) bool { return gap.Resource == resource && gap.Severity() == severity })
}

// isForMarkers leaves out what kubebuilder's projects grant in roles that are written by hand.
func (b *Binary) isForMarkers(r Request) bool {
	if r.Via == api.ViaElection || r.Via == api.ViaAuthFilter {
		return false
	}
	isMisspelt := slices.ContainsFunc(b.Grants, func(g Grant) bool { return b.MayBeSpelled(r, g.Groups, g.Resources) })
	return r.Cluster == Own && !isMisspelt && !IsOpenToAll(r.Resource)
}

// decide says how sure it is that a run with a manager makes a request, and reports whether some settings make it.
func (b *Binary) decide(gap *Gap) (isMade bool) {
	for _, term := range cond.WithNo(gap.When.And(gap.Account).And(b.Manages), cond.Doubt) {
		if slices.ContainsFunc(term, b.isAnotherCommand) {
			continue
		}
		// What the manager itself needs is taken to be given.
		open := slices.DeleteFunc(term.Open(cond.Defaults), func(atom cond.Atom) bool { return atom.Source == cond.Field || cond.Of(atom).Covers(b.Manages) })
		if !isMade || len(open) < len(gap.Unless) {
			isMade, gap.Unless, gap.IsSure = true, open, len(open) == 0
		}
	}
	return isMade
}

// isAnotherCommand reports whether a test asks for a word on the command line that no manager's command has.
func (b *Binary) isAnotherCommand(test cond.Atom) bool {
	isWord := test.Source == cond.Command && test.Test == cond.Has && !test.Negated
	return isWord && b.Manages.Mentions(cond.Command) && !slices.ContainsFunc(b.Manages, func(term cond.Term) bool { return slices.Contains(term, test) })
}

// Serves reports whether a marker gives one verb of a request. A marker for one namespace does not serve a request for all.
// Which namespace it ends up in is for an install to say, and its names are taken to fit.
func (g Grant) Serves(verb string, r Request) bool {
	return g.Allows(verb, r.Resource) && (g.Namespace == "" || !needsClusterRole(r))
}

func needsClusterRole(r Request) bool {
	// Where a setting can keep the cache to some namespaces, the marker may be meant for that.
	mayBeKept := !r.ClusterScoped && r.When.Mentions(cond.Flag, cond.Env, cond.Opaque)
	return r.IsEverywhere() && r.Via != api.ViaRecorder && r.Name != "namespaces" && !mayBeKept
}
