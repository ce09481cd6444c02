package flow

import (
	"cmp"
	"go/types"
	"iter"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A FuncInfo is what one function does, with all that its callees do to values it knows.
type FuncInfo struct {
	// Name is the function's name as in Callee; a function literal has "$" and a number after it.
	Name string
	Pos  domain.Pos
	// Object is the declared function, or nil for a literal or the package's initialiser.
	Object *types.Func
	Func   *ssa.Function
	Events []*summary.Event
	// Allocs are the labelled objects made here, or made by callees that left them in reach.
	Allocs []*domain.Atom
	// Results is what it returns when it does not fail.
	Results []domain.Value

	memory     memory // when the function and its callbacks have run
	successors [][]int32
	traits     []tracedTraits
	unresolved []*summary.Event
	escaped    escapes
	exposures  map[*domain.Atom][]Exposure
	shared     *reach
	lent       map[*domain.Atom]domain.Pos
	summary    *summary.Function
	births     map[*domain.Atom]summary.Point
	made       []*domain.Atom // all its Allocs
	atoms      map[madeKey]*domain.Atom
	values     map[ssa.Value]domain.Value
	callees    map[*ssa.CallCommon][]string
	// These are built by the first query, so that a function with many objects is read once.
	uses        map[*domain.Atom][]*summary.Event
	containers  map[*domain.Atom][]*domain.Atom
	aliases     map[*domain.Atom][]ssa.Value
	accessPaths map[*domain.Atom][]accessPath // by which callers reach the labelled Allocs
}

func (f *frame) newFuncInfo() *FuncInfo {
	body := &FuncInfo{Name: f.analyzer.nameOf(f.fn), Func: f.fn, Pos: domain.Pos(f.fn.Pos()), Results: f.results, memory: f.memory, births: f.births, made: f.allocs}
	body.Object, _ = f.fn.Object().(*types.Func)
	body.exposures, body.atoms, body.values, body.callees = f.exposures, f.atoms, f.values, f.callees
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
			if e.Kind == model.Unresolved {
				body.unresolved = append(body.unresolved, e)
			} else {
				body.Events = append(body.Events, e)
			}
		}
	}
	slices.SortStableFunc(body.unresolved, func(a, b *summary.Event) int { return cmp.Compare(f.turnOf(a), f.turnOf(b)) })
	return body
}

func (f *frame) turnOf(e *summary.Event) int {
	if e.Timing != summary.Now || int(e.Point.Block) == len(f.rank) {
		return len(f.rank)
	}
	return f.rank[e.Point.Block]
}

// settle decides what callbacks will find. A field that is zero now stays open if callers can
// reach its object; a callback whose guard fails for good is dropped.
func (b *FuncInfo) settle(shared *reach) {
	b.shared = shared
	isOpen := func(r domain.Ref) bool { return r.IsZero() && shared.has[r.Root.Parent] }
	reopen := func(v domain.Value) domain.Value {
		found := false
		if v.Each(func(r domain.Ref) { found = found || isOpen(r) }); !found {
			return v
		}
		return v.EditAll(func(r *domain.Ref) bool { r.Open = isOpen(*r); return true })
	}
	b.Events = slices.DeleteFunc(b.Events, func(e *summary.Event) bool {
		if e.Timing == summary.Now {
			return false
		}
		for i, arg := range e.Args {
			e.Args[i] = reopen(arg)
		}
		e.Guards = slices.Clone(e.Guards)
		for i, guard := range e.Guards {
			e.Guards[i].Value = reopen(guard.Value)
		}
		e.Guards = slices.DeleteFunc(e.Guards, summary.Guard.Holds)
		impossible := slices.ContainsFunc(e.Guards, summary.Guard.Fails)
		if impossible && e.IsUse() {
			*e = summary.Event{Kind: model.RuledOut, Args: e.Args[:1]}
			return false
		}
		return impossible
	})
}

// Of returns the events of these kinds.
func (b *FuncInfo) Of(kinds ...model.EventKind) iter.Seq[*summary.Event] {
	return func(yield func(*summary.Event) bool) {
		for _, e := range b.Events {
			if slices.Contains(kinds, e.Kind) && !yield(e) {
				return
			}
		}
	}
}

// Sites visits the Allocs and Unknowns that the function makes, or is given by callees, in no order.
func (b *FuncInfo) Sites() iter.Seq[*domain.Atom] { return maps.Values(b.atoms) }

