package rbacmarker

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("rbacmarker", doc, check) }

func check(pass *wiring.Pass) {
	for _, file := range pass.Files {
		lastDropped := 0
		for _, marker := range graph.MarkersIn(file) {
			pass.Count("each marker", 1)
			problem, line := "", pass.Fset.Position(marker.Comment.Pos()).Line
			grant, err := inventory.ParseGrant(marker.Text)
			switch {
			case marker.Dropped != "":
				if line != lastDropped+1 { // a block of them has one cause
					problem = fmt.Sprintf("marker is %s, where controller-gen does not read it; set it apart at the top level, with a blank line after it", marker.Dropped)
				}
				lastDropped = line
			case err != nil:
				problem = fmt.Sprintf("marker cannot be parsed: %v", err)
			default:
				problem = mistakeIn(pass, grant)
			}
			if problem != "" {
				pass.Report(report.Finding{Pos: marker.Comment.Pos(), Severity: report.Warning, Message: problem})
			}
		}
	}
}

// specialVerbs are checked by the server or its admission plugins, and are no requests.
var specialVerbs = []string{"*", "use", "bind", "escalate", "impersonate", "approve", "sign", "attest", "proxy"}

// wellKnownGroups have no resources but those of client-go's kinds, their subresources, and the otherResources.
var (
	wellKnownGroups = []string{"", "apps", "batch", "autoscaling", "coordination.k8s.io", "discovery.k8s.io", "rbac.authorization.k8s.io"}
	otherResources  = []string{"*", "users", "groups", "bindings"}
)

// mistakeIn says what in a marker grants nothing. With several groups, a resource needs only one of them.
func mistakeIn(pass *wiring.Pass, grant inventory.Grant) string {
	allKnown := len(grant.Groups) > 0 && !slices.ContainsFunc(grant.Groups, func(group string) bool { return !slices.Contains(wellKnownGroups, group) })
	for _, verb := range grant.Verbs {
		isVerb := func(v string) bool { return slices.Contains(inventory.Verbs, v) || slices.Contains(specialVerbs, v) }
		if !isVerb(verb) && verb != "" && !strings.Contains(verb, ":") && (allKnown || isVerb(strings.ToLower(verb))) {
			return fmt.Sprintf("marker grants the verb %q, which no request has; the verbs are %s", verb, strings.Join(inventory.Verbs, ", "))
		}
	}
	for _, resource := range grant.Resources {
		name, _, _ := strings.Cut(resource, "/")
		exists, meant := slices.Contains(otherResources, name) || name == "", ""
		for _, kind := range kindsIn(pass, grant.Groups) {
			plural, guessed := kind.Resource()
			if exists = exists || plural == name; !guessed && (strings.EqualFold(kind.Name, name) || strings.EqualFold(plural, name)) {
				meant = plural
			}
		}
		switch {
		case exists:
		case meant != "":
			return fmt.Sprintf("marker names the resource %q, which does not exist, so it grants nothing; write %q", name, meant)
		case allKnown:
			return fmt.Sprintf("marker names the resource %q, which the group %q does not have, so it grants nothing; correct the resource or the group", name, grant.Groups[0])
		}
	}
	return ""
}

func kindsIn(pass *wiring.Pass, groups []string) (known []kinds.Kind) {
	for _, group := range groups {
		for _, name := range kinds.BuiltinKindsOf(group) {
			known = append(known, kinds.Kind{Group: group, Name: name})
		}
	}
	for _, kind := range pass.AllKinds() {
		if kind.HasGroup && slices.Contains(groups, kind.Group) {
			known = append(known, kind)
		}
	}
	return known
}
