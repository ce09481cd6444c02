package secretnamespace

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("secretnamespace", doc, check) }

func check(pass *wiring.Pass) {
	if pass.Binary() == nil {
		return
	}
	references := pass.Inventory().SecretReferences()
	pass.Count("each untested field that gives the namespace of a Secret", len(references))
	for _, reference := range references {
		// Whoever may write a kind that has no namespace is trusted with the whole cluster.
		if reference.Scope != kinds.Namespaced || reference.IsBuiltin || reference.IsValidated {
			continue
		}
		request := reference.Request
		pass.ReportAt(reference.Place, reference.Path, report.Finding{
			Severity: report.Warning, Claims: report.Claims("unchecked namespace", reference.Field),
			Trace: []report.Hop{pass.Hop(reference.Place, "the field is read"), pass.Hop(request.Place, "the request is made")},
			Message: fmt.Sprintf("%s of the %s picks the namespace of the Secret in the %s at %s, so its author can use any namespace's; "+
				"compare it with the %[2]s's own first", reference.Field, reference.Kind, request.Call, pass.WherePlace(request.Place)),
		})
	}
}
