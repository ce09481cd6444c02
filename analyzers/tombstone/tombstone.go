package tombstone

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/object"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("tombstone", doc, check) }

// A summary has the outcome for each parameter that may be a tombstone.
type summary struct {
	Params map[int]outcome `json:"p,omitempty"`
}

type summaries = rulefact.Summaries[summary]

var summarised = rulefact.NewSummary("tombstone", summarise)

func summarise(all *summaries, fn *ssa.Function) (s summary) {
	for _, param := range fn.Params {
		var o outcome
		switch {
		case api.IsAny(param.Type()):
			o = follow(all, param)
		case model.TypeName(param.Type()) == deletedObjectType:
			o = followOptional(all, param)
		}
		if o.isOfInterest() {
			if s.Params == nil {
				s.Params = map[int]outcome{}
			}
			s.Params[code.IndexOf(param)] = o
		}
	}
	return s
}

func check(pass *wiring.Pass) {
	all, handlers := summarised.In(pass), object.Handlers(pass)
	outcomeOf := func(name string) outcome {
		s, _ := all.Named(name)
		return s.Params[1]
	}
	for _, h := range handlers {
		if h.Role == kube.OnEvent {
			continue
		}
		pass.Count("each handler of deletes", 1)
		// A filter may drop what no handler in sight waits for.
		isAwaited := h.Role != kube.AsFilter || slices.ContainsFunc(handlers, func(other object.Handler) bool {
			return other.Func == h.Func && other.Role == kube.OnDelete
		})
		switch o := outcomeOf(h.Name); {
		case slices.ContainsFunc(h.Filters, func(filter string) bool { return outcomeOf(filter).keepsOut() }):
		case o.Panics != nil && h.Role == kube.OnTypedDelete:
			complain(pass, h, *o.Panics, report.Error, "panics", "OptionalObj is nil, as it may be after a missed delete; test it first")
		case o.Panics != nil:
			complain(pass, h, *o.Panics, report.Error, "panics", getsTombstone)
		case o.drops() && isAwaited:
			complain(pass, h, *o.Refuses, report.Warning, "drops the delete", getsTombstone)
		}
	}
}

const getsTombstone = "it gets a cache.DeletedFinalStateUnknown, as it does after a missed delete; take the object out of that first"

func complain(pass *wiring.Pass, h object.Handler, at report.Position, severity report.Severity, harm, when string) {
	pass.Report(report.Finding{
		Pos: cmp.Or(pass.Pos(at), h.Pos), Via: h.Pos, Severity: severity,
		Message: fmt.Sprintf("handler %s at %s when %s", harm, pass.WherePlace(at), when),
		Trace:   []report.Hop{pass.Hop(at, "the tombstone is not of the type that is expected"), {Pos: h.Pos, Message: "the informer calls this for deletes"}},
	})
}