// Variables returns the package variables that the function writes to.
func (b *FuncInfo) Variables() []*domain.Atom {
	return slices.DeleteFunc(b.memory.writtenObjects(domain.Global), func(a *domain.Atom) bool { return a.Kind != domain.Global })
}

// HasUnresolvedCalls reports whether the function makes a call whose callee only its callers know.
func (b *FuncInfo) HasUnresolvedCalls() bool { return len(b.unresolved) > 0 }

// Select returns a field of a struct value, by a path such as "A.B".
func (b *FuncInfo) Select(v domain.Value, path string) domain.Value {
	return b.memory.universe.SelectPath(v, path)
}

// Final returns what pointers point to when the function and its callbacks have run.
func (b *FuncInfo) Final(pointers domain.Value) domain.Value { return b.memory.load(pointers) }

// Escapes reports whether unknown code can reach the object that a points to or into, and from where.
func (b *FuncInfo) Escapes(a *domain.Atom) (domain.Pos, bool) {
	for ; a != nil; a = a.Parent {
		if pos, ok := b.escaped.at[a]; ok {
			return pos, true
		}
	}
	return 0, false
}

// IsShared reports whether callers can reach the object that a points to or into.
func (b *FuncInfo) IsShared(a *domain.Atom) bool { return a.IsSymbolic() || b.shared.has[a.Object()] }

// Traits returns what the function may do before it returns.
func (b *FuncInfo) Traits() model.Traits { return b.summary.Traits }

func (b *FuncInfo) traitsWhere(test func(summary.Point) bool) model.Traits {
	var traits model.Traits
	for _, t := range b.traits {
		if test(t.point) {
			traits |= t.traits
		}
	}
	return traits
}

// Containers returns the slices, arrays and maps of this function that have a as an element when it ends.
func (b *FuncInfo) Containers(a *domain.Atom) []*domain.Atom {
	if b.containers == nil {
		b.containers = map[*domain.Atom][]*domain.Atom{}
		for _, object := range b.memory.writtenObjects(domain.Alloc, domain.Param, domain.Global) {
			content := b.memory.at(b.memory.heap, object)
			if i, found := content.Find(model.Element); found {
				for _, r := range content.Fields[i].Value.Refs {
					b.containers[r.Atom] = append(b.containers[r.Atom], object)
				}
			}
		}
	}
	return slices.Clone(b.containers[a])
}

// Places returns pointers to the fields of this function's objects that hold a when it ends.
func (b *FuncInfo) Places(a *domain.Atom) []*domain.Atom {
	var places []*domain.Atom
	var search func(pointer *domain.Atom, content domain.Value)
	search = func(pointer *domain.Atom, content domain.Value) {
		if pointer.Kind == domain.FieldAddr && content.Has(a) {
			places = append(places, pointer)
		}
		for _, m := range content.Fields {
			search(b.memory.universe.Step(pointer, domain.FieldAddr, m.Key), m.Value)
		}
	}
	for _, object := range b.memory.writtenObjects(domain.Alloc, domain.Param, domain.Global) {
		if !object.IsClosure() {
			search(object, b.memory.at(b.memory.heap, object))
		}
	}
	return places
}

// Functions returns the functions and closures that an object leads to when the function ends, through any fields
// and pointers.
func (b *FuncInfo) Functions(holder *domain.Atom) (functions []*domain.Atom) {
	var held reach
	b.memory.follow(&held, domain.Only(holder))
	for _, object := range held.objects {
		content, _ := b.memory.written(b.memory.heap, object)
		content.Each(func(r domain.Ref) {
			if r.Kind == domain.Func || r.IsClosure() {
				functions = append(functions, r.Atom)
			}
		})
	}
	return functions
}

// Holds reports whether an object is alive in this function. It is not if a callee made it and
// kept it to itself, and only some of that callee's events have come through.
func (b *FuncInfo) Holds(site *domain.Atom) bool {
	_, written := b.memory.written(b.memory.heap, site)
	return written
}

// Outlives reports whether callers or unknown code can go on to use the object that a points to or into.
func (b *FuncInfo) Outlives(a *domain.Atom) bool {
	_, escapes := b.Escapes(a)
	return escapes || b.IsShared(a)
}

// Lent reports whether an object is shared only as the argument of calls that callers resolve, and where the first is.
func (b *FuncInfo) Lent(a *domain.Atom) (domain.Pos, bool) {
	pos, lent := b.lent[a.Object()]
	return pos, lent
}
