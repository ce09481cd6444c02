package flow

import (
	"cmp"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Body is what one function does, with all that its callees do to values it knows.
type Body struct {
	// Name is the function's name as in Callee; a function literal has "$" and a number after it.
	Name string
	Pos  Pos
	// Object is the declared function, or nil for a literal or the package's initialiser.
	Object *types.Func
	Func   *ssa.Function
	Events []*Event
	// Sites are the labelled objects made here, or made by callees that left them in reach.
	Sites []*Atom
	// Results is what it returns when it does not fail.
	Results []Value

	memory     memory // when the function and its callbacks have run
	successors [][]int32
	traits     []tracedTraits
	pending    []*Event
	escaped    escapes
	shared     *reach
	lent       map[*Atom]Pos
	summary    *summary
	births     map[*Atom]point
	made       []*Atom // all its Sites
	// These are built by the first query, so that a function with many objects is read once.
	uses    map[*Atom][]*Event
	holders map[*Atom][]*Atom
	routes  map[*Atom][]route // by which callers reach the labelled Sites
}

func (f *frame) newBody() *Body {
	body := &Body{Name: f.analyzer.nameOf(f.fn), Func: f.fn, Pos: Pos(f.fn.Pos()), Results: f.results, memory: f.memory, births: f.births, made: f.sites}
	body.Object, _ = f.fn.Object().(*types.Func)
	end := int32(len(f.fn.Blocks))
	body.successors = make([][]int32, end+1)
	for _, b := range f.fn.Blocks {
		for i, next := range b.Succs {
			if f.blocks[b.Index].exits[i].taken {
				body.successors[b.Index] = append(body.successors[b.Index], int32(next.Index))
			}
		}
		if len(b.Succs) == 0 && f.blocks[b.Index].exits[0].taken {
			body.successors[b.Index] = []int32{end}
		}
	}
	for _, state := range f.blocks {
		body.traits = append(body.traits, state.traits...)
		for _, e := range state.events {
			if e.Kind == pendingCall {
				body.pending = append(body.pending, e)
			} else {
				body.Events = append(body.Events, e)
			}
		}
	}
	slices.SortStableFunc(body.pending, func(a, b *Event) int { return cmp.Compare(f.turnOf(a), f.turnOf(b)) })
	return body
}

func (f *frame) turnOf(e *Event) int {
	if e.Timing != Now || int(e.point.block) == len(f.rank) {
		return len(f.rank)
	}
	return f.rank[e.point.block]
}

// settle decides what callbacks will find. A field that is zero now stays open if callers can
// reach its object; a callback whose guard fails for good is dropped.
func (b *Body) settle(shared *reach) {
	b.shared = shared
	isOpen := func(r Ref) bool { return r.IsZero() && shared.has[r.root.Parent] }
	reopen := func(v Value) Value {
		found := false
		if v.each(func(r Ref) { found = found || isOpen(r) }); !found {
			return v
		}
		return v.editAll(func(r *Ref) bool { r.open = isOpen(*r); return true })
	}
	b.Events = slices.DeleteFunc(b.Events, func(e *Event) bool {
		if e.Timing == Now {
			return false
		}
		for i, arg := range e.Args {
			e.Args[i] = reopen(arg)
		}
		e.Guards = slices.Clone(e.Guards)
		for i, guard := range e.Guards {
			e.Guards[i].Value = reopen(guard.Value)
		}
		e.Guards = slices.DeleteFunc(e.Guards, Guard.holds)
		impossible := slices.ContainsFunc(e.Guards, Guard.fails)
		if impossible && e.isUse() {
			*e = Event{Kind: ruledOut, Args: e.Args[:1]}
			return false
		}
		return impossible
	})
}

// Of returns the events of these kinds.
func (b *Body) Of(kinds ...EventKind) iter.Seq[*Event] {
	return func(yield func(*Event) bool) {
		for _, e := range b.Events {
			if slices.Contains(kinds, e.Kind) && !yield(e) {
				return
			}
		}
	}
}

// Select returns a field of a struct value, by a path such as "A.B".
func (b *Body) Select(v Value, path string) Value { return b.memory.universe.selectPath(v, path) }

// Final returns what pointers point to when the function and its callbacks have run.
func (b *Body) Final(pointers Value) Value { return b.memory.load(pointers) }

// Escapes reports whether unknown code can reach the object that a points to or into, and from where.
func (b *Body) Escapes(a *Atom) (Pos, bool) {
	for ; a != nil; a = a.Parent {
		if pos, ok := b.escaped.at[a]; ok {
			return pos, true
		}
	}
	return 0, false
}

// IsShared reports whether callers can reach the object that a points to or into.
func (b *Body) IsShared(a *Atom) bool { return a.IsSymbolic() || b.shared.has[a.object()] }

// Traits returns what the function may do before it returns.
func (b *Body) Traits() Traits { return b.summary.traits }

func (b *Body) traitsWhere(test func(point) bool) Traits {
	var traits Traits
	for _, t := range b.traits {
		if test(t.point) {
			traits |= t.traits
		}
	}
	return traits
}

// Holders returns the slices, arrays and maps of this function that have a as an element when it ends.
func (b *Body) Holders(a *Atom) []*Atom {
	if b.holders == nil {
		b.holders = map[*Atom][]*Atom{}
		for _, object := range b.memory.writtenObjects(Site, Param, Global) {
			content := b.memory.at(b.memory.heap, object)
			if i, found := content.find(Element); found {
				for _, r := range content.fields[i].value.Refs {
					b.holders[r.Atom] = append(b.holders[r.Atom], object)
				}
			}
		}
	}
	return slices.Clone(b.holders[a])
}

// Places returns pointers to the fields of this function's objects that hold a when it ends.
func (b *Body) Places(a *Atom) []*Atom {
	var places []*Atom
	var search func(pointer *Atom, content Value)
	search = func(pointer *Atom, content Value) {
		if pointer.Kind == Address && content.Has(a) {
			places = append(places, pointer)
		}
		for _, m := range content.fields {
			search(b.memory.universe.step(pointer, Address, m.key), m.value)
		}
	}
	for _, object := range b.memory.writtenObjects(Site, Param, Global) {
		if !object.isClosure() {
			search(object, b.memory.at(b.memory.heap, object))
		}
	}
	return places
}

// Holds reports whether an object is alive in this function. It is not if a callee made it and
// kept it to itself, and only some of that callee's events have come through.
func (b *Body) Holds(site *Atom) bool {
	_, written := b.memory.written(b.memory.heap, site)
	return written
}

// Outlives reports whether callers or unknown code can go on to use the object that a points to or into.
func (b *Body) Outlives(a *Atom) bool {
	_, escapes := b.Escapes(a)
	return escapes || b.IsShared(a)
}

// Lent reports whether an object is shared only as the argument of calls that callers resolve, and where the first is.
func (b *Body) Lent(a *Atom) (Pos, bool) {
	pos, lent := b.lent[a.object()]
	return pos, lent
}

// MayBeSkipped reports whether a Site is made at most once, by this function itself, on a branch that
// control can pass by on its way to an event.
func (b *Body) MayBeSkipped(site *Atom, e *Event) bool {
	birth, born := b.births[site]
	if !born || site.arrival() != site.Pos || int(max(birth.block, e.point.block)) >= len(b.Func.Blocks) {
		return false
	}
	return !b.Func.Blocks[birth.block].Dominates(b.Func.Blocks[e.point.block]) && !b.reachable(birth, nil)(point{block: birth.block, step: -2})
}
