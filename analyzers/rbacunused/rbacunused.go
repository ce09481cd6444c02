package rbacunused

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("rbacunused", doc, check) }

func check(pass *wiring.Pass) {
	binary := pass.Binary()
	if binary == nil || len(binary.Grants) == 0 || len(binary.Unresolved) > 0 {
		return
	} else if binary.Calls+len(binary.Clients) == 0 { // it only imports the markers of another binary
		return
	}
	linked := pass.LinkedBinary()
	mayUseAnything := func(r inventory.Request) bool { return r.BindsForeignRole() || r.Guessed }
	if len(linked.Unresolved) > 0 || slices.ContainsFunc(linked.Requests, mayUseAnything) {
		return
	}
	if slices.ContainsFunc(linked.Loans, func(loan inventory.Loan) bool { return loan.Account.Source != cond.Constant }) {
		return
	}
	pass.Count("the uses of each marker", len(linked.Grants))
	for _, grant := range linked.Grants {
		unused := slices.DeleteFunc(slices.Clone(grant.Resources), func(resource string) bool {
			one := grant
			one.Resources = []string{resource}
			return strings.HasSuffix(resource, "/finalizers") || slices.ContainsFunc(linked.Requests, func(r inventory.Request) bool {
				// A kind's own name is a misspelling, which rbacmarker reports.
				return one.Names(r.Resource) || strings.EqualFold(r.Kind, resource)
			})
		})
		hasCheckedVerb := slices.ContainsFunc(grant.Verbs, inventory.IsChecked) || slices.Contains(grant.Verbs, "*")
		if len(unused) == 0 || grant.Dropped != "" || !hasCheckedVerb {
			continue
		}
		pass.ReportAt(grant.Place, nil, report.Finding{
			Severity: report.Warning,
			Claims:   report.Claims("unused", unused...),
			Message:  fmt.Sprintf("no code in this binary uses %s, which the marker at %s grants; remove it", strings.Join(unused, ", "), pass.WherePlace(grant.Place)),
			Trace:    []report.Hop{pass.Hop(grant.Place, "it is granted")},
		})
	}
}
