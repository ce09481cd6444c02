package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/report"
)

// This file has what the rules on markers and on installs both ask of a request.

// IsCertain reports whether the binary's own account must be allowed the request, wherever it is made.
func (r Request) IsCertain() bool {
	return r.Cluster == Own && !r.Picked && !r.Tolerated && !IsOpenToAll(r.Resource)
}

// IsOpenToAll reports whether every account may use a resource, by the roles that each cluster has.
func IsOpenToAll(r Resource) bool { return strings.HasPrefix(r.Name, "selfsubject") }

// Lacks returns the verbs that are not allowed. A read that may or may not be cached lacks nothing if either way is.
func (r Request) Lacks(allowed func(verb string) bool) []string {
	denied := slices.DeleteFunc(slices.Clone(r.Verbs), allowed)
	if r.Cache == Either && (!slices.Contains(denied, r.Verbs[0]) || !slices.Contains(denied, "list") && !slices.Contains(denied, "watch")) {
		return slices.DeleteFunc(denied, func(verb string) bool { return !isWrite(verb) })
	}
	return denied
}

// Severity is that of a denial. The program works without its events, and most servers do not check owner references.
func (r Request) Severity() report.Severity {
	if r.Via == graph.ViaOwner || r.Via == graph.ViaRecorder || r.Name == "events" {
		return report.Warning
	}
	return report.Error
}

// Cause names the call for a message.
func (r Request) Cause() string {
	switch {
	case r.Cache == Cached:
		return r.Call + " through the cache"
	case r.Via == graph.ViaElection:
		return "the leader election"
	}
	return r.Call
}

// Owns reports whether the binary's own project declares the kind of a request.
func (b *Binary) Owns(r Request) bool {
	return r.GoType != "" && projectOf(r.GoType) == projectOf(b.Package)
}

// MaxGaps is the most resources that a role is taken to lack by mistake. With more, it is not the role of these requests.
const MaxGaps = 12

// Whole returns the resource without its subresource.
func (r Resource) Whole() Resource { return Resource{r.Group, strings.Split(r.Name, "/")[0]} }

// HasSeveralClusters reports whether the binary has clients that may be for another cluster. Code that they share can hide which is which.
func (b *Binary) HasSeveralClusters() bool {
	return slices.ContainsFunc(b.Clients, func(c Client) bool { return c.Cluster != Own || c.Sort == "cluster" })
}
