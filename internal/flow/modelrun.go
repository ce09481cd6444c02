package flow

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A modelRun is one call of a model.
type modelRun struct {
	frame   *frame
	call    *call
	results map[int]domain.Value
	answers []domain.Value
}

// runModel applies a model to a call, and returns the call's results.
func (f *frame) runModel(effects []model.Effect, c *call) []domain.Value {
	run := modelRun{frame: f, call: c}
	for _, effect := range effects {
		run.apply(effect)
	}
	if c.Signature == nil && c.standIns == nil { // it was called for other code, which takes the results
		for _, i := range slices.Sorted(maps.Keys(run.results)) {
			f.escape(run.results[i])
		}
	}
	results := make([]domain.Value, c.resultCount())
	for i := range results {
		var set bool
		if results[i], set = run.results[i]; !set {
			results[i] = f.opaqueResult(c, i)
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
		defer run.frame.under(run.frame.timing, []summary.Guard{guard})()
	}
	args := run.evalAll(effect.Args)
	switch effect.Op {
	case model.OpReturn:
		if effect.Args[0].Op == model.OpSelect { // an accessor
			args[0] = args[0].Through(domain.NewTrace(run.frame.pos, domain.ReturnedBy, model.ShortName(run.call.Name)))
		}
		if run.results == nil {
			run.results = map[int]domain.Value{}
		}
		run.results[effect.Index] = run.frame.universe.Join(run.results[effect.Index], args[0])
		for _, r := range args[0].Refs {
			if r.Kind == domain.Alloc && r.TypeName == "" {
				r.NoteType(run.call.resultType(effect.Index))
			}
		}
	case model.OpStore:
		for _, r := range args[1].Refs {
			if pointer := target(args[0]); pointer != nil && r.Kind == domain.Unknown && r.Label != "" {
				r.NoteType(pointer.Type()) // an unknown struct has the type of its place
			}
		}
		run.frame.memory.store(args[0], args[1].Through(domain.NewTrace(run.frame.pos, domain.SetBy, model.ShortName(run.call.Name))))
	case model.OpEmit:
		run.frame.emit(&summary.Event{Kind: effect.Kind, Name: run.call.Name, Args: args, InLiteral: run.call.inLiteral})
	case model.OpAccess:
		run.access(effect, args[0])
	case model.OpEscape:
		for _, v := range args {
			run.frame.escape(v)
		}
	case model.OpChange:
		for _, v := range args {
			run.frame.change(v)
		}
	case model.OpRun:
		run.frame.callMaybe(args[0], effect.Method, args[1:])
	case model.OpRunLater:
		run.frame.callLater(args[0], effect.Method, args[1:], summary.Later)
	case model.OpRunOptional:
		run.frame.callLater(args[0], optionalMark+effect.Method, nil, summary.Later)
	case model.OpCall:
		run.answers = run.frame.callNow(args[0], args[1:])
	case model.OpRunOnce:
		run.frame.once(args[0])
	case model.OpLater:
		defer run.frame.under(summary.Later, nil)()
		later := *run
		run.frame.register(nil, run.call.Name, func() {
			later.frame.maybe(func() {
				for _, step := range effect.Steps {
					later.apply(step)
				}
			})
		})
	case model.OpKeep:
		for _, r := range args[0].Refs {
			if r.IsClosure() {
				r.Ran, r.RanBelow = true, true
			}
		}
	case model.OpTrait:
		run.frame.note(effect.Traits)
	}
}

// access follows the operand back to its record where the call spells it out.
func (run *modelRun) access(effect model.Effect, v domain.Value) {
	if operand := run.call.operand(effect.Args[0]); operand != nil {
		run.frame.noteAccess(effect.Kind, operand, effect.Path)
	} else {
		run.frame.emitAccess(&summary.Event{Kind: effect.Kind, Name: effect.Path, Args: []domain.Value{v}}, v)
	}
}

func (run *modelRun) evalAll(exprs []model.Expr) []domain.Value {
	values := make([]domain.Value, len(exprs))
	for i, e := range exprs {
		values[i] = run.eval(e)
	}
	return values
}

func (run *modelRun) eval(e model.Expr) domain.Value {
	of := run.evalAll(e.Of)
	switch e.Op {
	case model.OpArg:
		if e.Index < len(run.call.args) {
			return run.call.args[e.Index]
		}
		return domain.Only(run.frame.universe.Top)
	case model.OpReceiver:
		return run.call.receiver
	case model.OpResult:
		return run.results[e.Index]
	case model.OpAnswer:
		if e.Index < len(run.answers) {
			return run.answers[e.Index]
		}
		return run.frame.universe.Anything
	case model.OpVariable:
		return domain.Only(run.frame.universe.Named(domain.Global, e.Text, 0))
	case model.OpEntry:
		if key, known := run.frame.entryKey(of[1]); known {
			return run.frame.universe.Field(of[0], key)
		}
		return run.frame.universe.Anything
	case model.OpWithEntry:
		if key, known := run.frame.entryKey(of[1]); known {
			return of[0].With(key, of[2])
		}
		run.frame.escape(of[2])
		return of[0]
	case model.OpLiteral:
		return domain.Only(run.frame.universe.Named(domain.Const, e.Text, run.frame.pos))
	case model.OpDeref:
		return run.frame.memory.load(of[0])
	case model.OpSelect:
		return run.frame.universe.SelectPath(of[0], e.Text)
	case model.OpAddress:
		v := of[0]
		for key := range strings.SplitSeq(e.Text, ".") {
			v = run.frame.universe.Address(v, key)
		}
		return v
	case model.OpWhole:
		var v domain.Value
		for _, r := range of[0].Refs {
			v = run.frame.universe.Join(v, domain.Only(r.Object()))
		}
		return v
	case model.OpAnything:
		return run.frame.universe.Anything
	case model.OpCopied:
		return of[0].AsCopy()
	case model.OpWith:
		return run.frame.universe.WithPath(of[0], e.Text, of[1])
	case model.OpAnyOf:
		var v domain.Value
		for _, alternative := range of {
			v = run.frame.universe.Join(v, alternative)
		}
		return v
	case model.OpWhen:
		if of[1].IsZero() {
			return domain.Value{}
		}
		return of[0]
	case model.OpFirstSet:
		if len(of) == 0 {
			of = run.frame.variadic(run.call)
		}
		return run.frame.universe.FirstSet(of)
	case model.OpNew:
		site := run.frame.allocate(model.Label(e.Text))
		run.frame.memory.store(domain.Only(site), of[0])
		content := e.Of[0]
		if content.Op == model.OpCopied {
			content = content.Of[0]
		}
		if content.Op == model.OpDeref {
			site.CopyOf = run.eval(content.Of[0]).Only()
		}
		return domain.Only(site)
	case model.OpUnknown:
		opaque := run.frame.made(domain.Unknown, model.Label(e.Text), 0)
		for _, v := range of {
			if a := v.Only(); a != nil && a.Kind == domain.Const && opaque.Name == "" {
				opaque.Name = a.Name
			}
			run.frame.derive(opaque, v)
		}
		return domain.Only(opaque)
	default:
		return domain.Only(run.frame.universe.Zero)
	}
}

// entryKey returns the field that stands for the key in an interface value.
func (f *frame) entryKey(key domain.Value) (field string, known bool) {
	a, goType := key.Only(), ""
	if a != nil && a.Kind == domain.Alloc {
		a, goType = f.memory.load(key).Only(), cmp.Or(a.TypeName, "basic")
	}
	switch {
	case a == nil:
		return "", false
	case a.Root.Kind == domain.Global:
		return "$key " + a.Root.Name + " " + strings.Join(a.Path(), " "), true
	}
	return "$key " + goType + " " + a.Root.Name, goType != "" && (a.IsZero() || a.Kind == domain.Const)
}
