package flow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
)

// implied adds to outer what must have held for a variable such as "a != nil && b" to come out as
// it was just tested to be.
func (f *frame) implied(flag *ssa.Phi, zero bool, outer *condition) *condition {
	way := -1
	for i, operand := range flag.Edges {
		if _, constant := operand.(*ssa.Const); constant && code.IsZero(operand) != zero {
			continue
		}
		if way >= 0 {
			return outer
		}
		way = i
	}
	b := flag.Block()
	if way < 0 || b.Dominates(b.Preds[way]) {
		return outer
	}
	for c := range f.conditionsOn(b.Preds[way], b).nearest {
		if c == f.blocks[b.Index].conditions {
			break
		}
		outer = &condition{c.subject, c.Guard, c.screens, outer}
	}
	subject, trueIfZero := code.ZeroTest(flag.Edges[way])
	return f.withTest(subject, trueIfZero != zero, outer)
}

// A test is a branch that was taken because its subject was zero, or was not.
type test struct {
	subject ssa.Value
	zero    bool
}

// testsIn returns the nearest tests that hold in a block. Unlike conditions, they may be of any value.
func testsIn(b *ssa.BasicBlock) []test {
	var tests []test
	for n := 0; b != nil && n < maxConditions; n, b = n+1, b.Idom() {
		if len(b.Preds) == 1 {
			tests = appendTest(tests, b.Preds[0], b)
		}
	}
	return tests
}

func appendTest(tests []test, from, to *ssa.BasicBlock) []test {
	if subject, zero := code.EdgeTest(from, to); subject != nil {
		return append(tests, test{subject, zero})
	}
	return tests
}

// correlated returns v, the value of a phi, less the ways into it that took the other side of a test
// which has been repeated since.
func (f *frame) correlated(phi *ssa.Phi, v domain.Value) domain.Value {
	here, b := f.fn.Blocks[f.point.Block], phi.Block()
	if len(v.Refs) < 2 || here == b || code.IsBasic(phi.Type(), types.IsNumeric) {
		return v
	}
	since := testsIn(here)
	var kept domain.Value
	for i, operand := range phi.Edges {
		if len(since) == 0 || b.Dominates(b.Preds[i]) { // round a loop, a subject is computed afresh
			return v
		}
		earlier := appendTest(testsIn(b.Preds[i]), b.Preds[i], b)
		if !slices.ContainsFunc(earlier, func(t test) bool { return f.contradicts(t, since) }) {
			kept = f.universe.Join(kept, f.unrefined(operand))
		}
	}
	return v.Edit(func(r *domain.Ref) bool {
		// A constant has the position of its use, which here is another.
		return slices.ContainsFunc(kept.Refs, func(k domain.Ref) bool {
			return k.Atom == r.Atom || k.Kind == domain.Const && r.Kind == domain.Const && k.Name == r.Name
		})
	})
}

func (f *frame) contradicts(t test, others []test) bool {
	atom := f.values[t.subject].Only()
	return slices.ContainsFunc(others, func(other test) bool {
		same := other.subject == t.subject || atom != nil && atom.Root.Kind == domain.Param && f.values[other.subject].Only() == atom
		return same && other.zero != t.zero
	})
}
