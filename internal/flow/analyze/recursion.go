package analyze

import (
	"maps"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

const (
	maxRounds    = 4   // passes over mutually recursive functions
	maxRecursive = 200 // alternatives and events in the summary of a recursive function
)

// analyzeGroup starts recursive functions from summaries that say nothing, and repeats until
// they stop growing. If they do not, the recursive calls become unknown.
func (a *analyzer) analyzeGroup(g ssabuild.Group) {
	if !g.Recursive {
		a.program.SummaryNamed(a.program.NameOf(g.Functions[0]))
		return
	}
	for _, fn := range g.Functions {
		a.program.Summaries[fn] = &summary.Function{
			Name: a.program.NameOf(fn), Arity: len(fn.Params), Bindings: len(fn.FreeVars),
			Results: make([]domain.Value, fn.Signature.Results().Len()),
		}
	}
	if a.settles(g) {
		return
	}
	a.program.NoteBound(g.Functions[0], "passes over recursion")
	for _, fn := range g.Functions {
		a.program.Summaries[fn] = nil
	}
	// A large summary waits until the group is done: each of its callers would have one as large.
	limit := max(maxRecursive/len(g.Functions), maxRecursive/16)
	large := map[*ssa.Function]*summary.Function{}
	for _, fn := range g.Functions {
		if a.program.SummarizeAnew(fn); a.program.Summaries[fn].Size() > limit {
			large[fn], a.program.Summaries[fn] = a.program.Summaries[fn], nil
		}
	}
	maps.Copy(a.program.Summaries, large)
}

// settles analyses a group again and again, and reports whether its summaries stopped growing.
func (a *analyzer) settles(g ssabuild.Group) bool {
	for round := range maxRounds {
		grew := false
		for _, fn := range g.Functions {
			before := a.program.Summaries[fn].Size()
			a.program.SummarizeAnew(fn)
			after := a.program.Summaries[fn].Size()
			keepsGrowing, isLargeGroup := round > 0 && after > before, len(g.Functions) > maxRounds
			if after > maxRecursive && (keepsGrowing || isLargeGroup) {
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
