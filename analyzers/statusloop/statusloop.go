package statusloop

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("statusloop", doc, check) }

func check(pass *wiring.Pass) {
	if pass.Binary() == nil {
		return
	}
	pass.Count("what each controller writes to its own kind", len(pass.Binary().Controllers))
	for _, stamp := range pass.Inventory().Stamps() {
		if stamp.MayBeTested {
			pass.NoteAt(stamp.Place, "each reconcile may write the time; the reconciler has too many tests to tell whether one prevents that")
			continue
		}
		pass.ReportAt(stamp.Place, stamp.Path, report.Finding{
			Severity: report.Warning, Claims: report.Claims("wakes itself", stamp.Field),
			Trace: []report.Hop{
				pass.Hop(stamp.Place, "the time is set"), pass.Hop(stamp.Written, "the object is written"),
				pass.Hop(stamp.Watched, "each change of it wakes the controller"),
			},
			Message: fmt.Sprintf("every reconcile of the %s sets %s to the current time at %s, and that write wakes the next, "+
				"so it can loop; set the time only when something else has changed", stamp.Kind, stamp.Field, pass.WherePlace(stamp.Place)),
		})
	}
}
