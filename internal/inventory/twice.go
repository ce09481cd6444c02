package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/report"
)

// This file tells when one run of a program surely does a thing twice. Conditions cannot: each is an upper bound, and
// both sides of a test of data may hold. So it follows plain calls alone, and accepts only tests of settings and of CRDs.

// A chain is a list of calls. Each but the last leads to the function of the next, and can lead to no other.
type chain []link.Site

// maxChains bounds those that are followed for one call, and the length of each.
const maxChains = 16

// chainsTo returns the longest chains that end in a call.
func chainsTo(site link.Site) (chains []chain) {
	var climb func(below chain)
	climb = func(below chain) {
		isTop := true
		for _, edge := range below[0].Frame.Base().Callers {
			isPlain := edge.Op != graph.Escape && len(edge.Targets) == 1 && !edge.IsGuess && edge.Frame.Whole == nil
			if isPlain && len(chains) < maxChains && len(below) < maxChains {
				isTop = false
				climb(append(chain{edge.Site}, below...))
			}
		}
		if isTop {
			chains = append(chains, below)
		}
	}
	climb(chain{site})
	return chains
}

// endsRun reports whether an error of the last call is handed up until the program exits, or a library gets it.
func (calls chain) endsRun() bool {
	for _, call := range slices.Backward(calls) {
		if call.Flags&graph.ReturnsError == 0 {
			return call.Flags&graph.ExitsOnError != 0
		}
	}
	return len(calls[0].Frame.Base().Callers) == 0 || calls[0].Frame.Base().Callers[0].Op == graph.Escape
}

func (calls chain) places() (places []report.Position) {
	for _, call := range calls {
		if call.Pos.Line > 0 {
			places = append(places, placeOf(call))
		}
	}
	return places
}

// A repeat is a call that follows another in one run.
type repeat struct {
	earlier, later chain
	// when has the tests below the function in which the two part.
	when cond.Term
}

// repeatOf finds a run that makes one call and then another, which may be the same, on what a third call has built once.
func (c *collector) repeatOf(first, second, builder *link.Call, isWanted func(later chain) bool) (repeat, bool) {
	built := chainsTo(builder.Site)
	for _, earlier := range chainsTo(first.Site) {
		isOneObject := len(built) == 1 && (built[0][0].Frame == earlier[0].Frame || built[0][0].Frame.IsRoot)
		for _, later := range chainsTo(second.Site) {
			if when, follows := c.follows(earlier, later); isOneObject && follows && isWanted(later) {
				return repeat{earlier, later, when}, true
			}
		}
	}
	return repeat{}, false
}

// follows reports whether a program with its default settings may run one chain and then another, and what else that takes.
func (c *collector) follows(earlier, later chain) (cond.Term, bool) {
	for len(earlier) > 1 && len(later) > 1 && earlier[0] == later[0] {
		earlier, later = earlier[1:], later[1:]
	}
	if earlier[0].Frame != later[0].Frame || earlier[0].Pos.Line >= later[0].Pos.Line {
		return nil, false
	}
	calls := slices.Concat(earlier, later)
	if earlier[0].Guard == later[0].Guard {
		calls = slices.Concat(earlier[1:], later[1:])
	}
	both := cond.Always
	for _, call := range calls {
		if call.Guard == 0 {
			continue
		}
		// A test that always seems to pass may be of an argument, or of a variable that the first call sets.
		test := c.t.Truth(call.Frame, call.Guard, true)
		if test.IsAlways() {
			return nil, false
		}
		both = both.And(test)
	}
	truth, witness := cond.Cond(slices.DeleteFunc(slices.Clone(both), isUnsure)).Eval(cond.Defaults)
	return witness.Open(cond.Defaults), truth >= cond.Undecided
}

// isUnsure reports whether the tests of a term may rule each other out, though the term does not show it.
func isUnsure(term cond.Term) bool {
	return slices.ContainsFunc(term, func(test cond.Atom) bool {
		isOtherSide := func(other cond.Atom) bool { return other.Source == test.Source && other.Negated != test.Negated }
		isOfCRD := test.Source == cond.CRD && !slices.ContainsFunc(term, isOtherSide)
		return test.Source == cond.Command || !test.Source.IsSetting() && !isOfCRD
	})
}

// theBuilder returns the call that builds the manager or the cache of some clients, if that is the same for all.
func theBuilder(clients []trace.Client) *link.Call {
	if len(clients) == 0 || slices.ContainsFunc(clients, func(client trace.Client) bool { return client.Builder != clients[0].Builder }) {
		return nil
	}
	return clients[0].Builder
}
