package rbacmarker

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/kube/marker"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("rbacmarker", doc, check) }

func check(pass *wiring.Pass) {
	var earlier []marker.Rule
	for _, file := range pass.Files {
		lastLine, lastDropped := 0, ""
		for _, m := range marker.In(file) {
			pass.Count("each marker", 1)
			line := pass.Fset.Position(m.Comment.Pos()).Line
			hasSameCause := m.Dropped != "" && m.Dropped == lastDropped && line == lastLine+1 // so a block is reported once
			lastLine, lastDropped = line, m.Dropped
			if rule, err := marker.Parse(m.Text); err == nil && m.Dropped == "" {
				if slices.ContainsFunc(earlier, rule.TakesGroupOf) {
					continue
				}
				earlier = append(earlier, rule)
			}
			if problem := problemOf(pass, m); problem != "" && !hasSameCause {
				pass.Report(report.Finding{Pos: m.Comment.Pos(), Severity: report.Warning, Message: problem})
			}
		}
	}
}

// problemOf returns the first thing that goes wrong on a marker's way from the source, through the role, to a request.
func problemOf(pass *wiring.Pass, m marker.Comment) string {
	rule, err := marker.Parse(m.Text)
	switch {
	case m.Dropped == marker.InExcludedFile:
		return fmt.Sprintf("marker is %s, where controller-gen does not read it; move it to another file", m.Dropped)
	case m.Dropped != "":
		return fmt.Sprintf("marker is %s, where controller-gen does not read it; set it apart at the top level, with a blank line after it", m.Dropped)
	case err != nil:
		return fmt.Sprintf("marker cannot be parsed: %v", err)
	case rule.Refused() != "":
		return "marker makes the server refuse the whole role, because " + rule.Refused()
	}
	return cmp.Or(unknownVerb(rule), unknownResource(pass, rule), strayText(rule), wrongGroup(rule), wrongSubresource(rule))
}
