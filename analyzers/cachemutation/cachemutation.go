package cachemutation

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

//go:embed doc.go
var doc string

// New returns the rule.
func New() *analysis.Analyzer { return wiring.NewRule("cachemutation", doc, check) }

// A summary says what a function does with shared memory.
type summary struct {
	// Changes has where it writes to what a parameter points to, and Deep where it writes to what that in turn leads to.
	Changes map[int]inventory.Place `json:"c,omitempty"`
	Deep    map[int]inventory.Place `json:"d,omitempty"`
	// Result is the origin of its first result.
	Result *origin `json:"r,omitempty"`
}

type summaries = wiring.Summaries[summary]

var summarised = wiring.NewSummary("cachemutation", summarise)

// A change is a write to memory that has an origin.
type change struct {
	origin
	pos   token.Pos
	place inventory.Place // of the store itself, which may be in a callee
}

func summarise(all *summaries, fn *ssa.Function) (s summary) {
	t := newTracer(all)
	for _, c := range t.changesIn(fn) {
		if param, ok := c.from.(*ssa.Parameter); ok && param.Parent() == fn {
			if s.Changes = withFirst(s.Changes, c.Param, c.place); c.Loaded {
				s.Deep = withFirst(s.Deep, c.Param, c.place)
			}
		}
	}
	var results []ssa.Value
	for instruction := range code.Instructions(fn) {
		if exit, ok := instruction.(*ssa.Return); ok && len(exit.Results) > 0 && code.IsReference(exit.Results[0].Type()) {
			results = append(results, exit.Results[0])
		}
	}
	if o := t.common(results); o != nil && (o.Cache != nil || o.from.Parent() == fn) {
		s.Result = o
	}
	return s
}

func withFirst(places map[int]inventory.Place, param int, place inventory.Place) map[int]inventory.Place {
	if places == nil {
		places = map[int]inventory.Place{}
	}
	places[param] = cmp.Or(places[param], place)
	return places
}

// changesIn returns the changes of a function and of its closures.
func (t *tracer) changesIn(fn *ssa.Function) (changes []change) {
	add := func(target ssa.Value, at ssa.Instruction) {
		if o := t.trace(target); o != nil && !o.Holds {
			changes = append(changes, change{*o, at.Pos(), t.PlaceOf(at.Pos())})
		}
	}
	for instruction := range code.Instructions(fn) {
		switch at := instruction.(type) {
		case *ssa.Store:
			if code.Variable(at.Addr) == nil {
				add(at.Addr, at)
			}
		case *ssa.MapUpdate:
			add(at.Map, at)
		case ssa.CallInstruction:
			call, _ := code.CallOf(at)
			if target := changedBy(call); target != nil {
				add(target, at)
			} else {
				changes = append(changes, t.changesBelow(call)...)
			}
		}
	}
	for _, closure := range fn.AnonFuncs {
		changes = append(changes, t.changesIn(closure)...)
	}
	return changes
}

func changedBy(call code.Call) ssa.Value {
	if request, ok := api.RequestOf(call); ok && request.Refills {
		return request.Object
	}
	if call.Is("sort", "Slice", "SliceStable", "Strings", "Sort") || call.Is("slices", "Sort", "SortFunc", "SortStableFunc", "Reverse", "Delete", "DeleteFunc") || call.Method == "DeepCopyInto" {
		return call.Arg(1)
	}
	target, _ := api.ChangeOf(call)
	return target
}

func (t *tracer) changesBelow(call code.Call) (changes []change) {
	for i, arg := range call.Args {
		o := t.trace(arg)
		if o == nil {
			continue
		}
		callee, _ := t.Of(call.Callee)
		place, isChanged := callee.Changes[i]
		// A callee may give a struct that it is pointed to fields of its own first.
		_, isPointer := arg.Type().Underlying().(*types.Pointer)
		deep, isDeep := callee.Deep[i]
		if o.Holds {
			place, isChanged = deep, isDeep && !isPointer
		}
		if isChanged {
			found := change{*o, call.Pos(), place}
			found.Loaded = o.Loaded || o.Holds || isDeep && !isPointer
			changes = append(changes, found)
		}
	}
	return changes
}

