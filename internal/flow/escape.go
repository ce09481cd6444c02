package flow

import (
	"iter"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// escapes are the atoms that unknown code can reach, in the order they got out.
type escapes struct {
	at    map[*domain.Atom]domain.Pos
	atoms []*domain.Atom
	// routes holds how each labelled Alloc got out. One that lies behind an unexported field of an
	// object that escapes can still be used only by this package's code.
	routes map[*domain.Atom][]accessPath
}

func (e *escapes) add(a *domain.Atom, pos domain.Pos) { e.addBy(a, pos, nil) }

func (e *escapes) addBy(a *domain.Atom, pos domain.Pos, r accessPath) {
	if a.Kind == domain.Alloc && a.Label != "" && !slices.ContainsFunc(e.routes[a], r.equal) {
		if e.routes == nil {
			e.routes = map[*domain.Atom][]accessPath{}
		}
		e.routes[a] = append(e.routes[a], r)
	}
	if _, ok := e.at[a]; ok {
		return
	}
	if e.at == nil {
		e.at = map[*domain.Atom]domain.Pos{}
	}
	e.at[a] = pos
	e.atoms = append(e.atoms, a)
}

// An Exposure is a statement at which code that is not in sight is given an atom.
type Exposure struct {
	Point  summary.Point
	Timing summary.Timing
	// InCallback says that it happens in a callback or a goroutine, here or in a callee.
	InCallback bool
}

func (f *frame) noteExposure(a *domain.Atom, timing summary.Timing, inCallback bool) {
	at := Exposure{summary.Point{Block: f.point.Block, Instruction: f.point.Instruction}, timing, inCallback || timing != summary.Now}
	if known := f.exposures[a]; !f.quiet && (len(known) == 0 || known[len(known)-1] != at) {
		f.exposures[a] = append(known, at)
	}
}

// Exposures returns the statements at which unknown code, or an unresolved call, is given a.
func (b *FuncInfo) Exposures(a *domain.Atom) []Exposure { return b.exposures[a] }

// IsExposedBeforeCallbacks reports whether one of those lies outside all callbacks and goroutines.
func (b *FuncInfo) IsExposedBeforeCallbacks(a *domain.Atom) bool {
	return slices.ContainsFunc(b.exposures[a], func(at Exposure) bool { return !at.InCallback })
}

// Exposed visits the atoms that have Exposures, in no order.
func (b *FuncInfo) Exposed() iter.Seq[*domain.Atom] { return maps.Keys(b.exposures) }

func (f *frame) escapeTyped(v ssa.Value) {
	if f.analyzer.types.follows(v.Type()) && !isScalar(v.Type()) {
		f.escape(f.value(v))
	}
}

// escape hands values to unknown code, which may keep and change all that they lead to, and call the
// functions there.
func (f *frame) escape(values ...domain.Value) { exposure{frame: f, kept: true}.expose(values...) }

// change lets unknown code write to all that v leads to.
func (f *frame) change(v domain.Value) { exposure{frame: f}.expose(v) }

// An exposure is one walk over what unknown code is given.
type exposure struct {
	frame   *frame
	kept    bool
	isCall  bool                    // of an unresolved call, which callers may find to keep it
	pending *summary.UnresolvedCall // the call that is given it all, if callers will make that
	seen    map[*domain.Atom]accessPath
	// inCallback says that it is a callee's callback that hands the values over.
	inCallback bool
}

func (x exposure) expose(values ...domain.Value) {
	for _, v := range values {
		x.walk(v, nil, nil, len(v.Fields) == 0)
	}
}

// walk visits what v leads to by route r. holder is the object that v was loaded from, if any.
func (x *exposure) walk(v domain.Value, r accessPath, holder *domain.Atom, direct bool) {
	for _, ref := range v.Refs {
		// What the holder had at first gets out with it.
		if holder == nil || !isInitialOf(ref.Atom, holder) {
			x.visit(ref.Atom, r, direct)
		}
	}
	for _, m := range v.Fields {
		x.walk(m.Value, x.frame.analyzer.extend(r, m.Key), holder, false)
	}
}

func (x *exposure) visit(a *domain.Atom, r accessPath, direct bool) {
	if a.Kind == domain.Func && x.kept && !x.frame.shallow && x.frame.analyzer.summaryNamed(a.Name).ConcernsRoot() {
		x.frame.callLater(domain.Only(a), "", nil, summary.Later)
	}
	if !a.IsPointer() || a == x.frame.universe.Top {
		return
	}
	if first, seen := x.seen[a]; seen {
		if len(first) == 0 || slices.Equal(first, r) {
			return
		}
		r = nil // two routes count as an open one, which ends the walk round a cycle
	} else if x.seen == nil {
		x.seen = map[*domain.Atom]accessPath{}
	}
	x.seen[a] = r
	if a.IsClosure() && !x.frame.shallow && x.frame.analyzer.summaryNamed(a.Name) != nil {
		if x.kept && !a.RanBelow { // else its events are inherited, and were judged there
			x.frame.callLater(domain.Only(a), "", nil, summary.Later)
		} else {
			x.frame.preview(domain.Only(a), "", nil)
		}
		return
	}
	if x.kept || x.isCall {
		x.frame.noteExposure(a, x.frame.timing, x.inCallback)
	}
	if x.kept {
		x.frame.escaped.addBy(a, x.frame.pos, r)
	}
	_, written := x.frame.memory.written(x.frame.memory.heap, a.Object())
	if written {
		x.walk(x.frame.memory.at(x.frame.memory.heap, a), r, a.Object(), false)
	}
	switch {
	case !written && !direct || a.IsOutOfSight():
	case x.pending != nil:
		x.handOver(a)
	default:
		x.frame.memory.storeMaybe(domain.Only(a), x.frame.changedAt(a, 0))
	}
}

// isInitialOf reports whether a is what object held at first, or what unknown code left there, or a field of that.
func isInitialOf(a, object *domain.Atom) bool {
	a = a.Whole()
	return (a.Kind == domain.Deref || a.Kind == domain.Havoc) && a.Parent == object
}

// changedAt returns what unknown code may leave at a pointer.
func (f *frame) changedAt(pointer *domain.Atom, by domain.CallNumber) domain.Value {
	if pointer.Kind == domain.FieldAddr {
		v := f.universe.Field(f.changedAt(pointer.Parent, by), pointer.Name)
		domain.NoteOwner(v, pointer.Name, pointer.Owner)
		return v
	}
	return domain.Only(f.universe.Step(pointer, domain.Havoc, changeName(by)))
}

// changedIn is changedAt for each of some pointers.
func (f *frame) changedIn(pointers domain.Value) domain.Value {
	var v domain.Value
	for _, r := range pointers.Refs {
		if r.IsPointer() {
			v = f.universe.Join(v, f.changedAt(r.Atom, 0))
		}
	}
	if v.IsEmpty() {
		return f.universe.Anything
	}
	return v
}
