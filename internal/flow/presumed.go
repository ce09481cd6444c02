package flow

import (
	"go/constant"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A program may test where it runs, and have a fallback for a developer's machine. The library presumes the outcome of
// such tests. The other paths are still interpreted, but a watched constant that only they bring is no witness.

// A presumptions holds what is presumed of one function's calls. A nil one presumes nothing.
type presumptions struct {
	code.Assumption
	ofCalls map[*ssa.Call]model.Presumption
}

func (p *presumptions) rulesOut(b *ssa.BasicBlock) bool { return p != nil && p.RulesOut(b) }

func (p *presumptions) rulesOutEdge(from, to *ssa.BasicBlock) bool {
	return p != nil && p.RulesOutEdge(from, to)
}

func (p *presumptions) ofResult(call *ssa.Call, index int) code.Nilness {
	switch presumed := p.ofCalls[call]; {
	case presumed.Zero>>index&1 != 0:
		return code.Zero
	case presumed.Set>>index&1 != 0:
		return code.NotZero
	}
	return code.MaybeZero
}

// presume notes what the library, or else the callee's summary, presumes of a call that has just been made.
func (f *frame) presume(call *ssa.Call) {
	callee, isStatic := call.Call.Value.(*ssa.Function)
	if !isStatic {
		return
	}
	name := f.analyzer.nameOf(callee)
	presumed := f.analyzer.library.Presumes(name, firstConstant(call.Call.Args))
	if s := f.analyzer.knownSummary(name); s != nil {
		presumed = s.Presumed
	}
	if presumed == (model.Presumption{}) {
		return
	}
	if f.presumed == nil {
		f.presumed = &presumptions{ofCalls: map[*ssa.Call]model.Presumption{}}
		f.presumed.Result = f.presumed.ofResult
	}
	f.presumed.ofCalls[call] = presumed
}

// knownSummary is summaryNamed, but neither computes nor decodes one.
func (a *analyzer) knownSummary(name string) *summary.Function {
	if fn := a.functions[name]; fn != nil {
		return a.summaries[fn]
	}
	return a.decoded[name]
}

func firstConstant(args []ssa.Value) string {
	if len(args) == 0 {
		return ""
	}
	if c, ok := args[0].(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value)
	}
	return ""
}

// presumedResults returns what follows from the presumptions for the function's own results.
func (f *frame) presumedResults() (presumed model.Presumption) {
	if f.presumed == nil {
		return presumed
	}
	for i := range f.fn.Signature.Results().Len() {
		var returned []ssa.Value
		for _, b := range f.fn.Blocks {
			if ret, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Return); ok && b != f.fn.Recover && !f.presumed.RulesOut(b) {
				returned = append(returned, ret.Results[i])
			}
		}
		switch f.presumed.Common(returned) {
		case code.Zero:
			presumed.Zero |= 1 << i
		case code.NotZero:
			presumed.Set |= 1 << i
		}
	}
	return presumed
}

// unwitnessed returns v, and its fields, with an unknown value in place of each watched constant.
func (f *frame) unwitnessed(v domain.Value) domain.Value {
	rest := f.analyzer.notEqual(domain.Value{Refs: v.Refs})
	if len(rest.Refs) < len(v.Refs) {
		rest = f.universe.Join(rest, f.universe.Anything)
	}
	rest.Fields = slices.Clone(v.Fields)
	for i, m := range v.Fields {
		rest.Fields[i].Value = f.unwitnessed(m.Value)
	}
	return rest
}

// unwitnessedBeside applies unwitnessed to the objects in which a heap differs from the usual one.
func (f *frame) unwitnessedBeside(h, usual domain.Heap) domain.Heap {
	h, _ = h.Merge(usual, func(_ int, v, _ domain.Value) domain.Value { return f.unwitnessed(v) })
	return h
}

// heapOn returns the heap that comes to a block from its i'th predecessor.
func (f *frame) heapOn(b *ssa.BasicBlock, i int) domain.Heap {
	h := f.incoming(b, i).heap
	if !f.presumed.rulesOutEdge(b.Preds[i], b) {
		return h
	}
	for j, from := range b.Preds {
		if usual := f.incoming(b, j); usual.taken && !f.presumed.RulesOutEdge(from, b) {
			return f.unwitnessedBeside(h, usual.heap)
		}
	}
	return h
}

// unwitnessReturns does the same for the return statements that the presumptions rule out.
func (f *frame) unwitnessReturns() {
	var usual, unusual []*block
	for _, b := range f.fn.Blocks {
		switch state := &f.blocks[b.Index]; {
		case len(b.Succs) > 0 || !state.exits[0].taken:
		case f.presumed.rulesOut(b):
			unusual = append(unusual, state)
		case !state.fails:
			usual = append(usual, state)
		}
	}
	if len(usual) == 0 {
		return
	}
	for _, state := range unusual {
		state.exits[0].heap = f.unwitnessedBeside(state.exits[0].heap, usual[0].exits[0].heap)
		for i, result := range state.results {
			state.results[i] = f.unwitnessed(result)
		}
	}
}

// unwitnessEvent does it for the arguments of an event at the cursor.
func (f *frame) unwitnessEvent(e *summary.Event) {
	if int(f.point.Block) < len(f.fn.Blocks) && f.presumed.rulesOut(f.fn.Blocks[f.point.Block]) {
		for i, arg := range e.Args {
			e.Args[i] = f.unwitnessed(arg)
		}
	}
}
