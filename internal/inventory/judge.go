package inventory

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// This file has what the rules on markers and on installs both ask of a request.

// Leases is the resource of an election.
var Leases = Resource{"coordination.k8s.io", "leases"}

// Truth says how sure it is that a program with these settings needs the request of its pod's account, and why.
func (r Request) Truth(settings cond.Settings) (cond.Truth, cond.Term) {
	truth, witness := r.When.And(r.Account).Eval(settings)
	switch {
	case r.Cluster == Other || IsOpenToAll(r.Resource):
		return cond.False, nil
	case r.Cluster == Unclear:
		return min(truth, cond.Possible), witness
	}
	return truth, witness
}

// MayBeSpelled reports whether a rule may be for a request under another plural than the guessed one: it names a
// resource of that group which is no other request's.
func (b *Binary) MayBeSpelled(r Request, groups, resources []string) bool {
	return r.Guessed && slices.Contains(groups, r.Group) && slices.ContainsFunc(resources, func(name string) bool {
		named := Resource{r.Group, name}.Whole()
		return named.Name != "*" && !slices.ContainsFunc(b.Requests, func(other Request) bool { return other.Whole() == named })
	})
}

// IsEverywhere reports whether it is for all namespaces, or of a kind that has none.
func (r Request) IsEverywhere() bool { return r.Namespace == cond.Text("") }

// IsOpenToAll reports whether every account may use a resource, by the roles that each cluster has.
func IsOpenToAll(r Resource) bool {
	return strings.HasPrefix(r.Name, "selfsubject") || r.IsURL() && openURL.MatchString(r.Name)
}

var openURL = regexp.MustCompile(`^/(healthz|livez|readyz|version/?|(api|apis|openapi)(/.*)?)$`)

func isWrite(verb string) bool { return verb != "get" && verb != "list" && verb != "watch" }

// Lacks returns the verbs that are not allowed. A read that may or may not be cached lacks nothing if either way is.
func (r Request) Lacks(allowed func(verb string) bool) []string {
	denied := slices.DeleteFunc(slices.Clone(r.Verbs), allowed)
	if r.Via == api.ViaElection && r.Name == "events" { // only an event that recurs is patched, and a process is elected once
		return slices.DeleteFunc(denied, func(verb string) bool { return verb == "patch" })
	}
	cacheWorks := !slices.Contains(denied, "list") && !slices.Contains(denied, "watch")
	if r.Cache == Either && (cacheWorks || !slices.Contains(denied, r.Verbs[0])) {
		return slices.DeleteFunc(denied, func(verb string) bool { return !isWrite(verb) })
	}
	return denied
}

// Severity is that of a denial. The program works without its events and its metrics, and most servers do not check owner references.
func (r Request) Severity() report.Severity {
	if r.Via == api.ViaOwner || r.Via == api.ViaRecorder || r.Via == api.ViaAuthFilter || r.Name == "events" {
		return report.Warning
	}
	return report.Error
}

// Cause names the call for a message.
func (r Request) Cause() string {
	switch {
	case r.Cache == Cached:
		return r.Call + " through the cache"
	case r.Granting != nil:
		return r.Call + " of a " + r.Granting.Kind
	case r.Via == api.ViaElection:
		return "the leader election"
	}
	return r.Call
}
