package flow

import "golang.org/x/tools/go/ssa"

// escapes are the atoms that unknown code can reach, in the order they got out.
type escapes struct {
	at    map[*Atom]Pos
	atoms []*Atom
}

func (e *escapes) add(a *Atom, pos Pos) {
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
	if f.follows(v.Type()) && !isScalar(v.Type()) {
		f.escape(f.value(v))
	}
}

// escape hands v to unknown code, which may keep and change all that it leads to, and call the
// functions there.
func (f *frame) escape(v Value) { f.expose(true, v) }

// change lets unknown code write to all that v leads to.
func (f *frame) change(v Value) { f.expose(false, v) }

func (f *frame) expose(kept bool, values ...Value) {
	var seen map[*Atom]bool
	var visit func(a *Atom, direct bool)
	visit = func(a *Atom, direct bool) {
		if !a.isPointer() || a.root == f.unknown && a.depth == 0 || seen[a] {
			return
		}
		if seen == nil {
			seen = map[*Atom]bool{}
		}
		seen[a] = true
		if a.isClosure() && !f.shallow && f.summaryNamed(a.Name) != nil {
			if kept && !a.ranBelow { // else its events are inherited, and were judged there
				f.callLater(only(a), "", nil, Later)
			} else {
				f.preview(only(a), "", nil)
			}
			return
		}
		if kept {
			f.escaped.add(a, f.pos)
		}
		_, written := f.written(f.heap, a.object())
		if written {
			f.at(f.heap, a).each(func(r Ref) {
				// What the object held at first gets out with it.
				if !isInitialOf(r.Atom, a.object()) {
					visit(r.Atom, false)
				}
			})
		}
		if (written || direct) && !a.IsUnknown() {
			f.storeMaybe(only(a), f.changedAt(a))
		}
	}
	for _, v := range values {
		for _, r := range v.Refs {
			visit(r.Atom, len(v.fields) == 0)
		}
		for _, m := range v.fields {
			m.value.each(func(r Ref) { visit(r.Atom, false) })
		}
	}
}

// isInitialOf reports whether a is what object held at first, or what unknown code left there, or a field of that.
func isInitialOf(a, object *Atom) bool {
	for a.Kind == Field {
		a = a.Parent
	}
	return (a.Kind == Content || a.Kind == Changed) && a.Parent == object
}

// changedAt returns what unknown code may leave at a pointer.
func (f *frame) changedAt(pointer *Atom) Value {
	if pointer.Kind == Address {
		v := f.field(f.changedAt(pointer.Parent), pointer.Name)
		noteOwner(v, pointer.Name, pointer.Owner)
		return v
	}
	return only(f.step(pointer, Changed, ""))
}
