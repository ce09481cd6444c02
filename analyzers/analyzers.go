// Package analyzers lists kubevet's rules.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/analyzers/cachemutation"
	"github.com/kubevet/kubevet/analyzers/clientmismatch"
	"github.com/kubevet/kubevet/analyzers/crdmissing"
	"github.com/kubevet/kubevet/analyzers/crdstale"
	"github.com/kubevet/kubevet/analyzers/deadpredicate"
	"github.com/kubevet/kubevet/analyzers/directive"
	"github.com/kubevet/kubevet/analyzers/fieldindex"
	"github.com/kubevet/kubevet/analyzers/finalizerkept"
	"github.com/kubevet/kubevet/analyzers/installbroken"
	"github.com/kubevet/kubevet/analyzers/lazyinformer"
	"github.com/kubevet/kubevet/analyzers/leaseconfig"
	"github.com/kubevet/kubevet/analyzers/leaselost"
	"github.com/kubevet/kubevet/analyzers/leasenamespace"
	"github.com/kubevet/kubevet/analyzers/listnamespace"
	"github.com/kubevet/kubevet/analyzers/lostconfig"
	"github.com/kubevet/kubevet/analyzers/lostwrite"
	"github.com/kubevet/kubevet/analyzers/maporder"
	"github.com/kubevet/kubevet/analyzers/neverstarted"
	"github.com/kubevet/kubevet/analyzers/nildependency"
	"github.com/kubevet/kubevet/analyzers/ownerkind"
	"github.com/kubevet/kubevet/analyzers/ownerlost"
	"github.com/kubevet/kubevet/analyzers/ownerscope"
	"github.com/kubevet/kubevet/analyzers/ownswithoutowner"
	"github.com/kubevet/kubevet/analyzers/probeport"
	"github.com/kubevet/kubevet/analyzers/rbacdenied"
	"github.com/kubevet/kubevet/analyzers/rbacexcess"
	"github.com/kubevet/kubevet/analyzers/rbacmarker"
	"github.com/kubevet/kubevet/analyzers/rbacmissing"
	"github.com/kubevet/kubevet/analyzers/rbacunused"
	"github.com/kubevet/kubevet/analyzers/rolegrant"
	"github.com/kubevet/kubevet/analyzers/schememissing"
	"github.com/kubevet/kubevet/analyzers/secretnamespace"
	"github.com/kubevet/kubevet/analyzers/sharedconfig"
	"github.com/kubevet/kubevet/analyzers/sharedowner"
	"github.com/kubevet/kubevet/analyzers/statusloop"
	"github.com/kubevet/kubevet/analyzers/tokenfile"
	"github.com/kubevet/kubevet/analyzers/tombstone"
	"github.com/kubevet/kubevet/analyzers/triggerchan"
	"github.com/kubevet/kubevet/analyzers/unknownflag"
	"github.com/kubevet/kubevet/analyzers/webhookpath"
	"github.com/kubevet/kubevet/internal/report"
)

// A Rule is an analyzer with the way kubevet runs it unless told otherwise.
type Rule struct {
	Analyzer *analysis.Analyzer
	// Default says whether the rule is on by default.
	Default bool
	// Severity is the highest severity of its findings: "error" or "warning". Each diagnostic
	// carries its own as its Category.
	Severity string
}

// All returns the rules in the order of the manual, and last the analyzer of ignore directives.
// Each call makes new analyzers, so setting the flags of one affects no other caller.
func All() []Rule {
	const failure, warning = string(report.Error), string(report.Warning)
	rules := []Rule{
		{clientmismatch.New(), true, failure},
		{lostconfig.New(), true, failure},
		{tokenfile.New(), true, failure},
		{sharedconfig.New(), true, failure},
		{leasenamespace.New(), true, failure},
		{leaseconfig.New(), true, failure},
		{leaselost.New(), true, failure},
		{triggerchan.New(), true, failure},
		{neverstarted.New(), true, failure},
		{nildependency.New(), true, failure},
		{ownerkind.New(), true, failure},
		{ownerscope.New(), true, failure},
		{ownerlost.New(), true, failure},
		{sharedowner.New(), false, warning},
		{rbacmissing.New(), true, failure},
		{rbacmarker.New(), true, warning},
		{rbacexcess.New(), true, warning},
		{rbacunused.New(), false, warning},
		{rbacdenied.New(), true, failure},
		{rolegrant.New(), true, failure},
		{unknownflag.New(), true, failure},
		{installbroken.New(), true, failure},
		{crdstale.New(), true, failure},
		{crdmissing.New(), true, failure},
		{webhookpath.New(), true, failure},
		{probeport.New(), true, failure},
		{schememissing.New(), true, failure},
		{lazyinformer.New(), true, warning},
		{fieldindex.New(), true, failure},
		{lostwrite.New(), true, failure},
		{tombstone.New(), true, failure},
		{deadpredicate.New(), true, warning},
		{cachemutation.New(), true, failure},
		{maporder.New(), true, warning},
		{ownswithoutowner.New(), true, warning},
		{listnamespace.New(), true, failure},
		{finalizerkept.New(), true, failure},
		{statusloop.New(), true, warning},
		{secretnamespace.New(), false, warning},
	}
	return append(rules, Rule{directive.New(Of(rules)...), true, warning})
}

// Of returns the analyzers of rules.
func Of(rules []Rule) []*analysis.Analyzer {
	list := make([]*analysis.Analyzer, len(rules))
	for i, rule := range rules {
		list[i] = rule.Analyzer
	}
	return list
}
