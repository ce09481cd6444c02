package trace

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// ValuesAt is Values for an operand of an instruction whose guard may test it, as in a loop over names that skips some.
func (t *Tracer) ValuesAt(site link.Site, reg graph.Reg) (alts []Alt) {
	all := t.Values(site.Frame, reg)
	if len(all) < 2 || !(assumption{t, site.Frame, reg, nil}).isTestedIn(site.Guard, 0) {
		return all
	}
	for _, alt := range all {
		when := cond.Always
		if alt.IsConstant() {
			when = assumption{t, site.Frame, reg, Only(alt.Value)}.truth(site.Guard, true, 0)
		}
		alts = append(alts, Under([]Alt{alt}, when)...)
	}
	return alts
}

// valuesUnder returns those that a register may have where a test holds. A parameter or a result is the same in the
// test, so the empty one does not get past the test that gives it a default. A variable may have been assigned in between.
func (t *Tracer) valuesUnder(frame *link.Frame, reg, test graph.Reg) []Alt {
	if op := frame.At(reg).Op; test != 0 && (op == graph.Param || op == graph.Result) {
		return Under(t.ValuesAt(link.Site{Frame: frame, Instr: &graph.Instr{Guard: test}}, reg), t.guard(frame, test))
	}
	return Under(t.Values(frame, reg), t.guard(frame, test))
}

// An assumption is that a register has one value.
type assumption struct {
	*Tracer
	frame *link.Frame
	reg   graph.Reg
	value []Alt
}

// maxTestDepth bounds how far into a guard an assumption is carried.
const maxTestDepth = 7

func (a assumption) isTestedIn(test graph.Reg, depth int) bool {
	in := a.frame.At(test)
	hasParts := test != 0 && depth < maxTestDepth && in.Op > graph.Const
	return test == a.reg || hasParts && slices.ContainsFunc(in.Args, func(arg graph.Reg) bool { return a.isTestedIn(arg, depth+1) })
}

func (a assumption) values(reg graph.Reg) []Alt {
	if reg == a.reg {
		return a.value
	}
	return a.Values(a.frame, reg)
}

func (a assumption) truth(test graph.Reg, outcome bool, depth int) (when cond.Cond) {
	in := a.frame.At(test)
	switch {
	case test == 0:
		return cond.Always
	case !a.isTestedIn(test, depth):
	case test == a.reg:
		return IsTrue(a.value, outcome)
	case in.Op == graph.Not:
		return a.truth(in.Arg(0), !outcome, depth+1)
	case in.Op == graph.And:
		return a.truth(in.Arg(0), true, depth+1).And(a.truth(in.Arg(1), true, depth+1))
	case in.Op == graph.Or:
		for _, arg := range in.Args {
			when = when.Or(a.truth(arg, true, depth+1))
		}
		return when
	case in.Op == graph.Equal:
		return equal(a.values(in.Arg(0)), a.values(in.Arg(1)), !outcome)
	case in.Op == graph.Contains && in.Arg(0) != 0:
		return either(equal(a.loaded(a.frame, in.Arg(0)), a.values(in.Arg(1)), false).Or(neverSet), outcome)
	}
	return a.Truth(a.frame, test, outcome)
}
