package pathcond

import (
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

const maxTestDepth = 6 // operations followed back from a condition

// searched holds the least depth at which a search has met each operand. Phis of many edges lead to
// one operand by a number of paths that is exponential in the depth.
type searched[K comparable] map[K]int

func (s searched[K]) enters(operand K, depth int) bool {
	if least, met := s[operand]; met && least <= depth || depth > maxTestDepth {
		return false
	}
	s[operand] = depth
	return true
}

func (tr *Tracker) isTested(e *summary.Event) bool {
	if tr.at.CurrentBlock() == nil || !tr.program.Library.WatchesTests(e.Kind) {
		return false
	}
	if tr.program.Source.Giant.IsValid() { // operands cannot be followed back through variables
		return len(ssaquery.ControlDependences(tr.at.CurrentBlock())) > 0
	}
	return e.Kind == model.Invoke && tr.testsHolder(e) || tr.testsArguments(e)
}

func (tr *Tracker) isConditional() bool {
	if tr.at.CurrentBlock() == nil {
		return false
	}
	state := &tr.blocks[tr.at.CurrentBlock().Index]
	if state.conditional == nil {
		state.conditional = new(slices.ContainsFunc(ssaquery.ControlDependences(tr.at.CurrentBlock()), func(cond ssa.Value) bool {
			subject, _ := code.ZeroTest(cond)
			return subject == nil || subject.Type() != code.ErrorType
		}))
	}
	return *state.conditional
}

// testsHolder reports whether a branch that can keep control from the cursor, and is no guard,
// depends only on the parameter whose field the event is about. An instance may never take it.
func (tr *Tracker) testsHolder(e *summary.Event) bool {
	i := slices.IndexFunc(e.Args[0].Refs, func(r domain.Ref) bool { return r.Root.Kind == domain.Param && r.Kind == domain.Field })
	if i < 0 || slices.Contains(e.Args[0].Refs[i].Keys(), model.Element) { // the test of a list is whether it has this element
		return false
	}
	state := &tr.blocks[tr.at.CurrentBlock().Index]
	if state.tests == nil {
		state.tests = tr.testedAlone(tr.at.CurrentBlock())
	}
	return state.tests[e.Args[0].Refs[i].Root]
}

// testedAlone returns the parameters that are the only input of one of b's deciders.
func (tr *Tracker) testedAlone(b *ssa.BasicBlock) map[*domain.Atom]bool {
	guards := map[ssa.Value]bool{}
	for c := tr.blocks[b.Index].conditions; c != nil; c = c.outer {
		guards[c.subject] = c.Value.All(func(r domain.Ref) bool { return !r.IsUnknown() })
	}
	tested := map[*domain.Atom]bool{}
	for _, cond := range tr.undecided(b) {
		if subject, _ := code.ZeroTest(cond); !guards[subject] && !ssaquery.IsFailureCheck(cond) {
			inputs := map[*domain.Atom]bool{}
			if tr.gatherInputs(cond, 0, searched[ssa.Value]{}, inputs); len(inputs) == 1 {
				maps.Copy(tested, inputs)
			}
		}
	}
	return tested
}

// gatherInputs adds the parameters that v is computed from, and unknown for any other variable.
func (tr *Tracker) gatherInputs(v ssa.Value, depth int, met searched[ssa.Value], inputs map[*domain.Atom]bool) {
	if value := tr.at.Computed(v); value.All(func(r domain.Ref) bool { return r.Root.Kind == domain.Param }) {
		for _, r := range value.Refs {
			inputs[r.Root] = true
		}
		return
	}
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.Global, *ssa.Select:
		inputs[tr.program.Universe.Top] = true
	case ssa.Instruction:
		for _, operand := range v.Operands(nil) {
			if *operand != nil && met.enters(*operand, depth+1) {
				tr.gatherInputs(*operand, depth+1, met, inputs)
			}
		}
	}
}

// testsArguments reports whether a branch that can keep control from the cursor compares one of an
// event's strings, or looks into an interface that the event is about.
func (tr *Tracker) testsArguments(e *summary.Event) bool {
	about := map[*domain.Atom]bool{}
	for _, arg := range e.Args {
		arg.Each(func(r domain.Ref) {
			for a := r.Atom; a != tr.program.Universe.Top && a != tr.program.Universe.Zero; a = a.Parent {
				if about[a] = true; a == a.Root {
					break
				}
			}
		})
	}
	return slices.ContainsFunc(tr.undecided(tr.at.CurrentBlock()), func(cond ssa.Value) bool {
		if subject, _ := code.ZeroTest(cond); subject != nil && !code.IsScalar(subject.Type()) {
			return false // a test for nil
		}
		search := testSearch{at: tr.at, about: about, passed: map[ssa.Value]bool{}, met: searched[testOperand]{}}
		return search.finds(cond, 0, false)
	})
}

// A testSearch looks for an event's arguments among the operands of one condition.
type testSearch struct {
	at    Position
	about map[*domain.Atom]bool
	// passed holds the strings that are given to a function. It takes two to make that a comparison.
	passed map[ssa.Value]bool
	met    searched[testOperand]
}

type testOperand struct {
	value  ssa.Value
	inCall bool
}

func (s testSearch) finds(v ssa.Value, depth int, inCall bool) bool {
	if _, boxed := v.(*ssa.MakeInterface); boxed || v.Type() == code.ErrorType {
		return false
	}
	isString := code.IsBasic(v.Type(), types.IsString)
	if (isString || types.IsInterface(v.Type())) && slices.ContainsFunc(s.at.Computed(v).Refs, func(r domain.Ref) bool { return s.about[r.Atom] }) {
		s.passed[v] = true
		return !isString || !inCall || len(s.passed) > 1
	}
	instruction, computed := v.(ssa.Instruction)
	_, isCall := v.(*ssa.Call)
	inCall = inCall || isCall && code.StringLength(v) == nil
	return computed && slices.ContainsFunc(instruction.Operands(nil), func(operand *ssa.Value) bool {
		return *operand != nil && s.met.enters(testOperand{*operand, inCall}, depth+1) && s.finds(*operand, depth+1, inCall)
	})
}

// undecided returns b's deciders, less the type assertions on a value whose type a guard of b names.
func (tr *Tracker) undecided(b *ssa.BasicBlock) []ssa.Value {
	conditions := ssaquery.ControlDependences(b)
	for c := range tr.blocks[b.Index].conditions.nearest {
		if guarded := ssaquery.Asserted(c.subject); guarded != nil && !c.Zero {
			conditions = slices.DeleteFunc(conditions, func(cond ssa.Value) bool { return ssaquery.Asserted(cond) == guarded })
		}
	}
	return conditions
}
