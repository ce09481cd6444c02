package flow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// maxTestDepth bounds the operations followed back from a condition.
const maxTestDepth = 6

// testsArguments reports whether a branch that can keep control from the cursor compares one of an
// event's strings, or looks into an interface that the event is about.
func (f *frame) testsArguments(e *Event) bool {
	if int(f.point.block) >= len(f.fn.Blocks) {
		return false
	}
	about := map[*Atom]bool{}
	for _, arg := range e.Args {
		arg.each(func(r Ref) {
			for a := r.Atom; a != f.unknown && a != f.zero; a = a.Parent {
				if about[a] = true; a == a.root {
					break
				}
			}
		})
	}
	return slices.ContainsFunc(deciders(f.fn.Blocks[f.point.block]), func(cond ssa.Value) bool {
		if subject, _ := zeroTest(cond); subject != nil && !isScalar(subject.Type()) {
			return false // a test for nil
		}
		search := testSearch{frame: f, about: about, passed: map[ssa.Value]bool{}}
		return search.finds(cond, 0, false)
	})
}

// A testSearch looks for an event's arguments among the operands of one condition.
type testSearch struct {
	*frame
	about map[*Atom]bool
	// passed holds the strings that are given to a function. It takes two to make that a comparison.
	passed map[ssa.Value]bool
}

func (s testSearch) finds(v ssa.Value, depth int, inCall bool) bool {
	if _, boxed := v.(*ssa.MakeInterface); boxed || v.Type() == errorType {
		return false
	}
	isString := isBasic(v.Type(), types.IsString)
	if (isString || isInterface(v.Type())) && slices.ContainsFunc(s.values[v].Refs, func(r Ref) bool { return s.about[r.Atom] }) {
		s.passed[v] = true
		return !isString || !inCall || len(s.passed) > 1
	}
	instruction, computed := v.(ssa.Instruction)
	_, isCall := v.(*ssa.Call)
	inCall = inCall || isCall && stringLength(v) == nil
	return computed && depth < maxTestDepth && slices.ContainsFunc(instruction.Operands(nil), func(operand *ssa.Value) bool {
		return *operand != nil && s.finds(*operand, depth+1, inCall)
	})
}

// deciders returns the conditions of the branches that lead to b one way, and past it the other.
func deciders(b *ssa.BasicBlock) []ssa.Value {
	leading := []*ssa.BasicBlock{b}
	leads := map[*ssa.BasicBlock]bool{b: true}
	for i := 0; i < len(leading); i++ {
		for _, from := range leading[i].Preds {
			if !leads[from] && !leading[i].Dominates(from) {
				leads[from], leading = true, append(leading, from)
			}
		}
	}
	var conditions []ssa.Value
	for _, from := range leading[1:] {
		branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
		if ok && slices.ContainsFunc(from.Succs, func(to *ssa.BasicBlock) bool { return !leads[to] || to.Dominates(from) }) {
			conditions = append(conditions, branch.Cond)
		}
	}
	return conditions
}

// Holds reports whether an object is alive in this function. It is not if a callee made it and
// kept it to itself, and only some of that callee's events have come through.
func (b *Body) Holds(site *Atom) bool {
	_, written := b.memory.written(b.memory.heap, site)
	return written
}

// Outlives reports whether callers or unknown code can go on to use the object that a points to or into.
func (b *Body) Outlives(a *Atom) bool {
	_, escapes := b.Escapes(a)
	return escapes || b.IsShared(a)
}
