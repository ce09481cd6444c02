package instantiate

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// guardsOf translates an event's guards, and reports whether it can still happen.
func (in *application) guardsOf(e *summary.Event) (guards []summary.Guard, possible bool) {
	for _, guard := range e.Guards {
		guard.Value = in.value(guard.Value)
		// What fails now may hold by the time a callback runs: that is decided at the end.
		if guard.Fails() && e.Timing == summary.Now && in.caller.Timing == summary.Now {
			return nil, false
		}
		if !guard.Holds() || e.Timing != summary.Now || in.caller.Timing != summary.Now {
			guards = append(guards, guard)
		}
	}
	return guards, true
}

func (in *application) arguments(e *summary.Event) []domain.Value {
	args := make([]domain.Value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = in.value(arg)
	}
	return args
}

func (in *application) emitEvents(later bool) {
	for i, e := range in.callee.Events {
		if (e.Timing != summary.Now) != later {
			continue
		}
		guards, possible := in.guardsOf(e)
		if !possible {
			if e.IsUse() {
				in.caller.Emit(&summary.Event{Kind: model.RuledOut, Args: []domain.Value{in.value(e.Args[0])}})
			}
			continue
		}
		inherited := *e
		inherited.Args, inherited.Guards = in.arguments(e), guards
		if e.Kind == model.Invoke && inherited.Args[0].IsEmpty() {
			inherited.Args[0] = in.nilOnTheWay(e.Args[0])
		}
		inherited.Inherited, inherited.From, inherited.Index = true, in.callee, i
		if inherited.Route = in.passing().Then(e.Route); e.Origin == 0 {
			inherited.Inherited = false // it was in a wrapper that the compiler made
		}
		statement := in.caller.Pos
		if in.callee.IsLoopBody { // it is a statement of this function, whatever the compiler makes of it
			in.caller.Pos = e.Pos
		}
		in.caller.Emit(&inherited)
		in.caller.Pos = statement
	}
}

// nilOnTheWay returns the nil pointer through which the callee would load v, if there is one.
func (in *application) nilOnTheWay(v domain.Value) domain.Value {
	for a := v.Only(); a != nil && a != a.Root; a = a.Parent {
		if pointer := in.atom(a.Parent); a.Kind == domain.Deref && pointer.IsZero() {
			return pointer
		}
	}
	return domain.Value{}
}

// Later are the events of a summary that happen after its call has returned.
type Later struct {
	At       frame.Cursor
	Callee   *summary.Function
	Args     []domain.Value
	before   domain.Heap
	outcomes map[domain.CallNumber]*outcome
}

func hasLaterEvents(s *summary.Function) bool {
	isLater := func(e *summary.Event) bool { return e.Timing != summary.Now }
	return slices.ContainsFunc(s.Events, isLater) || slices.ContainsFunc(s.Calls, isLater)
}

// Resume emits them, once the caller has returned too. It returns the values that then go to unknown code.
func (l *Later) Resume(f *frame.Frame, interpreter Interpreter) []domain.Value {
	in := newApplication(f, interpreter, l.Callee, l.Args, l.before)
	in.later, in.outcomes = true, l.outcomes
	results := in.replayLater()
	f.Cursor = l.At
	in.emitEvents(true)
	return results
}
