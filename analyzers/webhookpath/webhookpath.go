package webhookpath

import (
	_ "embed"
	"fmt"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule. It judges markers here, and the command judges installs by the same inventory.
func New() *analysis.Analyzer { return wiring.NewRule("webhookpath", doc, check) }

func check(pass *wiring.Pass) {
	binary := pass.Binary()
	if binary == nil || binary.IsCutShort || !binary.MayServeWebhooks() {
		return
	}
	if at := binary.WebhooksUnknown; at != nil {
		pass.NoteAt(*at, "a path or a kind is registered that is not known, so any path may be served")
	} else {
		pass.Count("the path of each webhook marker", len(binary.WebhookMarkers))
		checkMarkers(pass, binary)
	}
	for _, w := range binary.Webhooks {
		if w.HiddenBy != nil {
			pass.ReportRequest(w.Call, hidden(pass, w))
		}
	}
}

func checkMarkers(pass *wiring.Pass, binary *inventory.Binary) {
	linked := sync.OnceValue(pass.LinkedBinary)
	for _, marker := range binary.WebhookMarkers {
		wrong := binary.Misroute(marker.Route, binary.MarkedRoutes(), marker.Package)
		if wrong == nil {
			continue
		}
		// Another binary may import the same package, and serve the marker with code that this one never runs.
		mayBeAnothers := wrong.Defect == inventory.Unserved && marker.Package != binary.Package
		if mayBeAnothers && (wrong.Meant == nil || linked().Serves(marker.Path)) {
			pass.NoteAt(marker.Place, "this binary does not serve "+marker.Path+", and another may")
			continue
		}
		f := report.Finding{
			Severity: wrong.Severity(), Message: wrong.Describe("the marker", pass.WherePlace), Claims: wrong.Claims(),
			Trace: []report.Hop{pass.Hop(marker.Place, "the webhook is configured")},
		}
		var path []report.Position
		if wrong.Meant != nil {
			f.Trace, path = append(f.Trace, pass.Hop(wrong.Meant.Call.Place, "a webhook is registered")), wrong.Meant.Call.Path
		}
		pass.ReportAt(marker.Place, path, f)
	}
}

func hidden(pass *wiring.Pass, w inventory.Webhook) report.Finding {
	return report.Finding{
		Claims: report.Claims("hidden", w.Path),
		Trace:  []report.Hop{pass.Hop(w.Call.Place, "this builder is skipped"), pass.Hop(*w.HiddenBy, "this one has taken its path")},
		Message: fmt.Sprintf("the builder at %s already serves %s, so the handler at %s is never called; "+
			"give it a path of its own, or join the two", pass.WherePlace(*w.HiddenBy), w.Path, pass.WherePlace(w.Call.Place)),
	}
}
