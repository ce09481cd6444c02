package ownswithoutowner

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("ownswithoutowner", doc, check) }

func check(pass *wiring.Pass) {
	if pass.Binary() == nil {
		return
	}
	for _, controller := range pass.Binary().Controllers {
		pass.Count("each kind that a controller owns", len(controller.Owns))
		for _, owned := range controller.Owns {
			plain, mayBeControlled := ownersOf(owned.Watch.GoType, controller.Owners)
			if owned.Created != nil && !mayBeControlled {
				pass.ReportRequest(owned.Watch, finding(pass, controller, owned, plain))
			}
		}
	}
}

// ownersOf returns the first plain reference that a type is given.
func ownersOf(goType string, owners []inventory.Owner) (plain *report.Position, mayBeControlled bool) {
	for _, owner := range owners {
		switch isGiven := slices.Contains(owner.GoTypes, goType); {
		case owner.Ownership != inventory.Plain:
			mayBeControlled = mayBeControlled || isGiven || owner.GoTypes == nil
		case isGiven && plain == nil:
			plain = &owner.Place
		}
	}
	return plain, mayBeControlled
}

func finding(pass *wiring.Pass, controller inventory.Controller, owned inventory.Owned, plain *report.Position) report.Finding {
	kind := model.BareName(owned.Watch.GoType)
	f := report.Finding{Severity: report.Warning, Trace: []report.Hop{pass.Hop(owned.Watch.Place, "it is watched through its controller reference")}}
	f.Claims = report.Claims("not controlled", kind)
	cause := fmt.Sprintf("the one created at %s has no owner; call SetControllerReference on it", pass.WherePlace(*owned.Created))
	if plain != nil {
		cause = fmt.Sprintf("SetOwnerReference at %s makes a plain one; use SetControllerReference", pass.WherePlace(*plain))
		f.Trace, f.Remote = append(f.Trace, pass.Hop(*plain, "the reference is set")), makeController(pass, controller, owned.Watch.GoType)
		f.Fixes = pass.Local(f.Remote)
	}
	f.Trace = append(f.Trace, pass.Hop(*owned.Created, "it is created"))
	f.Message = fmt.Sprintf("Owns(%s) at %s never fires: it follows only a controller reference, and %s", kind, pass.WherePlace(owned.Watch.Place), cause)
	return f
}
