package flow

import (
	"maps"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// analyzeGroup starts recursive functions from summaries that say nothing, and repeats until
// they stop growing. If they do not, the recursive calls become unknown.
func (a *analyzer) analyzeGroup(g ssabuild.Group) {
	if !g.Recursive {
		a.summaryNamed(a.nameOf(g.Functions[0]))
		return
	}
	for _, fn := range g.Functions {
		a.summaries[fn] = &summary.Function{
			Name: a.nameOf(fn), Arity: len(fn.Params), Bindings: len(fn.FreeVars),
			Results: make([]domain.Value, fn.Signature.Results().Len()),
		}
	}
	if a.settles(g) {
		return
	}
	a.noteBound(g.Functions[0], "passes over recursion")
	for _, fn := range g.Functions {
		a.summaries[fn] = nil
	}
	// A large summary waits until the group is done: each of its callers would have one as large.
	limit := max(maxRecursive/len(g.Functions), maxRecursive/16)
	large := map[*ssa.Function]*summary.Function{}
	for _, fn := range g.Functions {
		if a.analyze(fn); a.summaries[fn].Size() > limit {
			large[fn], a.summaries[fn] = a.summaries[fn], nil
		}
	}
	maps.Copy(a.summaries, large)
}

// settles analyses a group again and again, and reports whether its summaries stopped growing.
func (a *analyzer) settles(g ssabuild.Group) bool {
	for round := range maxRounds {
		grew := false
		for _, fn := range g.Functions {
			before := a.summaries[fn].Size()
			a.analyze(fn)
			after := a.summaries[fn].Size()
			if after > maxRecursive && (round > 0 && after > before || len(g.Functions) > maxRounds) {
				return false
			}
			grew = grew || after > before
		}
		if !grew {
			return true
		}
	}
	return false
}
