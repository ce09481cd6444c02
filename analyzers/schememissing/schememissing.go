package schememissing

import (
	_ "embed"
	"fmt"
	"path"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory"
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
	pass.Count("the type of each request", pass.Binary().Lookups)
	reported := map[string]bool{} // one call adds a whole package
	for _, request := range pass.Binary().Unregistered {
		types := model.Qualifier(request.GoType)
		if reported[types] {
			continue
		}
		reported[types] = true
		pass.ReportRequest(request.Request, report.Finding{Claims: report.Claims("not added", types), Message: fmt.Sprintf(
			"nothing adds %s to the scheme%s, so %s at %s fails for %s with \"no kind is registered\"; %s",
			types, unless(request), request.Call, pass.WherePlace(request.Place), path.Base(request.GoType), remedy(request))})
	}
}

func unless(request inventory.Unregistered) string {
	if request.AddedIf == "" {
		return ""
	}
	return " unless " + request.AddedIf
}

func remedy(request inventory.Unregistered) string {
	if request.IsUnlisted {
		return "its package is added, so list the type there"
	}
	return "call that package's AddToScheme"
}
