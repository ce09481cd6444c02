package instantiate

import (
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A Interpreter is what the application of a summary asks of the interpreter.
type Interpreter interface {
	// Relay makes a call that the callee left unresolved. With a method's name, callee is the receiver.
	Relay(callee domain.Value, method string, c *frame.Call) []domain.Value
	// GiveUp stands in for such a call, where a bound keeps it from being made.
	GiveUp(callee domain.Value, c *frame.Call)
	// EscapeInCallee hands values to unknown code. inCallback tells, by index, those that only callbacks hand over.
	EscapeInCallee(values []domain.Value, inCallback func(int) bool)
}

// An application is one call of a summary: it translates the callee's atoms to the caller's values.
type application struct {
	caller      *frame.Frame
	interpreter Interpreter
	universe    *domain.Universe
	callee      *summary.Function
	args        []domain.Value
	before      domain.Heap
	// later says that the caller has returned, so that objects may hold what it left there too.
	later      bool
	translated []translation // by the callee's numbering
	passed     *domain.Trace
	outcomes   map[domain.CallNumber]*outcome
	writes     map[*domain.Atom][]*foreignWrite // by the object written to
	abandoned  bool                             // see abandonCalls
	cloning    []*domain.Atom
	confused   []fieldSet // see confuse
}

type translation struct {
	value domain.Value
	known bool
}

func newApplication(f *frame.Frame, interpreter Interpreter, s *summary.Function, args []domain.Value, before domain.Heap) *application {
	if s.Atoms == nil {
		s.Atoms = &domain.Numbering{Kind: domain.SummaryAtoms}
	}
	return &application{caller: f, interpreter: interpreter, universe: f.Universe, callee: s, args: args, before: before}
}

// Apply applies a summary, and returns the call's results. What happens after the call has returned is left in
// later, if there is any such thing.
func Apply(f *frame.Frame, interpreter Interpreter, s *summary.Function, args []domain.Value) (results []domain.Value, later *Later) {
	f.Point.Step++
	f.Universe.Spend(1 + len(s.Stores) + len(s.Events) + len(s.Calls))
	in, at := newApplication(f, interpreter, s, args, f.Memory.Heap), f.Point
	in.replayCalls()
	if in.applyStores(s.Stores); in.abandoned {
		in.giveUpCalls()
	}
	// The callee's own events share one point, at which its summary gives their order.
	at, f.Point = f.Point, at
	f.Note(s.Traits)
	if !f.Quiet {
		in.emitEvents(false)
	}
	f.Point = at
	in.applyEscapes()
	if !f.Quiet && hasLaterEvents(s) {
		later = &Later{f.Cursor, s, args, in.before, in.outcomes}
	}
	results = make([]domain.Value, len(s.Results))
	for i, result := range s.Results {
		results[i] = in.value(result)
		if !results[i].IsEmpty() && results[i].Only() != f.Universe.Top {
			results[i] = results[i].Through(domain.NewTrace(f.Pos, domain.ReturnedBy, s.DisplayName()))
		}
	}
	return results, later
}

func (in *application) applyEscapes() {
	escaping := make([]domain.Value, len(in.callee.Escapes))
	for i, a := range in.callee.Escapes {
		escaping[i] = in.atom(a)
	}
	inCallbacks := make(map[*domain.Atom]bool, len(in.callee.EscapesInCallbacks))
	for _, a := range in.callee.EscapesInCallbacks {
		inCallbacks[a] = true
	}
	in.interpreter.EscapeInCallee(escaping, func(i int) bool { return inCallbacks[in.callee.Escapes[i]] })
}
