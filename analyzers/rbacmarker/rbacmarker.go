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

// A parsed marker has its rule, or why it has none.
type parsed struct {
	comment marker.Comment
	rule    marker.Rule
	err     error
}

func (m parsed) isRead() bool { return m.err == nil && m.comment.Dropped == "" }

func check(pass *wiring.Pass) {
	var markers []parsed
	for _, file := range pass.Files {
		for _, m := range marker.In(file) {
			rule, err := marker.Parse(m.Text)
			markers = append(markers, parsed{m, rule, err})
		}
	}
	pass.Count("each marker", len(markers))
	for i, m := range markers {
		lendsGroup := func(earlier parsed) bool { return earlier.isRead() && m.rule.TakesGroupOf(earlier.rule) }
		if m.isRead() && len(m.rule.Groups) == 0 && slices.ContainsFunc(markers[:i], lendsGroup) {
			continue
		}
		switch problem, pos := problemOf(pass, m), m.comment.Comment.Pos(); {
		case problem == "", i > 0 && isInBlock(pass, markers[i-1], m):
		case isSuperfluous(pass, m, markers):
			pass.Note(pos, "not reported, since what it means is granted too: "+problem)
		default:
			pass.Report(report.Finding{Pos: pos, Severity: report.Warning, Message: problem})
		}
	}
}

// isInBlock reports whether a marker is dropped for the same cause as the one on the line above. A block is reported once.
func isInBlock(pass *wiring.Pass, above, m parsed) bool {
	first, second := pass.Fset.Position(above.comment.Comment.Pos()), pass.Fset.Position(m.comment.Comment.Pos())
	isNextLine := first.Filename == second.Filename && second.Line == first.Line+1
	return m.comment.Dropped != "" && m.comment.Dropped == above.comment.Dropped && isNextLine
}

// problemOf returns the first thing that goes wrong on a marker's way from the source, through the role, to a request.
func problemOf(pass *wiring.Pass, m parsed) string {
	rule, err, dropped := m.rule, m.err, m.comment.Dropped
	switch {
	case dropped == marker.InExcludedFile:
		return fmt.Sprintf("marker is %s, where controller-gen does not read it; move it to another file", dropped)
	case dropped != "":
		return fmt.Sprintf("marker is %s, where controller-gen does not read it; set it apart at the top level, with a blank line after it", dropped)
	case err != nil:
		return fmt.Sprintf("marker cannot be parsed: %v", err)
	case rule.Refused() != "":
		return "marker makes the server refuse the whole role, because " + rule.Refused()
	}
	return cmp.Or(unknownVerb(rule), unknownResource(pass, rule), strayText(rule), wrongGroup(rule), wrongSubresource(rule))
}
