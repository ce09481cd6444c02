package modelrun

import (
	"go/types"
	"maps"
	"slices"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/records"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/typetable"
)

// A Interpreter is what a model asks of the interpreter: to hand values to unknown code, and to call the program's
// functions. With a method's name, a callee is the receiver.
type Interpreter interface {
	// Escape hands values to unknown code, which may keep, change and call all that they lead to.
	Escape(values ...domain.Value)
	// Change lets unknown code write to all that v leads to.
	Change(v domain.Value)
	// CallNow makes a call, unless the callee is nil, and returns its results.
	CallNow(callee domain.Value, args []domain.Value) []domain.Value
	// CallMaybe makes a call that may not happen.
	CallMaybe(callee domain.Value, method string, args []domain.Value)
	// Once is CallMaybe for a call that only the first of its kind makes.
	Once(callee domain.Value)
	// CallLater makes a call when the function has returned.
	CallLater(callee domain.Value, method string, args []domain.Value, timing summary.Timing)
	// CallLaterIfAny is CallLater for a method that the receiver need not have.
	CallLaterIfAny(receiver domain.Value, method string)
	// Afterwards runs steps of the model of that name when the function has returned.
	Afterwards(name string, steps func())
}

// A modelRun is one call of a model.
type modelRun struct {
	frame       *frame.Frame
	interpreter Interpreter
	call        *frame.Call
	results     map[int]domain.Value
	answers     []domain.Value
}

// Apply applies a model to a call, and returns the call's results.
func Apply(f *frame.Frame, interpreter Interpreter, effects []model.Effect, c *frame.Call) []domain.Value {
	run := modelRun{frame: f, interpreter: interpreter, call: c}
	for _, effect := range effects {
		run.apply(effect)
	}
	if c.Signature == nil && c.StandIns == nil { // it was called for other code, which takes the results
		for _, i := range slices.Sorted(maps.Keys(run.results)) {
			interpreter.Escape(run.results[i])
		}
	}
	results := make([]domain.Value, c.ResultCount())
	for i := range results {
		var set bool
		if results[i], set = run.results[i]; !set {
			results[i] = run.opaqueResult(i)
		}
	}
	return results
}

func (run *modelRun) apply(effect model.Effect) {
	if effect.Condition != nil {
		guard := summary.Guard{Value: run.eval(*effect.Condition)}
		if guard.Fails() {
			return
		}
		defer run.frame.Under(run.frame.Timing, []summary.Guard{guard})()
	}
	args := run.evalAll(effect.Args)
	switch effect.Op {
	case model.OpReturn:
		if effect.Args[0].Op == model.OpSelect { // an accessor
			args[0] = args[0].Through(domain.NewTrace(run.frame.Pos, domain.ReturnedBy, model.ShortName(run.call.Name)))
		}
		if run.results == nil {
			run.results = map[int]domain.Value{}
		}
		run.results[effect.Index] = run.frame.Universe.Join(run.results[effect.Index], args[0])
		for _, r := range args[0].Refs {
			if r.Kind == domain.Alloc && r.TypeName == "" {
				r.NoteType(run.call.ResultType(effect.Index))
			}
		}
	case model.OpStore:
		for _, r := range args[1].Refs {
			if pointer := memory.Target(args[0]); pointer != nil && r.Kind == domain.Unknown && r.Label != "" {
				r.NoteType(pointer.Type()) // an unknown struct has the type of its place
			}
		}
		run.frame.Memory.Store(args[0], args[1].Through(domain.NewTrace(run.frame.Pos, domain.SetBy, model.ShortName(run.call.Name))))
	case model.OpEmit:
		run.frame.Emit(&summary.Event{Kind: effect.Kind, Name: run.call.Name, Args: args, InLiteral: run.call.InLiteral})
	case model.OpAccess:
		run.access(effect, args[0])
	case model.OpEscape:
		for _, v := range args {
			run.interpreter.Escape(v)
		}
	case model.OpChange:
		for _, v := range args {
			run.interpreter.Change(v)
		}
	case model.OpRun:
		run.interpreter.CallMaybe(args[0], effect.Method, args[1:])
	case model.OpRunLater:
		run.interpreter.CallLater(args[0], effect.Method, args[1:], summary.Later)
	case model.OpRunOptional:
		run.interpreter.CallLaterIfAny(args[0], effect.Method)
	case model.OpCall:
		run.answers = run.interpreter.CallNow(args[0], args[1:])
	case model.OpRunOnce:
		run.interpreter.Once(args[0])
	case model.OpLater:
		later := *run
		run.interpreter.Afterwards(run.call.Name, func() {
			for _, step := range effect.Steps {
				later.apply(step)
			}
		})
	case model.OpKeep:
		for _, r := range args[0].Refs {
			if r.IsClosure() {
				r.Ran, r.RanBelow = true, true
			}
		}
	case model.OpTrait:
		run.frame.Note(effect.Traits)
	}
}

// access follows the operand back to its record where the call spells it out.
func (run *modelRun) access(effect model.Effect, v domain.Value) {
	if operand := run.call.Operand(effect.Args[0]); operand != nil {
		records.NoteAccess(run.frame, effect.Kind, operand, effect.Path)
	} else {
		records.Emit(run.frame, &summary.Event{Kind: effect.Kind, Name: effect.Path, Args: []domain.Value{v}}, v)
	}
}

// opaqueResult returns a result that the model does not set.
func (run *modelRun) opaqueResult(i int) domain.Value {
	f, c := run.frame, run.call
	if c.Signature == nil {
		return c.StandIns[i]
	}
	t := c.Signature.Results().At(i).Type()
	if !f.Program.Types.Follows(t) || code.IsBasic(t, types.IsNumeric|types.IsBoolean) {
		return f.Universe.Anything
	}
	opaque := f.Site(domain.Unknown, "", i)
	f.Derive(opaque, c.ReceiverValue)
	for _, arg := range c.Args {
		f.Derive(opaque, arg)
	}
	if !typetable.IsBoxed(t) {
		opaque.NoteType(c.ResultType(i))
	}
	return domain.Only(opaque)
}
