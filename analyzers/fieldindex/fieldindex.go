package fieldindex

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("fieldindex", doc, check) }

func check(pass *wiring.Pass) {
	binary := pass.Binary()
	if binary == nil {
		return
	}
	pass.Count("the index for each cached list by a field", binary.FieldLists)
	for _, fault := range binary.IndexFaults {
		if fault.Unknown != "" {
			pass.NoteAt(fault.Place, "a list may lack its index, but "+fault.Unknown)
			continue
		}
		pass.ReportRequest(fault.Request, finding(pass, fault))
	}
}

func finding(pass *wiring.Pass, fault inventory.IndexFault) report.Finding {
	f := report.Finding{Claims: report.Claims(fault.Defect, fault.Kind+" by "+fault.Field)}
	here := pass.WherePlace(fault.Place)
	switch fault.Defect {
	case inventory.Repeated:
		f.Trace = []report.Hop{pass.Hop(fault.Place, "the index is added again"), pass.Hop(*fault.Other, "it was added here")}
		f.Message = fmt.Sprintf("the index of %s by %s is added at %s and again at %s%s, which fails with \"indexer conflict\"; add it once",
			fault.Kind, fault.Field, pass.WherePlace(*fault.Other), here, clause(fault))
	case inventory.Inexact:
		f.Message = fmt.Sprintf("List at %s selects %s by %s with !=, which a cache refuses; "+
			"filter the items, or list through the manager's GetAPIReader",
			here, fault.Kind, fault.Field)
	default:
		remedy := "call IndexField on that cache before it starts, or for a field that the server selects by, list through GetAPIReader"
		if fault.Other != nil {
			remedy = "the one at " + pass.WherePlace(*fault.Other) + " is for another type or another cache, so call IndexField for this one"
		}
		f.Message = fmt.Sprintf("List at %s selects %s by %s, and its cache has no such index, so it fails; %s",
			here, fault.Kind, fault.Field, remedy)
	}
	return f
}

func clause(fault inventory.IndexFault) string {
	if text := fault.If.String(); text != "" {
		return " if " + text
	}
	return ""
}
