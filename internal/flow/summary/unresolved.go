package summary

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
)

// An UnresolvedCall is what the event of an unresolved call holds besides its callee and arguments.
type UnresolvedCall struct {
	Number  domain.CallNumber
	Results []domain.Value
	// Scalars has a bit for each argument that leads to no object.
	Scalars uint32
	// Sweeps says that the callee is each element of a list in turn, as with functional options.
	Sweeps bool

	// The rest is set only for a call that is made before the function returns.
	Follows []domain.CallNumber // the calls that may be the last before it; 0 is the function's entry
	Given   []*domain.Atom      // the pointers through which it may write
	Stores  []Stored            // what the function has written since those calls

	Before, After domain.Heap // until the function is summarized
}

// HasLoopOfCalls reports whether an unresolved call may follow itself or one that comes later. A sweep
// over a list needs no second round for its own sake.
func (s *Function) HasLoopOfCalls() bool {
	earlier := map[domain.CallNumber]bool{0: true}
	for _, e := range s.Calls {
		p := e.Unresolved
		if slices.ContainsFunc(p.Follows, func(last domain.CallNumber) bool { return !earlier[last] && (last != p.Number || !p.Sweeps) }) {
			return true
		}
		earlier[p.Number] = true
	}
	return false
}

func (s *Function) CallNumbered(number domain.CallNumber) *UnresolvedCall {
	for i := 0; number != 0 && i < len(s.Calls); i++ {
		if p := s.Calls[i].Unresolved; p.Number == number {
			return p
		}
	}
	return nil
}
