package maporder

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("maporder", doc, check) }

// A summary says where a function puts the order of a map, and where it puts what it is given.
type summary struct {
	Exports []export           `json:"m,omitempty"`
	Params  map[int][]transfer `json:"p,omitempty"`
}

// An export is an order that leaves a function.
type export struct {
	transfer
	Range report.Position `json:"r"`
}

type summaries = rulefact.Summaries[summary]

var summarised = rulefact.NewSummary("maporder", summarise)

// maxTransfers bounds those that a summary keeps of each parameter, and of what it makes.
const maxTransfers = 12

func summarise(all *summaries, fn *ssa.Function) (s summary) {
	if !all.Flow.HasRegisters() {
		return s
	}
	for _, source := range sourcesIn(all, fn) {
		if ends := follow(all, fn, source.start, false); !slices.ContainsFunc(ends, func(t transfer) bool { return t.To == sorted || t.To == written }) {
			for _, end := range ends[:min(len(ends), maxTransfers-len(s.Exports))] {
				s.Exports = append(s.Exports, export{end, source.place})
			}
		}
	}
	for _, param := range fn.Params {
		if !mayHoldOrder(param.Type()) {
			continue
		}
		if ends := follow(all, fn, taint{value: param}, true); len(ends) > 0 {
			if s.Params == nil {
				s.Params = map[int][]transfer{}
			}
			slices.SortStableFunc(ends, func(a, b transfer) int { return cmp.Compare(a.To, b.To) })
			s.Params[code.IndexOf(param)] = ends[:min(len(ends), maxTransfers)]
		}
	}
	return s
}

// mayHoldOrder keeps summaries to the parameters through which an order is commonly passed.
func mayHoldOrder(t types.Type) bool {
	_, isList := code.CoreType(t).(*types.Slice)
	return isList || api.IsObject(t) || strings.HasPrefix(model.TypeName(t), "k8s.io/api/")
}

func check(pass *wiring.Pass) {
	all := summarised.In(pass)
	for _, fn := range pass.Functions() {
		if fn.Parent() != nil || !pass.Flow.HasRegisters() {
			continue
		}
		sources := sourcesIn(all, fn)
		pass.Count("each value that is built in a map's order", len(sources))
		for _, source := range sources {
			ends := follow(all, fn, source.start, false)
			for i, end := range ends {
				if end.To == parameter && isMutator(pass, fn, end.Index) {
					ends[i] = transfer{To: written, At: new(pass.PlaceOf(fn.Pos())), IsCompared: true}
				}
			}
			ends = slices.DeleteFunc(ends, func(t transfer) bool { return t.To == written && !t.IsCompared && isOnlyCalledUnderATest(pass, fn) })
			isSorted := slices.ContainsFunc(ends, func(t transfer) bool { return t.To == sorted })
			if i := slices.IndexFunc(ends, func(t transfer) bool { return t.To == written }); i >= 0 && !isSorted {
				pass.Report(report.Finding{
					Pos: cmp.Or(pass.Pos(source.place), source.pos), Via: source.pos, Severity: report.Warning,
					Message: fmt.Sprintf("the order of the map at %s changes from call to call, "+
						"and reaches what is written or compared at %s, which so changes too; sort it",
						pass.WherePlace(source.place), pass.WherePlace(*ends[i].At)),
					Trace: []report.Hop{pass.Hop(source.place, "the map is read in a random order"), pass.Hop(*ends[i].At, "the result is used")},
				})
			}
		}
	}
}

// isMutator reports whether a function fills in an API object, and is handed to other code to be called, as to a framework that applies it.
func isMutator(pass *wiring.Pass, fn *ssa.Function, param int) bool {
	if fn.Signature.Recv() != nil || !api.IsObject(fn.Params[param-1].Type()) {
		return false
	}
	for _, other := range pass.Functions() {
		for call := range code.Calls(other) {
			if slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return code.FunctionOf(arg) == fn }) {
				return true
			}
		}
	}
	return false
}

// isOnlyCalledUnderATest reports whether the package calls a function, and each time has its own reason to.
func isOnlyCalledUnderATest(pass *wiring.Pass, fn *ssa.Function) (isCalled bool) {
	for _, other := range pass.Functions() {
		for call := range code.Calls(other) {
			if call.Callee == fn {
				if isCalled = code.Conditions(call.Block()) != nil; !isCalled {
					return false
				}
			}
		}
	}
	return isCalled
}
