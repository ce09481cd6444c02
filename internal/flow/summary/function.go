package summary

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// The bounds on a summary.
const (
	MaxEvents   = 256 // events in a summary
	MaxAccesses = 256 // accesses to records in a summary, besides
	MaxCalls    = 128 // unresolved calls in a summary
	maxVariants = 3   // events in a summary that differ only in their guards
)

// A Function is what callers see of a function, in terms of its parameters.
type Function struct {
	Name          string
	Arity         int // parameters, with the receiver
	Bindings      int // free variables, numbered after them
	ValueReceiver bool
	IsLoopBody    bool // of a range over a function; such a summary never leaves its package
	Traits        model.Traits
	Results       []domain.Value
	Stores        []Stored
	Escapes       []*domain.Atom
	Events        []*Event
	Calls         []*Event            // the unresolved calls, in order
	Ends          []domain.CallNumber // those that may be the last
	// Precedes[i] has bit j set if event i may happen before event j. The accesses to records come last, and have none.
	Precedes []Bitset
	// EscapesInCallbacks are those of the Escapes that only callbacks and goroutines hand over.
	EscapesInCallbacks []*domain.Atom
	// Presumed is what follows for the results from the library's presumptions.
	Presumed model.Presumption

	usesVariables *bool // see concernsRoot
	Atoms         *domain.Numbering
}

type Stored struct {
	Object  *domain.Atom
	Content domain.Value
}

type Bitset [MaxEvents / 64]uint64

func (b *Bitset) Set(i int) { b[i/64] |= 1 << (i % 64) }

func (b *Bitset) Has(i int) bool { return b[i/64]&(1<<(i%64)) != 0 }

func (s *Function) DisplayName() string {
	name, _, isClosure := strings.Cut(model.ShortName(s.Name), "$")
	if isClosure && !strings.HasSuffix(s.Name, "$bound") {
		return "a function literal in " + name
	}
	return name
}

// IsPure reports whether a function is known, and does and returns nothing that is followed.
func (s *Function) IsPure() bool {
	return s != nil && len(s.Events)+len(s.Calls)+len(s.Stores)+len(s.Escapes) == 0 && !slices.ContainsFunc(s.Results, func(v domain.Value) bool {
		return len(v.Fields) > 0 || slices.ContainsFunc(v.Refs, func(r domain.Ref) bool { return r.Kind != domain.Unknown || r.Label != "" })
	})
}

// Size grows with what a summary says, and so shows when recursion has settled.
func (s *Function) Size() int {
	if s == nil {
		return 0
	}
	n := len(s.Escapes) + len(s.Events) + len(s.Calls) + bits.OnesCount32(uint32(s.Traits))
	count := func(domain.Ref) { n++ }
	for _, result := range s.Results {
		result.Each(count)
	}
	for _, stored := range s.Stores {
		stored.Content.Each(count)
	}
	return n
}

// VariantFor returns which of a summary's like events e can be merged into. Events under unrelated
// guards stay apart while there is room, since merged they would seem to have none.
func (s *Function) VariantFor(e *Event, variants []int, hasRoom bool) (index int, found bool) {
	for _, i := range variants {
		guards := s.Events[i].Guards
		if len(guards) == 0 || len(e.Guards) == 0 || slices.ContainsFunc(guards, e.HasGuard) {
			return i, true
		}
	}
	if len(variants) == 0 || hasRoom && len(variants) < maxVariants {
		return 0, false
	}
	return variants[0], true
}

// Keeps reports whether a function stores, returns or lets escape anything that comes from root.
func (s *Function) Keeps(root *domain.Atom) bool {
	kept := slices.ContainsFunc(s.Escapes, func(a *domain.Atom) bool { return a.Root == root })
	visit := func(r domain.Ref) { kept = kept || r.Root == root }
	for _, stored := range s.Stores {
		kept = kept || stored.Object.Root == root
		stored.Content.Each(visit)
	}
	for _, result := range s.Results {
		result.Each(visit)
	}
	return kept
}

// ConcernsRoot reports whether a function does anything with package variables, and so is worth
// calling with no arguments.
func (s *Function) ConcernsRoot() bool {
	if s == nil {
		return false
	}
	if s.usesVariables == nil {
		uses := slices.ContainsFunc(s.Stores, func(s Stored) bool { return s.Object.Root.Kind == domain.Global })
		for _, e := range slices.Concat(s.Events, s.Calls) {
			for _, arg := range e.Args {
				arg.Each(func(r domain.Ref) { uses = uses || r.Root.Kind == domain.Global })
			}
		}
		s.usesVariables = &uses
	}
	return *s.usesVariables
}

// ForCallers returns an event as callers inherit it.
func ForCallers(e *Event) *Event {
	out := *e
	out.From, out.Args, out.Guards = nil, make([]domain.Value, len(e.Args)), nil
	for i, arg := range e.Args {
		out.Args[i] = arg
		if e.Kind != model.Unresolved {
			out.Args[i] = arg.EditAll(func(r *domain.Ref) bool {
				callersKnowMore := r.IsSymbolic() || r.Open || r.IsAwaited()
				r.SeenInCallee = r.SeenInCallee || !callersKnowMore
				return true
			})
		}
	}
	for _, guard := range e.Guards {
		if slices.ContainsFunc(guard.Value.Refs, func(r domain.Ref) bool { return r.IsSymbolic() || r.Open || r.Root.Label != "" }) {
			out.Guards = append(out.Guards, guard)
		}
	}
	return &out
}
