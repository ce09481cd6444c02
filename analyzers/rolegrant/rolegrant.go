package rolegrant

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule. It judges markers; the command also judges each install.
func New() *analysis.Analyzer { return wiring.NewRule("rolegrant", doc, check) }

func check(pass *wiring.Pass) {
	if pass.Binary() == nil {
		return
	}
	for _, e := range pass.Binary().UnmarkedEscalations() {
		pass.ReportRequest(e.Request, report.Finding{
			Severity: report.Warning,
			Claims:   e.Claims(),
			Message: fmt.Sprintf("the %s written at %s grants %s, which no marker gives the operator itself, so the server refuses it; "+
				"add a marker for that, or take it out of the %[1]s", e.Granting.Kind, pass.WherePlace(e.Granting.Write), e.Rights()),
			Trace: []report.Hop{pass.Hop(e.Place, "it is granted")},
		})
	}
}
