package pathcond

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A condition is a test against zero that holds in a block. They form a list, nearest first.
type condition struct {
	subject ssa.Value
	summary.Guard
	screens bool // it is no test against zero and no guard, but shows that subject is not a watched constant
	outer   *condition
}

func (c *condition) nearest(yield func(*condition) bool) {
	for n := 0; c != nil && n < ssaquery.MaxTests && yield(c); n++ {
		c = c.outer
	}
}

// isGuard reports whether callers or clients may know more about a condition.
func (c *condition) isGuard() bool {
	isOpen := func(r domain.Ref) bool { return r.IsSymbolic() || r.Root.Label != "" }
	return !c.screens && !c.Holds() && slices.ContainsFunc(c.Value.Refs, isOpen)
}

// guards returns the nearest of those: one more than an event keeps, so that it shows when some are cut.
func (c *condition) guards() []summary.Guard {
	var guards []summary.Guard
	for c := range c.nearest {
		if len(guards) <= MaxGuards && c.isGuard() {
			guards = append(guards, c.Guard)
		}
	}
	return guards
}

// hasDistantGuard reports whether a guard lies beyond the nearest conditions.
func (c *condition) hasDistantGuard() bool {
	for n := 0; c != nil; n, c = n+1, c.outer {
		if n >= ssaquery.MaxTests && c.isGuard() {
			return true
		}
	}
	return false
}

// refineBy returns v, the value of subject, less what the conditions rule out.
func (tr *Tracker) refineBy(conditions *condition, subject ssa.Value, v domain.Value) domain.Value {
	for c := range conditions.nearest {
		switch {
		case c.subject != subject || c.Zero:
		case c.screens:
			v = tr.program.NotEqual(v)
		default:
			v = v.KnownSet()
		}
	}
	return v
}

// missing returns the input that has just been found to be zero, for which code here finds a fallback.
func (c *condition) missing() *domain.Atom {
	for c := range c.nearest {
		if a := c.Value.Only(); c.Zero && a != nil && a.IsInput() {
			return a
		}
	}
	return nil
}

// conditionsOn returns the conditions that hold on an edge.
func (tr *Tracker) conditionsOn(from, to *ssa.BasicBlock) *condition {
	if subject := tr.program.NotEqualOn(from, to); subject != nil {
		return &condition{subject: subject, screens: true, outer: tr.blocks[from.Index].conditions}
	}
	subject, zero := code.EdgeTest(from, to)
	return tr.withTest(subject, zero, tr.blocks[from.Index].conditions)
}

// withTest adds to outer that subject is zero, or that it is not.
func (tr *Tracker) withTest(subject ssa.Value, zero bool, outer *condition) *condition {
	if subject == nil || !tr.program.Types.Follows(subject.Type()) {
		return outer
	}
	if flag, ok := subject.(*ssa.Phi); ok && code.IsBasic(flag.Type(), types.IsBoolean) {
		outer = tr.implied(flag, zero, outer)
	}
	v := tr.at.Unrefined(subject)
	if v.Only() == tr.program.Universe.Top {
		return outer
	}
	return &condition{subject: subject, Guard: summary.Guard{Value: v, Zero: zero}, outer: outer}
}

func (tr *Tracker) conditionsOf(b *ssa.BasicBlock) *condition {
	switch {
	case len(b.Preds) == 1:
		return tr.conditionsOn(b.Preds[0], b)
	case b.Idom() != nil:
		return tr.blocks[b.Idom().Index].conditions
	}
	return nil
}
