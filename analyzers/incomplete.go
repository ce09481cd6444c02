package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/incomplete"
)

// Incomplete returns an analyzer that is no rule: it says, at a package clause, that kubevet failed
// on part of the package. A host that has no better way to say so runs it beside the rules.
func Incomplete(rules []Rule) *analysis.Analyzer { return incomplete.New(Of(rules)...) }
