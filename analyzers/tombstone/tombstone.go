package tombstone

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/token"
	"go/types"
	"slices"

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
func New() *analysis.Analyzer { return wiring.NewRule("tombstone", doc, check) }

// A summary says what a function does with a tombstone, and with functions that get one.
type summary struct {
	// Params has the outcome for each parameter of type any.
	Params map[int]outcome `json:"p,omitempty"`
	// Slots are the parameters that it makes delete handlers.
	Slots []int `json:"s,omitempty"`
	// Returned is the outcome for the handler that it returns.
	Returned *outcome `json:"r,omitempty"`
}

type summaries = wiring.Summaries[summary]

var summarised = wiring.NewSummary("tombstone", summarise)

func summarise(all *summaries, fn *ssa.Function) (s summary) {
	for _, param := range fn.Params {
		if api.IsAny(param.Type()) {
			if o := follow(all, param); !o.Handles || o.Panics != nil {
				if s.Params == nil {
					s.Params = map[int]outcome{}
				}
				s.Params[code.IndexOf(param)] = o
			}
		}
	}
	if slices.ContainsFunc(fn.Params, func(param *ssa.Parameter) bool { return isHandlerType(param.Type()) }) {
		for _, slot := range slotsIn(all, fn) {
			if param, ok := code.Resolve(slot.handler).(*ssa.Parameter); ok && param.Parent() == fn {
				s.Slots = append(s.Slots, code.IndexOf(param))
			}
		}
	}
	if results := fn.Signature.Results(); results.Len() == 1 && isHandlerType(results.At(0).Type()) {
		for instruction := range code.Instructions(fn) {
			if exit, ok := instruction.(*ssa.Return); ok && s.Returned == nil {
				s.Returned = outcomeOf(all, exit.Results[0])
			}
		}
	}
	return s
}

func isHandlerType(t types.Type) bool {
	signature, ok := t.Underlying().(*types.Signature)
	return ok && signature.Params().Len() == 1 && api.IsAny(signature.Params().At(0).Type())
}

// A slot is a place where a function is made to get deleted objects.
type slot struct {
	handler ssa.Value
	pos     token.Pos
	// mayDrop says that it is a filter, and that no handler in sight waits for deletes.
	mayDrop bool
}

func slotsIn(all *summaries, fn *ssa.Function) (slots []slot) {
	deletes := false
	for instruction := range code.Instructions(fn) {
		if store, ok := instruction.(*ssa.Store); ok {
			if name := api.HandlerSlot(store); name == "DeleteFunc" || name == "FilterFunc" {
				slots, deletes = append(slots, slot{store.Val, store.Pos(), name == "FilterFunc"}), deletes || name == "DeleteFunc"
			}
		} else if call, ok := instruction.(ssa.CallInstruction); ok && slices.ContainsFunc(call.Common().Args, func(v ssa.Value) bool { return isHandlerType(v.Type()) }) {
			call, _ := code.CallOf(call)
			callee, _ := all.Of(call.Callee)
			for _, i := range callee.Slots {
				slots = append(slots, slot{call.Arg(i), call.Pos(), false})
			}
		}
	}
	for i := range slots {
		slots[i].mayDrop = slots[i].mayDrop && !deletes
	}
	return slots
}

// outcomeOf returns what a function value does with a tombstone, or nil if it handles it or is out of sight.
func outcomeOf(all *summaries, handler ssa.Value) *outcome {
	if call, ok := code.CallOf(code.Resolve(handler)); ok {
		maker, _ := all.Of(call.Callee)
		return maker.Returned
	}
	s, _ := all.Of(code.FunctionOf(handler))
	if o, ok := s.Params[1]; ok {
		return &o
	}
	return nil
}

func check(pass *wiring.Pass) {
	all := summarised.In(pass)
	for _, fn := range pass.Functions() {
		slots := slotsIn(all, fn)
		if fn.Name() == "OnDelete" && api.IsHandlerMethod(fn) {
			slots = append(slots, slot{handler: fn, pos: fn.Pos()})
		}
		for _, slot := range slots {
			switch o := outcomeOf(all, slot.handler); {
			case o == nil:
			case o.Panics != nil:
				complain(pass, slot, *o.Panics, report.Error, "panics")
			case o.Refuses != nil && o.WouldWork && !o.Works && !slot.mayDrop:
				complain(pass, slot, *o.Refuses, report.Warning, "drops the delete")
			}
		}
		pass.Count("each handler of deletes", len(slots))
	}
}

func complain(pass *wiring.Pass, slot slot, at inventory.Place, severity report.Severity, harm string) {
	pass.Report(report.Finding{
		Pos: cmp.Or(pass.Pos(at), slot.pos), Via: slot.pos, Severity: severity,
		Message: fmt.Sprintf("handler %s at %s when it gets a cache.DeletedFinalStateUnknown, as it does after a missed delete; take the object out of that first", harm, pass.WherePlace(at)),
		Trace:   []report.Hop{pass.Hop(at, "the tombstone is not of the type that is expected"), {Pos: slot.pos, Message: "the informer calls this for deletes"}},
	})
}