func check(pass *wiring.Pass) {
	t, reported := newTracer(summarised.In(pass)), map[ssa.Value]bool{}
	for _, fn := range pass.Functions() {
		if fn.Parent() == nil {
			for _, c := range t.changesIn(fn) {
				if c.Cache != nil && !reported[c.from] {
					reported[c.from] = true
					complain(pass, c.pos, c.place, *c.Cache, copyAfter(pass, c.from))
				}
			}
		}
		checkHandlers(t, fn)
		for call := range code.Calls(fn) {
			if isCacheRead(call) {
				pass.Count("the uses of each read from a cache", 1)
			}
		}
	}
}

// checkHandlers reports an informer's handler that changes what it is given.
func checkHandlers(t *tracer, fn *ssa.Function) {
	check := func(handler *ssa.Function, slot token.Pos) {
		s, _ := t.Of(handler)
		if place := cmp.Or(s.Changes[1], s.Changes[2]); place.Line > 0 {
			complain(t.Pass, cmp.Or(t.Pos(place), slot), place, t.PlaceOf(slot), nil)
		}
	}
	if api.IsHandlerMethod(fn) {
		check(fn, fn.Pos())
	}
	for instruction := range code.Instructions(fn) {
		if store, ok := instruction.(*ssa.Store); ok && api.HandlerSlot(store) != "" {
			check(code.FunctionOf(store.Val), store.Pos())
		}
	}
}

func complain(pass *wiring.Pass, pos token.Pos, store, source inventory.Place, fixes []analysis.SuggestedFix) {
	pass.Report(report.Finding{
		Pos: pos, Fixes: fixes,
		Message: fmt.Sprintf("object from the informer's cache (%s) is changed in place at %s, so every reader sees a state that the server may never have; change a DeepCopy",
			pass.WherePlace(source), pass.WherePlace(store)),
		Trace: []report.Hop{pass.Hop(source, "the cache gives its own object"), pass.Hop(store, "it is changed")},
	})
}

// copyAfter copies the object where a statement of its own gives it a name. DeepCopy of nil is nil.
func copyAfter(pass *wiring.Pass, read ssa.Value) []analysis.SuggestedFix {
	path := pass.Syntax(read.Pos())
	if len(path) < 3 {
		return nil
	}
	assignment, isAssigned := path[1].(*ast.AssignStmt)
	if _, isStatement := path[2].(*ast.BlockStmt); !isAssigned || !isStatement || len(assignment.Rhs) != 1 {
		return nil
	}
	name, isName := assignment.Lhs[0].(*ast.Ident)
	if !isName || name.Name == "_" {
		return nil
	}
	t := pass.TypesInfo.TypeOf(name)
	method, _, _ := types.LookupFieldOrMethod(t, false, nil, "DeepCopy")
	if method, ok := method.(*types.Func); !ok || types.IsInterface(t) || !types.Identical(method.Signature().Results().At(0).Type(), t) {
		return nil
	}
	file := pass.Fset.File(assignment.End())
	next := file.LineStart(min(file.PositionFor(assignment.End(), false).Line+1, file.LineCount()))
	following := slices.DeleteFunc(slices.Clone(path[2].(*ast.BlockStmt).List), func(s ast.Stmt) bool { return s.Pos() < assignment.End() })
	if len(following) == 0 || following[0].Pos() < next {
		return nil
	}
	indent := strings.Repeat("\t", file.PositionFor(assignment.Pos(), false).Column-1)
	return []analysis.SuggestedFix{{Message: "Copy the object", TextEdits: []analysis.TextEdit{
		{Pos: next, End: next, NewText: fmt.Appendf(nil, "%s%s = %[2]s.DeepCopy()\n", indent, name.Name)},
	}}}
}
