package flow

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A modelRun is one call of a model.
type modelRun struct {
	frame   *frame
	call    *call
	results map[int]Value
	answers []Value
}

// runModel applies a model to a call, and returns the call's results.
func (f *frame) runModel(effects []Effect, c *call) []Value {
	run := modelRun{frame: f, call: c}
	for _, effect := range effects {
		run.apply(effect)
	}
	if c.Signature == nil && c.standIns == nil { // it was called for other code, which takes the results
		for _, i := range slices.Sorted(maps.Keys(run.results)) {
			f.escape(run.results[i])
		}
	}
	results := make([]Value, c.resultCount())
	for i := range results {
		var set bool
		if results[i], set = run.results[i]; !set {
			results[i] = f.opaqueResult(c, i)
		}
	}
	return results
}

func (run *modelRun) apply(effect Effect) {
	if effect.Condition != nil {
		guard := Guard{Value: run.eval(*effect.Condition)}
		if guard.fails() {
			return
		}
		defer run.frame.under(run.frame.timing, []Guard{guard})()
	}
	args := run.evalAll(effect.Args)
	switch effect.Op {
	case OpReturn:
		if effect.Args[0].Op == OpSelect { // an accessor
			args[0] = args[0].through(hop(run.frame.pos, ReturnedBy, shortName(run.call.Name)))
		}
		if run.results == nil {
			run.results = map[int]Value{}
		}
		run.results[effect.Index] = run.frame.universe.join(run.results[effect.Index], args[0])
		for _, r := range args[0].Refs {
			if r.Kind == Site && r.typeName == "" {
				r.noteType(run.call.resultType(effect.Index))
			}
		}
	case OpStore:
		for _, r := range args[1].Refs {
			if pointer := target(args[0]); pointer != nil && r.Kind == Opaque && r.Label != "" {
				r.noteType(pointer.Type()) // an opaque struct has the type of its place
			}
		}
		run.frame.memory.store(args[0], args[1].through(hop(run.frame.pos, SetBy, shortName(run.call.Name))))
	case OpEmit:
		run.frame.emit(&Event{Kind: effect.Kind, Name: run.call.Name, Args: args, InLiteral: run.call.inLiteral})
	case OpEscape:
		for _, v := range args {
			run.frame.escape(v)
		}
	case OpChange:
		for _, v := range args {
			run.frame.change(v)
		}
	case OpRun:
		run.frame.callMaybe(args[0], effect.Method, args[1:])
	case OpRunLater:
		run.frame.callLater(args[0], effect.Method, args[1:], Later)
	case OpRunOptional:
		run.frame.callLater(run.frame.implementers(args[0], effect.Method), effect.Method, nil, Later)
	case OpCall:
		run.answers = run.frame.callNow(args[0], args[1:])
	case OpRunOnce:
		run.frame.once(args[0])
	case OpLater:
		defer run.frame.under(Later, nil)()
		later := *run
		run.frame.register(nil, run.call.Name, func() {
			later.frame.maybe(func() {
				for _, step := range effect.Steps {
					later.apply(step)
				}
			})
		})
	case OpKeep:
		for _, r := range args[0].Refs {
			if r.isClosure() {
				r.ran, r.ranBelow = true, true
			}
		}
	case OpTrait:
		run.frame.note(effect.Traits)
	}
}

func (run *modelRun) evalAll(exprs []Expr) []Value {
	values := make([]Value, len(exprs))
	for i, e := range exprs {
		values[i] = run.eval(e)
	}
	return values
}

func (run *modelRun) eval(e Expr) Value {
	of := run.evalAll(e.Of)
	switch e.Op {
	case OpArg:
		if e.Index < len(run.call.args) {
			return run.call.args[e.Index]
		}
		return only(run.frame.universe.unknown)
	case OpReceiver:
		return run.call.receiver
	case OpResult:
		return run.results[e.Index]
	case OpAnswer:
		if e.Index < len(run.answers) {
			return run.answers[e.Index]
		}
		return run.frame.universe.anything
	case OpVariable:
		return only(run.frame.universe.named(Global, e.Text, 0))
	case OpEntry:
		if key, known := run.frame.entryKey(of[1]); known {
			return run.frame.universe.field(of[0], key)
		}
		return run.frame.universe.anything
	case OpWithEntry:
		if key, known := run.frame.entryKey(of[1]); known {
			return of[0].with(key, of[2])
		}
		run.frame.escape(of[2])
		return of[0]
	case OpLiteral:
		return only(run.frame.universe.named(Const, e.Text, run.frame.pos))
	case OpDeref:
		return run.frame.memory.load(of[0])
	case OpSelect:
		return run.frame.universe.selectPath(of[0], e.Text)
	case OpAddress:
		v := of[0]
		for key := range strings.SplitSeq(e.Text, ".") {
			v = run.frame.universe.address(v, key)
		}
		return v
	case OpWhole:
		var v Value
		for _, r := range of[0].Refs {
			v = run.frame.universe.join(v, only(r.object()))
		}
		return v
	case OpWith:
		return run.frame.universe.withPath(of[0], e.Text, of[1])
	case OpAnyOf:
		var v Value
		for _, alternative := range of {
			v = run.frame.universe.join(v, alternative)
		}
		return v
	case OpWhen:
		if of[1].IsZero() {
			return Value{}
		}
		return of[0]
	case OpFirstSet:
		if len(of) == 0 {
			of = run.frame.variadic(run.call)
		}
		return run.frame.universe.firstSet(of)
	case OpNew:
		site := run.frame.allocate(Label(e.Text))
		run.frame.memory.store(only(site), of[0])
		if e.Of[0].Op == OpDeref {
			site.copyOf = run.eval(e.Of[0].Of[0]).Only()
		}
		return only(site)
	case OpUnknown:
		opaque := run.frame.made(Opaque, Label(e.Text), 0)
		for _, v := range of {
			if a := v.Only(); a != nil && a.Kind == Const && opaque.Name == "" {
				opaque.Name = a.Name
			}
			run.frame.derive(opaque, v)
		}
		return only(opaque)
	default:
		return only(run.frame.universe.zero)
	}
}

func (u *universe) selectPath(v Value, path string) Value {
	for key := range strings.SplitSeq(path, ".") {
		v = u.field(v, key)
	}
	return v
}

func (u *universe) withPath(v Value, path string, field Value) Value {
	key, rest, nested := strings.Cut(path, ".")
	if nested {
		field = u.withPath(u.field(v, key), rest, field)
	}
	return v.with(key, field)
}

func (u *universe) firstSet(alternatives []Value) Value {
	var v Value
	var earlier *Atom
	for i, alternative := range alternatives {
		if i == len(alternatives)-1 || alternative.IsSet() {
			return u.join(v, alternative.fallbackFor(earlier))
		}
		v = u.join(v, alternative.knownSet().fallbackFor(earlier))
		if a := alternative.Only(); earlier == nil && a != nil && a.IsSymbolic() {
			earlier = a
		}
	}
	return only(u.zero)
}

// entryKey returns the field that stands for the key in an interface value.
func (f *frame) entryKey(key Value) (field string, known bool) {
	a, goType := key.Only(), ""
	if a != nil && a.Kind == Site {
		a, goType = f.memory.load(key).Only(), cmp.Or(a.typeName, "basic")
	}
	switch {
	case a == nil:
		return "", false
	case a.root.Kind == Global:
		return "$key " + a.root.Name + " " + strings.Join(a.Path(), " "), true
	}
	return "$key " + goType + " " + a.root.Name, goType != "" && (a.IsZero() || a.Kind == Const)
}
