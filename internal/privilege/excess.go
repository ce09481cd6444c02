package privilege

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
)

// This file words what the rule rbacexcess reports, for markers and for installs alike.

// Rule is its name.
const Rule = "rbacexcess"

// The hops in the trace of a finding on markers.
const (
	HoldsRole    = "this binary holds the role"
	GrantsExcess = "this marker grants some of it"
)

// An Excess is the verdicts on one role that are to be reported.
type Excess []Verdict

// Excess returns the rights that are spare or too wide: those that endanger the cluster, or all.
func (r *Role) Excess(all bool) Excess {
	return slices.DeleteFunc(r.Verdicts(), func(v Verdict) bool {
		isHarmless := v.Harm == "" && !all
		return v.Status == Needed || v.Status == Kept || isHarmless
	})
}

// Claims has one for each right.
func (e Excess) Claims() (claims []report.Claim) {
	for _, v := range e {
		claims = append(claims, report.Claim{Defect: string(v.Status), Subject: v.String()})
	}
	return claims
}

// Places returns those of the markers that grant some of the excess. The ones that grant a danger come first.
func (e Excess) Places(markers []inventory.Grant) []report.Position {
	verdicts := map[Right]Verdict{}
	for _, v := range e {
		verdicts[v.Right] = v
	}
	var dangerous, others []report.Position
	for _, grant := range markers {
		rights := RightsOfMarker(grant)
		if slices.ContainsFunc(rights, func(r Right) bool { return verdicts[r].Harm != "" }) {
			dangerous = append(dangerous, grant.Place)
		} else if slices.ContainsFunc(rights, func(r Right) bool { return verdicts[r].Status != "" }) {
			others = append(others, grant.Place)
		}
	}
	return append(dangerous, others...)
}

// The remedies for spare rights.
const (
	CutIt     = `cut it with "kubevet rbac -write"`
	ReplaceIt = `bind a role of its own, such as the one that "kubevet rbac" prints`
)

// Message words the excess of a role, the dangers first.
func (e Excess) Message(role, remedy string) string {
	type class struct{ harm, namespace string }
	var classes []class
	members := map[class][]Right{}
	for _, v := range e {
		c := class{v.Harm, v.Use.Namespace}
		if members[c] == nil {
			classes = append(classes, c)
		}
		members[c] = append(members[c], v.Right)
	}
	rank := func(c class) int { return slices.Index([]string{scopeHarm, ""}, c.harm) }
	slices.SortStableFunc(classes, func(a, b class) int { return cmp.Compare(rank(a), rank(b)) })
	var clauses, remedies []string
	for _, c := range classes {
		switch rights := Describe(members[c]); c.harm {
		case "":
			clauses = append(clauses, rights)
		case scopeHarm:
			clauses = append(clauses, fmt.Sprintf("%s beyond %s, which lets a stolen token %s", rights, c.namespace, c.harm))
		default:
			clauses = append(clauses, rights+", which lets a stolen token "+c.harm)
		}
	}
	if slices.ContainsFunc(e, func(v Verdict) bool { return v.Status == Spare }) {
		remedies = append(remedies, remedy)
	}
	if slices.ContainsFunc(e, func(v Verdict) bool { return v.Status == TooWide }) {
		remedies = append(remedies, "grant what one namespace needs by a Role")
	}
	return fmt.Sprintf("%s grants more than any request needs: %s; %s", role, strings.Join(clauses, "; "), strings.Join(remedies, ", and "))
}

// Doubts says which of a role's dangerous rights no request in sight needs, and why they are not reported. It has one
// sentence for each reason.
func (r *Role) Doubts() (sentences []string) {
	var reasons []string
	kept := map[string][]Right{}
	for _, v := range r.Verdicts() {
		if v.Status != Kept || v.Harm == "" || v.Use.IsSettled {
			continue
		}
		if kept[v.Use.Why()] == nil {
			reasons = append(reasons, v.Use.Why())
		}
		kept[v.Use.Why()] = append(kept[v.Use.Why()], v.Right)
	}
	for _, reason := range reasons {
		sentences = append(sentences, fmt.Sprintf("%s grants %s, which no request in sight needs; that is not called spare, because %s",
			r.Name, Describe(kept[reason]), reason))
	}
	return sentences
}
