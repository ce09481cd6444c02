package schememissing

import (
	_ "embed"
	"fmt"
	"path"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("schememissing", doc, check) }

func check(pass *wiring.Pass) {
	if pass.Binary() == nil {
		return
	}
	reported := map[string]bool{} // one call adds a whole package
	for _, request := range pass.Binary().Requests {
		types := model.Qualifier(request.GoType)
		if request.GoType != "" && request.Via != graph.ViaClientset {
			pass.Count("the type of each request", 1)
		}
		if !request.Unregistered || request.Cluster != inventory.Own || reported[types] {
			continue
		}
		reported[types] = true
		pass.ReportRequest(request, report.Finding{Message: fmt.Sprintf(
			"nothing adds %s to the scheme, so %s at %s fails for %s with \"no kind is registered\"; call that package's AddToScheme",
			types, request.Call, pass.WherePlace(request.Place), path.Base(request.GoType))})
	}
}
