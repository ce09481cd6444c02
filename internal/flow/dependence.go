package flow

import (
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

const (
	maxTestDepth  = 6   // operations followed back from a condition
	maxTestBlocks = 128 // blocks searched for the branches that lead to an event
)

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

func (f *frame) isTested(e *summary.Event) bool {
	if int(f.point.Block) >= len(f.fn.Blocks) || !f.analyzer.library.WatchesTests(e.Kind) {
		return false
	}
	if f.analyzer.source.Giant.IsValid() { // operands cannot be followed back through variables
		return len(controlDependences(f.fn.Blocks[f.point.Block])) > 0
	}
	return e.Kind == model.Invoke && f.testsHolder(e) || f.testsArguments(e)
}

func (f *frame) isConditional() bool {
	if int(f.point.Block) >= len(f.fn.Blocks) {
		return false
	}
	state := &f.blocks[f.point.Block]
	if state.conditional == nil {
		state.conditional = new(slices.ContainsFunc(controlDependences(f.fn.Blocks[f.point.Block]), func(cond ssa.Value) bool {
			subject, _ := code.ZeroTest(cond)
			return subject == nil || subject.Type() != code.ErrorType
		}))
	}
	return *state.conditional
}

// testsHolder reports whether a branch that can keep control from the cursor, and is no guard,
// depends only on the parameter whose field the event is about. An instance may never take it.
func (f *frame) testsHolder(e *summary.Event) bool {
	i := slices.IndexFunc(e.Args[0].Refs, func(r domain.Ref) bool { return r.Root.Kind == domain.Param && r.Kind == domain.Field })
	if i < 0 || slices.Contains(e.Args[0].Refs[i].Keys(), model.Element) { // the test of a list is whether it has this element
		return false
	}
	state := &f.blocks[f.point.Block]
	if state.tests == nil {
		state.tests = f.testedAlone(f.fn.Blocks[f.point.Block])
	}
	return state.tests[e.Args[0].Refs[i].Root]
}

// testedAlone returns the parameters that are the only input of one of b's deciders.
func (f *frame) testedAlone(b *ssa.BasicBlock) map[*domain.Atom]bool {
	guards := map[ssa.Value]bool{}
	for c := f.blocks[b.Index].conditions; c != nil; c = c.outer {
		guards[c.subject] = c.Value.All(func(r domain.Ref) bool { return !r.IsUnknown() })
	}
	tested := map[*domain.Atom]bool{}
	for _, cond := range f.undecided(b) {
		if subject, _ := code.ZeroTest(cond); !guards[subject] && !isFailureCheck(cond) {
			inputs := map[*domain.Atom]bool{}
			if f.gatherInputs(cond, 0, searched[ssa.Value]{}, inputs); len(inputs) == 1 {
				maps.Copy(tested, inputs)
			}
		}
	}
	return tested
}

// isFailureCheck reports whether one side of a branch only returns an error. That is no mode to run in.
func isFailureCheck(cond ssa.Value) bool {
	if cond.Referrers() == nil {
		return false
	}
	return slices.ContainsFunc(*cond.Referrers(), func(use ssa.Instruction) bool {
		_, isBranch := use.(*ssa.If)
		return isBranch && slices.ContainsFunc(use.Block().Succs, func(b *ssa.BasicBlock) bool {
			ret, returns := b.Instrs[len(b.Instrs)-1].(*ssa.Return)
			return returns && failsForCertain(ret)
		})
	})
}

// gatherInputs adds the parameters that v is computed from, and unknown for any other variable.
func (f *frame) gatherInputs(v ssa.Value, depth int, met searched[ssa.Value], inputs map[*domain.Atom]bool) {
	if value := f.values[v]; value.All(func(r domain.Ref) bool { return r.Root.Kind == domain.Param }) {
		for _, r := range value.Refs {
			inputs[r.Root] = true
		}
		return
	}
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.Global, *ssa.Select:
		inputs[f.universe.Top] = true
	case ssa.Instruction:
		for _, operand := range v.Operands(nil) {
			if *operand != nil && met.enters(*operand, depth+1) {
				f.gatherInputs(*operand, depth+1, met, inputs)
			}
		}
	}
}

// testsArguments reports whether a branch that can keep control from the cursor compares one of an
// event's strings, or looks into an interface that the event is about.
func (f *frame) testsArguments(e *summary.Event) bool {
	about := map[*domain.Atom]bool{}
	for _, arg := range e.Args {
		arg.Each(func(r domain.Ref) {
			for a := r.Atom; a != f.universe.Top && a != f.universe.Zero; a = a.Parent {
				if about[a] = true; a == a.Root {
					break
				}
			}
		})
	}
	return slices.ContainsFunc(f.undecided(f.fn.Blocks[f.point.Block]), func(cond ssa.Value) bool {
		if subject, _ := code.ZeroTest(cond); subject != nil && !isScalar(subject.Type()) {
			return false // a test for nil
		}
		search := testSearch{frame: f, about: about, passed: map[ssa.Value]bool{}, met: searched[testOperand]{}}
		return search.finds(cond, 0, false)
	})
}

// A testSearch looks for an event's arguments among the operands of one condition.
type testSearch struct {
	frame *frame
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
	if (isString || isInterface(v.Type())) && slices.ContainsFunc(s.frame.values[v].Refs, func(r domain.Ref) bool { return s.about[r.Atom] }) {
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
func (f *frame) undecided(b *ssa.BasicBlock) []ssa.Value {
	conditions := controlDependences(b)
	for c := range f.blocks[b.Index].conditions.nearest {
		if guarded := asserted(c.subject); guarded != nil && !c.Zero {
			conditions = slices.DeleteFunc(conditions, func(cond ssa.Value) bool { return asserted(cond) == guarded })
		}
	}
	return conditions
}

// asserted returns x if cond is the outcome of x.(T), or else nil.
func asserted(cond ssa.Value) ssa.Value {
	if outcome, ok := cond.(*ssa.Extract); ok {
		if assertion, ok := outcome.Tuple.(*ssa.TypeAssert); ok {
			return assertion.X
		}
	}
	return nil
}

// controlDependences returns the conditions of the branches that lead to b one way, and past it the other.
func controlDependences(b *ssa.BasicBlock) []ssa.Value {
	leading := []*ssa.BasicBlock{b}
	leads := map[*ssa.BasicBlock]bool{b: true}
	for i := 0; i < len(leading) && i < maxTestBlocks; i++ {
		for _, from := range leading[i].Preds {
			if !leads[from] && !leading[i].Dominates(from) {
				leads[from], leading = true, append(leading, from)
			}
		}
	}
	var conditions []ssa.Value
	for _, from := range leading[1:min(len(leading), maxTestBlocks)] {
		branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
		if ok && slices.ContainsFunc(from.Succs, func(to *ssa.BasicBlock) bool { return !leads[to] || to.Dominates(from) }) {
			conditions = append(conditions, branch.Cond)
		}
	}
	return conditions
}
