package flow

import (
	"go/types"
	"iter"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/escapes"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/transcript"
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

	transcript *transcript.Function
	index      *useIndex
	// These are built by the first query, so that a function with many objects is read once.
	uses        map[*domain.Atom][]*summary.Event
	containers  map[*domain.Atom][]*domain.Atom
	aliases     map[*domain.Atom][]ssa.Value
	accessPaths map[*domain.Atom][]escapes.Route // by which callers reach the labelled Allocs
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
func (b *FuncInfo) Sites() iter.Seq[*domain.Atom] { return b.transcript.Sites }

// Variables returns the package variables that the function writes to.
func (b *FuncInfo) Variables() []*domain.Atom {
	return slices.DeleteFunc(b.transcript.Memory.WrittenObjects(domain.Global), func(a *domain.Atom) bool { return a.Kind != domain.Global })
}

// HasUnresolvedCalls reports whether the function makes a call whose callee only its callers know.
func (b *FuncInfo) HasUnresolvedCalls() bool { return len(b.transcript.Unresolved) > 0 }

// Select returns a field of a struct value, by a path such as "A.B".
func (b *FuncInfo) Select(v domain.Value, path string) domain.Value {
	return b.transcript.Memory.Universe.SelectPath(v, path)
}

// Final returns what pointers point to when the function and its callbacks have run.
func (b *FuncInfo) Final(pointers domain.Value) domain.Value {
	return b.transcript.Memory.Load(pointers)
}

// Escapes reports whether unknown code can reach the object that a points to or into, and from where.
func (b *FuncInfo) Escapes(a *domain.Atom) (domain.Pos, bool) {
	for ; a != nil; a = a.Parent {
		if pos, ok := b.transcript.Escaped.At[a]; ok {
			return pos, true
		}
	}
	return 0, false
}

// IsShared reports whether callers can reach the object that a points to or into.
func (b *FuncInfo) IsShared(a *domain.Atom) bool {
	return a.IsSymbolic() || b.transcript.Shared.Has[a.Object()]
}

// Traits returns what the function may do before it returns.
func (b *FuncInfo) Traits() model.Traits { return b.transcript.Summary.Traits }

// Containers returns the slices, arrays and maps of this function that have a as an element when it ends.
func (b *FuncInfo) Containers(a *domain.Atom) []*domain.Atom {
	if b.containers == nil {
		b.containers = map[*domain.Atom][]*domain.Atom{}
		for _, object := range b.transcript.Memory.WrittenObjects(domain.Alloc, domain.Param, domain.Global) {
			content := b.transcript.Memory.At(b.transcript.Memory.Heap, object)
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
			search(b.transcript.Memory.Universe.Step(pointer, domain.FieldAddr, m.Key), m.Value)
		}
	}
	for _, object := range b.transcript.Memory.WrittenObjects(domain.Alloc, domain.Param, domain.Global) {
		if !object.IsClosure() {
			search(object, b.transcript.Memory.At(b.transcript.Memory.Heap, object))
		}
	}
	return places
}

// Functions returns the functions and closures that an object leads to when the function ends, through any fields
// and pointers.
func (b *FuncInfo) Functions(holder *domain.Atom) (functions []*domain.Atom) {
	var held memory.Reach
	b.transcript.Memory.Follow(&held, domain.Only(holder))
	for _, object := range held.Objects {
		content, _ := b.transcript.Memory.Written(b.transcript.Memory.Heap, object)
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
	_, written := b.transcript.Memory.Written(b.transcript.Memory.Heap, site)
	return written
}

// SeesAllEvents reports whether the function has every event of the object that a points to or into.
func (b *FuncInfo) SeesAllEvents(a *domain.Atom) bool {
	isOwn := a.Root.Kind == domain.Alloc && !slices.Contains(b.transcript.CalleesOwn, a.Root)
	return isOwn && !b.Outlives(a)
}

// Outlives reports whether callers or unknown code can go on to use the object that a points to or into.
func (b *FuncInfo) Outlives(a *domain.Atom) bool {
	_, escapes := b.Escapes(a)
	return escapes || b.IsShared(a)
}

// Lent reports whether an object is shared only as the argument of calls that callers resolve, and where the first is.
func (b *FuncInfo) Lent(a *domain.Atom) (domain.Pos, bool) {
	pos, lent := b.transcript.Lent[a.Object()]
	return pos, lent
}

// Exposures returns the statements at which unknown code, or an unresolved call, is given a.
func (b *FuncInfo) Exposures(a *domain.Atom) []escapes.Exposure {
	return b.transcript.Escaped.Exposures[a]
}

// IsExposedBeforeCallbacks reports whether one of those lies outside all callbacks and goroutines.
func (b *FuncInfo) IsExposedBeforeCallbacks(a *domain.Atom) bool {
	return b.transcript.Escaped.IsExposedBeforeCallbacks(a)
}

// Exposed visits the atoms that have Exposures, in no order.
func (b *FuncInfo) Exposed() iter.Seq[*domain.Atom] { return maps.Keys(b.transcript.Escaped.Exposures) }
