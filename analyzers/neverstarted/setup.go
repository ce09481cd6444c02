package neverstarted

import (
	"fmt"
	"strings"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// checkSetUps reports the functions that register a reconciler of this package, and that no binary runs.
func checkSetUps(pass *wiring.Pass) {
	for _, fn := range pass.Functions() {
		for call := range code.Calls(fn) {
			reconciler := api.ReconcilerOf(call)
			if model.Qualifier(reconciler) != pass.Pkg.Path() {
				continue
			}
			declared := fn
			for declared.Parent() != nil {
				declared = declared.Parent()
			}
			absence, binary := inventory.NeverSetUp(pass.Pkg.Path(), code.NameOf(declared), reconciler), pass.Binary()
			// No other binary can run a function of a main package. For any other, only the command can tell.
			if absence.IsOpen = binary == nil; binary != nil && (binary.IsCutShort || !absence.Holds(binary.Deeds)) {
				continue
			}
			name := strings.TrimPrefix(code.NameOf(declared), pass.Pkg.Path()+".")
			pass.Report(report.Finding{
				Pos: declared.Pos(), Severity: report.Warning, Absence: absence,
				Claims: report.Claims("never set up", model.BareName(reconciler)),
				Message: fmt.Sprintf("no main function leads to %s, so %s never reconciles; call it where the other controllers are set up",
					name, model.BareName(reconciler)),
			})
		}
	}
}
