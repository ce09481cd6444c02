package pathcond

import (
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A program may test where it runs, and have a fallback for a developer's machine. The library presumes the outcome of
// such tests. The other paths are still interpreted, but a watched constant that only they bring is no witness.

// A presumptions holds what is presumed of one function's calls.
type presumptions struct {
	code.Assumption
	ofCalls map[*ssa.Call]model.Presumption
}

// PresumesAgainst reports whether a block runs only where a presumption fails.
func (tr *Tracker) PresumesAgainst(b *ssa.BasicBlock) bool {
	return tr.presumed != nil && tr.presumed.RulesOut(b)
}

// PresumesAgainstEdge is PresumesAgainst for the edge from one block to another.
func (tr *Tracker) PresumesAgainstEdge(from, to *ssa.BasicBlock) bool {
	return tr.presumed != nil && tr.presumed.RulesOutEdge(from, to)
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

// Presume notes what the library, or else the callee's summary, presumes of a call that has just been made.
func (tr *Tracker) Presume(call *ssa.Call) {
	callee, isStatic := call.Call.Value.(*ssa.Function)
	if !isStatic {
		return
	}
	name := tr.program.NameOf(callee)
	presumed := tr.program.Library.Presumes(name, ssaquery.FirstConstant(call.Call.Args))
	if s := tr.program.KnownSummary(name); s != nil {
		presumed = s.Presumed
	}
	if presumed == (model.Presumption{}) {
		return
	}
	if tr.presumed == nil {
		tr.presumed = &presumptions{ofCalls: map[*ssa.Call]model.Presumption{}}
		tr.presumed.Result = tr.presumed.ofResult
	}
	tr.presumed.ofCalls[call] = presumed
}

// PresumedResults returns what follows from the presumptions for the function's own results.
func (tr *Tracker) PresumedResults() (presumed model.Presumption) {
	if tr.presumed == nil {
		return presumed
	}
	for i := range tr.fn.Signature.Results().Len() {
		var returned []ssa.Value
		for _, b := range tr.fn.Blocks {
			if ret, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Return); ok && b != tr.fn.Recover && !tr.presumed.RulesOut(b) {
				returned = append(returned, ret.Results[i])
			}
		}
		switch tr.presumed.Common(returned) {
		case code.Zero:
			presumed.Zero |= 1 << i
		case code.NotZero:
			presumed.Set |= 1 << i
		}
	}
	return presumed
}

// unwitnessEvent takes the watched constants from an event that happens only where a presumption fails.
func (tr *Tracker) unwitnessEvent(e *summary.Event) {
	if b := tr.at.CurrentBlock(); b != nil && tr.PresumesAgainst(b) {
		for i, arg := range e.Args {
			e.Args[i] = tr.program.Unwitnessed(arg)
		}
	}
}
