package cachemutation

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/object"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("cachemutation", doc, check) }

func check(pass *wiring.Pass) {
	pass.Count("the uses of each read from a cache", object.CountCacheReads(pass))
	reported := map[object.CacheRead]bool{}
	for change := range object.CacheChanges(pass) {
		if !reported[change.Read] {
			reported[change.Read] = true
			complain(pass, change.Pos, change.Event, change.Read.Origin, copyAfter(pass, change.Read))
		}
	}
	for _, handler := range object.Handlers(pass) {
		if len(handler.Changes) > 0 {
			change := handler.Changes[0]
			complain(pass, cmp.Or(pass.Flow.Local(change.Origin), handler.Pos), change, domain.Pos(handler.Pos), nil)
		}
	}
}

func complain(pass *wiring.Pass, pos token.Pos, change *summary.Event, source domain.Pos, fixes []analysis.SuggestedFix) {
	pass.Report(report.Finding{
		Pos: pos, Fixes: fixes,
		Message: fmt.Sprintf("object from the informer's cache (%s) is changed in place at %s, "+
			"so every reader sees a state that the server may never have; change a DeepCopy",
			pass.Where(source), pass.Where(change.Origin)),
		Trace: pass.Trace(wiring.At(source, "the cache gives its own object"), wiring.At(change.Origin, "it is changed")),
	})
}
