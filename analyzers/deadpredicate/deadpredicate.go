package deadpredicate

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/object"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("deadpredicate", doc, check) }

func check(pass *wiring.Pass) {
	pass.Count("the predicates of each watch", object.CountWatches(pass))
	for _, filter := range object.Filters(pass, names(generationTests.In(pass)).has) {
		var all []string
		var trace []domain.Hop
		for _, watch := range filter.Watches {
			if dead := generationless(watch.Types); dead != nil {
				all, trace = append(all, dead...), append(trace, wiring.At(watch.Pos, strings.Join(dead, ", ")+" is watched")...)
			}
		}
		if all != nil {
			all = slices.Compact(slices.Sorted(slices.Values(all)))
			claims := report.Claims("no generation", all...)
			pass.Report(report.Finding{Pos: filter.Pos, Severity: report.Warning, Claims: claims, Trace: pass.Trace(trace), Message: fmt.Sprintf(
				"%s needs a changed generation, which %s never has, so every update is dropped; keep that predicate to kinds with a generation",
				subjectOf(filter), strings.Join(all, " or "))})
		}
	}
}

func generationless(goTypes []string) (names []string) {
	for _, goType := range goTypes {
		if kind, ok := kinds.BuiltinKind(goType); ok && slices.Contains(kinds.Generationless[kind.Group], kind.Name) {
			names = append(names, kind.Name)
		}
	}
	slices.Sort(names)
	return names
}

func subjectOf(filter object.Filter) string {
	switch {
	case filter.IsPassed:
		return "the predicate that is passed here"
	case filter.IsOfBuilder:
		return "WithEventFilter covers every watch of its builder, and"
	}
	return "this predicate"
}
