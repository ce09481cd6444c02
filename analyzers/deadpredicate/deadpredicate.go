package deadpredicate

import (
	_ "embed"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("deadpredicate", doc, check) }

const builderPkg = api.Runtime + "/pkg/builder"

// A watch is the kinds that one call watches.
type watch struct {
	kinds []string // those that have no generation
	pos   token.Pos
}

func check(pass *wiring.Pass) {
	j := judge{Summaries: summarised.In(pass)}
	for _, fn := range pass.Functions() {
		for call := range code.Calls(fn) {
			if isWatch(call) {
				pass.Count("the predicates of each watch", 1)
			}
		}
		j.deadWatches(fn, func(pos token.Pos, subject string, watches ...watch) { complain(pass, pos, subject, watches...) })
	}
}

func isWatch(call code.Call) bool {
	return call.Is(builderPkg, "For", "Owns", "Watches", "WatchesMetadata") || call.Is(api.Runtime+"/pkg/source", "Kind", "TypedKind")
}

// deadWatches visits each call of a function that gives a dead predicate to watches.
func (j judge) deadWatches(fn *ssa.Function, visit func(pos token.Pos, subject string, watches ...watch)) {
	watches, filters := map[ssa.Value][]watch{}, map[ssa.Value]code.Call{}
	var builders []ssa.Value
	for call := range code.Calls(fn) {
		switch {
		case isWatch(call) && call.Package == builderPkg:
			w := watchOf(call, call.Arg(1), call.Arg(2))
			if slices.ContainsFunc(code.Elements(call.Last()), j.isDeadOption) {
				visit(call.Pos(), "this predicate", w)
			} else {
				watches[builderOf(call)] = append(watches[builderOf(call)], w)
			}
		case isWatch(call):
			if len(call.Args) == 5 && j.hasDead(call.Last()) {
				visit(call.Pos(), "this predicate", watchOf(call, call.Arg(2), call.Arg(3)))
			}
		case call.Is(builderPkg, "WithEventFilter") && j.isDead(call.Arg(1)):
			filters[builderOf(call)], builders = call, append(builders, builderOf(call))
		case slices.ContainsFunc(call.Common().Args, func(arg ssa.Value) bool { return isPredicateType(arg.Type()) }):
			callee, _ := j.Of(call.Callee)
			for i, arg := range call.Args {
				if callee.Filters[i] != nil && (j.isDead(arg) || j.hasDead(arg)) {
					visit(call.Pos(), "the predicate that is passed here", watch{callee.Filters[i], call.Pos()})
				}
			}
		}
	}
	for _, builder := range builders {
		visit(filters[builder].Pos(), "WithEventFilter covers every watch of its builder, and", watches[builder]...)
	}
}

// filtersOf returns the kinds whose watches would be dead if a parameter were, and else are not.
func (j judge) filtersOf(param *ssa.Parameter) (kinds []string) {
	deadAnyway := map[token.Pos]bool{}
	j.deadWatches(param.Parent(), func(pos token.Pos, _ string, _ ...watch) { deadAnyway[pos] = true })
	judge{j.Summaries, param}.deadWatches(param.Parent(), func(pos token.Pos, _ string, watches ...watch) {
		for _, w := range watches {
			if !deadAnyway[pos] {
				kinds = append(kinds, w.kinds...)
			}
		}
	})
	return kinds
}

// builderOf returns the value from which a chain of a builder's calls starts.
func builderOf(call code.Call) ssa.Value {
	seen := map[ssa.Value]bool{}
	for v := call.Arg(0); ; {
		v = code.PathOf(v).Root
		if seen[v] {
			return v
		}
		seen[v] = true
		if phi, ok := v.(*ssa.Phi); ok {
			v = phi.Edges[0]
		} else if earlier, ok := code.CallOf(v); ok && earlier.Package == builderPkg && earlier.Arg(0) != nil {
			v = earlier.Arg(0)
		} else if stores := code.StoresTo(v); len(stores) > 0 && code.IsReference(stores[0].Val.Type()) {
			v = stores[0].Val
		}
	}
}

func watchOf(call code.Call, object, handler ssa.Value) watch {
	w, objects := watch{pos: call.Pos()}, []ssa.Value{object}
	if path := code.PathOf(object); path.Fields == code.Element+"." {
		objects = code.Elements(path.Root)
	}
	if handler != nil && strings.HasSuffix(api.TypeOf(handler), "Funcs") && code.FieldOf(handler, "UpdateFunc") == nil {
		return w // it wants no updates
	}
	for _, object := range objects {
		if kind, ok := kinds.BuiltinKind(api.TypeOf(object)); ok && slices.Contains(kinds.Generationless[kind.Group], kind.Name) {
			w.kinds = append(w.kinds, kind.Name)
		}
	}
	return w
}

func complain(pass *wiring.Pass, pos token.Pos, subject string, watches ...watch) {
	var kinds []string
	var trace []report.Hop
	for _, w := range watches {
		if kinds = append(kinds, w.kinds...); w.kinds != nil {
			trace = append(trace, report.Hop{Pos: w.pos, Message: strings.Join(w.kinds, ", ") + " is watched"})
		}
	}
	if kinds != nil {
		pass.Report(report.Finding{Pos: pos, Severity: report.Warning, Trace: trace, Message: fmt.Sprintf(
			"%s needs a changed generation, which %s never has, so every update is dropped; keep that predicate to kinds with a generation",
			subject, strings.Join(slices.Compact(slices.Sorted(slices.Values(kinds))), " or "))})
	}
}
