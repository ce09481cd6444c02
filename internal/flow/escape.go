package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// escapes are the atoms that unknown code can reach, in the order they got out.
type escapes struct {
	at    map[*Atom]Pos
	atoms []*Atom
	// routes holds how each labelled Site got out. One that lies behind an unexported field of an
	// object that escapes can still be used only by this package's code.
	routes map[*Atom][]route
}

func (e *escapes) add(a *Atom, pos Pos) { e.addBy(a, pos, nil) }

func (e *escapes) addBy(a *Atom, pos Pos, r route) {
	if a.Kind == Site && a.Label != "" && !slices.ContainsFunc(e.routes[a], r.equal) {
		if e.routes == nil {
			e.routes = map[*Atom][]route{}
		}
		e.routes[a] = append(e.routes[a], r)
	}
	if _, ok := e.at[a]; ok {
		return
	}
	if e.at == nil {
		e.at = map[*Atom]Pos{}
	}
	e.at[a] = pos
	e.atoms = append(e.atoms, a)
}

func (f *frame) escapeTyped(v ssa.Value) {
	if f.analyzer.types.follows(v.Type()) && !isScalar(v.Type()) {
		f.escape(f.value(v))
	}
}

// escape hands values to unknown code, which may keep and change all that they lead to, and call the
// functions there.
func (f *frame) escape(values ...Value) { exposure{frame: f, kept: true}.expose(values...) }

// change lets unknown code write to all that v leads to.
func (f *frame) change(v Value) { exposure{frame: f}.expose(v) }

// An exposure is one walk over what unknown code is given.
type exposure struct {
	frame   *frame
	kept    bool
	pending *pending // the call that is given it all, if callers will make that
	seen    map[*Atom]route
}

func (x exposure) expose(values ...Value) {
	for _, v := range values {
		x.walk(v, nil, nil, len(v.fields) == 0)
	}
}

// walk visits what v leads to by route r. holder is the object that v was loaded from, if any.
func (x *exposure) walk(v Value, r route, holder *Atom, direct bool) {
	for _, ref := range v.Refs {
		// What the holder had at first gets out with it.
		if holder == nil || !isInitialOf(ref.Atom, holder) {
			x.visit(ref.Atom, r, direct)
		}
	}
	for _, m := range v.fields {
		x.walk(m.value, x.frame.analyzer.extend(r, m.key), holder, false)
	}
}

func (x *exposure) visit(a *Atom, r route, direct bool) {
	if a.Kind == Func && x.kept && !x.frame.shallow && x.frame.analyzer.summaryNamed(a.Name).concernsRoot() {
		x.frame.callLater(only(a), "", nil, Later)
	}
	if !a.isPointer() || a == x.frame.universe.unknown {
		return
	}
	if first, seen := x.seen[a]; seen {
		if len(first) == 0 || slices.Equal(first, r) {
			return
		}
		r = nil // two routes count as an open one, which ends the walk round a cycle
	} else if x.seen == nil {
		x.seen = map[*Atom]route{}
	}
	x.seen[a] = r
	if a.isClosure() && !x.frame.shallow && x.frame.analyzer.summaryNamed(a.Name) != nil {
		if x.kept && !a.ranBelow { // else its events are inherited, and were judged there
			x.frame.callLater(only(a), "", nil, Later)
		} else {
			x.frame.preview(only(a), "", nil)
		}
		return
	}
	if x.kept {
		x.frame.escaped.addBy(a, x.frame.pos, r)
	}
	_, written := x.frame.memory.written(x.frame.memory.heap, a.object())
	if written {
		x.walk(x.frame.memory.at(x.frame.memory.heap, a), r, a.object(), false)
	}
	switch {
	case !written && !direct || a.isOutOfSight():
	case x.pending != nil:
		x.handOver(a)
	default:
		x.frame.memory.storeMaybe(only(a), x.frame.changedAt(a, 0))
	}
}

// isInitialOf reports whether a is what object held at first, or what unknown code left there, or a field of that.
func isInitialOf(a, object *Atom) bool {
	a = a.whole()
	return (a.Kind == Content || a.Kind == Changed) && a.Parent == object
}

// changedAt returns what unknown code may leave at a pointer.
func (f *frame) changedAt(pointer *Atom, by callNumber) Value {
	if pointer.Kind == Address {
		v := f.universe.field(f.changedAt(pointer.Parent, by), pointer.Name)
		noteOwner(v, pointer.Name, pointer.Owner)
		return v
	}
	return only(f.universe.step(pointer, Changed, changeName(by)))
}

// changedIn is changedAt for each of some pointers.
func (f *frame) changedIn(pointers Value) Value {
	var v Value
	for _, r := range pointers.Refs {
		if r.isPointer() {
			v = f.universe.join(v, f.changedAt(r.Atom, 0))
		}
	}
	if v.isEmpty() {
		return f.universe.anything
	}
	return v
}
