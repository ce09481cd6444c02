package finalizerkept

import (
	_ "embed"
	"fmt"
	"regexp"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("finalizerkept", doc, check) }

// ofKubernetes matches the finalizers that Kubernetes' own controllers remove.
var ofKubernetes = regexp.MustCompile(`^(orphan|foregroundDeletion|kubernetes|((batch\.|service\.)?kubernetes\.io)/.*)$`)

func check(pass *wiring.Pass) {
	if pass.Binary() == nil {
		return
	}
	finalizers, linked := pass.Binary().Finalizers, sync.OnceValue(pass.LinkedBinary)
	pass.Count("each finalizer that a controller adds to its own kind", len(finalizers.Added))
	for _, added := range finalizers.Added {
		switch removal, isRemoved := finalizers.Removal(added); {
		case ofKubernetes.MatchString(added.Name), removal.Name != "":
		case isRemoved:
			pass.Note(pass.Pkg.Scope().Lookup("main").Pos(),
				fmt.Sprintf("cannot tell whether %s removes the finalizer %q", pass.WherePlace(removal.Place), added.Name))
		default:
			// Code that is linked in, and that this binary does not run, may be there for another.
			absence := added.Unremoved()
			_, absence.IsOpen = linked().Finalizers.Removal(added)
			pass.ReportAt(added.Place, added.Path, report.Finding{
				Claims: report.Claims("never removed", added.Name), Absence: absence,
				Trace: []report.Hop{pass.Hop(added.Place, "the finalizer is added")},
				Message: fmt.Sprintf("finalizer %q is added at %s and never removed, so a deleted %s stays for ever; "+
					"call RemoveFinalizer once it has a deletion timestamp", added.Name, pass.WherePlace(added.Place), added.Kind),
			})
		}
	}
}
