package pathcond

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
)

// implied adds to outer what must have held for a variable such as "a != nil && b" to come out as
// it was just tested to be.
func (tr *Tracker) implied(flag *ssa.Phi, zero bool, outer *condition) *condition {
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
	for c := range tr.conditionsOn(b.Preds[way], b).nearest {
		if c == tr.blocks[b.Index].conditions {
			break
		}
		outer = &condition{c.subject, c.Guard, c.screens, outer}
	}
	subject, trueIfZero := code.ZeroTest(flag.Edges[way])
	return tr.withTest(subject, trueIfZero != zero, outer)
}

// Correlated returns v, the value of a phi, less the ways into it that took the other side of a test
// which has been repeated since.
func (tr *Tracker) Correlated(phi *ssa.Phi, v domain.Value) domain.Value {
	here, b := tr.at.CurrentBlock(), phi.Block()
	if len(v.Refs) < 2 || here == b || code.IsBasic(phi.Type(), types.IsNumeric) {
		return v
	}
	since := ssaquery.TestsIn(here)
	var kept domain.Value
	for i, operand := range phi.Edges {
		if len(since) == 0 || b.Dominates(b.Preds[i]) { // round a loop, a subject is computed afresh
			return v
		}
		earlier := ssaquery.AppendTest(ssaquery.TestsIn(b.Preds[i]), b.Preds[i], b)
		if !slices.ContainsFunc(earlier, func(t ssaquery.Test) bool { return tr.contradicts(t, since) }) {
			kept = tr.program.Universe.Join(kept, tr.at.Unrefined(operand))
		}
	}
	return v.Edit(func(r *domain.Ref) bool {
		// A constant has the position of its use, which here is another.
		return slices.ContainsFunc(kept.Refs, func(k domain.Ref) bool {
			areConstants := k.Kind == domain.Const && r.Kind == domain.Const
			return k.Atom == r.Atom || areConstants && k.Name == r.Name
		})
	})
}

func (tr *Tracker) contradicts(t ssaquery.Test, others []ssaquery.Test) bool {
	atom := tr.at.Computed(t.Subject).Only()
	isInput := atom != nil && atom.Root.Kind == domain.Param
	return slices.ContainsFunc(others, func(other ssaquery.Test) bool {
		same := other.Subject == t.Subject || isInput && tr.at.Computed(other.Subject).Only() == atom
		return same && other.Zero != t.Zero
	})
}
