package flow

import "slices"

// byPending is the Name of a Changed atom that stands for what pending calls leave in an object. A
// caller that knows the callees, as it does those of functional options, puts their stores in its place.
const byPending = "pending"

func (a *Atom) awaitsCallers() bool { return a.root.Kind == Changed && a.root.Name == byPending }

// callPending leaves a call to the callers, who know the callee.
func (f *frame) callPending(callee Value, method string, c *call) []Value {
	f.note(CallsUnknown)
	f.emit(&Event{Kind: pendingCall, Name: method, Args: append([]Value{callee}, c.args...)})
	results := f.runModel(nil, c)
	f.exposeArguments(c, exposure{frame: f, change: f.pendingChange()})
	return results
}

// pendingChange returns the name for the changes of a call left pending at the cursor. Callers can
// work those out only for a call that they will see, and that is made before the function returns.
func (f *frame) pendingChange() string {
	if f.timing == Now && f.nesting < maxNesting && (!f.quiet || f.rehearsing) {
		return byPending
	}
	return ""
}

// noteDefaults records the constants that an object holds when a pending call is given it.
func noteDefaults(changed *Atom, content Value) {
	content.each(func(r Ref) {
		if r.Kind == Const && len(changed.defaults) < maxAtoms && !slices.Contains(changed.defaults, r.Atom) {
			changed.defaults = append(changed.defaults, r.Atom)
		}
	})
}

// A rehearsal is a trial of a summary's pending calls, which shows what they store.
type rehearsal struct {
	before, after heap
	// skipped says that no callee is known, and change then names what the calls leave.
	skipped bool
	change  string
}

// pendingChanges returns what the pending calls add to the object that changed stands for.
func (in *instance) pendingChanges(changed *Atom) Value {
	trial, pointers := in.rehearse(), in.atom(changed.Parent)
	if !trial.skipped {
		return in.added(in.loadFrom(trial.before, pointers), in.loadFrom(trial.after, pointers))
	}
	v := in.changedIn(pointers, trial.change)
	for _, r := range v.Refs {
		for _, constant := range changed.defaults {
			if r.awaitsCallers() {
				noteDefaults(r.root, only(constant))
			}
		}
	}
	return v
}

// added returns the alternatives of now, and of its fields, that old lacks.
func (u *universe) added(old, now Value) Value {
	if old.equal(now) {
		return Value{}
	}
	news := Value{Refs: now.Refs}.edit(func(r *Ref) bool { return !old.Has(r.Atom) })
	for _, m := range now.fields {
		if field := u.added(u.field(old, m.key), m.value); !field.isEmpty() {
			news.fields = append(news.fields, member{m.key, field})
		}
	}
	return news
}

func (in *instance) rehearse() *rehearsal {
	if in.trial != nil {
		return in.trial
	}
	// In the trial itself the calls have not happened, and so have added nothing.
	dry := in.newInstance(in.callee, in.args, in.before)
	dry.trial = &rehearsal{}
	calls := slices.DeleteFunc(slices.Clone(in.callee.events), func(e *Event) bool { return e.Kind != pendingCall })
	if in.trial = dry.withoutTrial(calls); in.trial != nil {
		return in.trial
	}
	defer func(h heap, at cursor, previewed map[*Atom]bool) {
		in.heap, in.cursor, in.previewed = h, at, previewed
	}(in.heap, in.cursor, in.previewed)
	in.rehearsing, in.quiet = in.pendingChange() == byPending, true
	in.heap, in.previewed = in.before, map[*Atom]bool{}
	dry.applyStores()
	in.trial = &rehearsal{before: in.heap}
	for _, e := range calls {
		if e.Timing == Now {
			dry.try(e)
		}
	}
	in.trial.after, in.before = in.heap, in.withSitesOf(in.before, in.heap)
	return in.trial
}

// withoutTrial returns the outcome of pending calls that there is no use in trying, or else nil.
func (in *instance) withoutTrial(calls []*Event) *rehearsal {
	if len(calls) == 0 || len(calls) >= maxPendingCalls { // some were dropped
		return &rehearsal{skipped: true}
	}
	if in.work > in.budget/trialShare {
		in.noteBound(in.fn, "trials of pending calls")
		return &rehearsal{skipped: true}
	}
	pending, unknown := false, false
	for _, e := range calls {
		for _, r := range in.value(e.Args[0]).Refs {
			switch {
			case r.IsZero():
			case r.root.Kind == Param:
				pending = true
			case r.IsUnknown():
				unknown = true
			default:
				return nil
			}
		}
	}
	switch {
	case unknown:
		return &rehearsal{skipped: true}
	case pending:
		return &rehearsal{skipped: true, change: in.pendingChange()}
	}
	return &rehearsal{}
}

// try makes a pending call. If its callee is an element of a list, each element is taken to be called.
func (in *instance) try(e *Event) {
	guards, possible := in.guardsOf(e)
	if !possible {
		return
	}
	args := in.arguments(e)
	if len(guards) > 0 || !e.Args[0].All(func(r Ref) bool { return slices.Contains(r.keys(), Element) }) {
		in.callMaybe(args[0], e.Name, args[1:])
		return
	}
	for _, r := range args[0].Refs {
		in.relay(Value{Refs: []Ref{r}}, e.Name, args[1:])
	}
}

// withoutReplaced drops from one of the callee's values the defaults that pending calls overwrite.
func (in *instance) withoutReplaced(v Value) Value {
	for _, changed := range v.Refs {
		if changed.awaitsCallers() && changed.Kind == Field && in.overwrites(changed.Atom) {
			v = v.edit(func(r *Ref) bool { return !r.IsZero() && !slices.Contains(changed.root.defaults, r.Atom) })
		}
	}
	return v
}

// overwrites reports whether pending calls certainly store to the field that changed stands for.
func (in *instance) overwrites(changed *Atom) bool {
	trial := in.rehearse()
	if trial.before == trial.after {
		return false
	}
	pointers := in.atom(changed.root.Parent)
	for a := changed; a != a.root; a = a.Parent {
		if a.Kind != Field {
			return false
		}
	}
	for _, key := range changed.keys() {
		pointers = in.address(pointers, key)
	}
	old := in.loadFrom(trial.before, pointers)
	return !old.isEmpty() && !old.Overlaps(in.loadFrom(trial.after, pointers))
}
