package rbacexcess

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/privilege"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule. It judges the markers of one binary. The command judges them again with all that it knows of
// other binaries and of installs, and its findings replace these.
func New() *analysis.Analyzer {
	var rule *analysis.Analyzer
	rule = wiring.NewRule(privilege.Rule, doc, func(pass *wiring.Pass) { check(pass, privilege.OptionsIn(&rule.Flags)) })
	privilege.DefineOptions(&rule.Flags)
	return rule
}

func check(pass *wiring.Pass, options privilege.Options) {
	binary := pass.Binary()
	if binary == nil || !binary.HasManager() {
		return
	}
	for _, role := range privilege.RolesOf([]*inventory.Binary{binary}, options) {
		pass.Count("the uses of each right that markers grant", len(role.Rights))
		excess := role.Excess(options.All)
		if len(excess) == 0 {
			continue
		}
		places := excess.Places(role.Markers)
		// No directive can cover a comment, so the trace starts at main, where one can stand.
		trace := []report.Hop{pass.Hop(binary.Main, privilege.HoldsRole)}
		for _, place := range places {
			trace = append(trace, pass.Hop(place, privilege.GrantsExcess))
		}
		pass.ReportAt(places[0], nil, report.Finding{
			Severity: report.Warning, Message: excess.Message(role.Name, privilege.CutIt), Claims: excess.Claims(), Trace: trace,
		})
	}
}
