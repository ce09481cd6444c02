package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// watchedField finds the outermost watched field that an address lies in. It returns the pointer
// to its struct, and an event that names the path from there.
func (f *frame) watchedField(address ssa.Value) (holder ssa.Value, event *Event) {
	var path []*fieldInfo
	for field, ok := address.(*ssa.FieldAddr); ok; field, ok = field.X.(*ssa.FieldAddr) {
		info := f.analyzer.types.fieldOf(field.X.Type(), field.Field)
		path = append(path, info)
		if !info.watched {
			continue
		}
		holder, event = field.X, &Event{Owner: info.owner, Name: info.name}
		for _, inner := range slices.Backward(path[:len(path)-1]) {
			event.Name += "." + inner.name
		}
	}
	return holder, event
}

func (f *frame) read(load *ssa.UnOp) Value {
	if global, ok := load.X.(*ssa.Global); ok && global.Name() == "init$guard" {
		return only(f.universe.zero)
	}
	if list, key, ok := indexOf(load.X); ok {
		return f.universe.field(f.memory.load(f.value(list)), key)
	}
	v := f.memory.load(f.value(load.X))
	holder, event := f.watchedField(load.X)
	if name := f.analyzer.types.typeName(load.Type()); event == nil && name != "" && isAggregate(load.Type()) && f.analyzer.library.WatchesField(name, "") {
		holder, event = load.X, &Event{Owner: name}
	}
	if event != nil {
		event.Kind, event.Args = Read, []Value{f.value(holder), v}
		f.emit(event)
	}
	return v
}

func (f *frame) assign(store *ssa.Store) {
	pointers, v := f.value(store.Addr), f.universe.anything
	followed := f.analyzer.types.follows(store.Val.Type())
	if followed {
		v = f.value(store.Val).fallbackFor(f.onlyIfZero(f.blocks[f.point.block].conditions, store.Block(), nil))
	}
	field, isField := store.Addr.(*ssa.FieldAddr)
	if isField {
		info := f.analyzer.types.fieldOf(field.X.Type(), field.Field)
		if isIgnored(info.key) {
			return
		}
		if followed {
			v = v.through(hop(f.pos, StoredIn, info.display))
			f.noteDefault(info, v)
		}
	} else if global, ok := store.Addr.(*ssa.Global); ok {
		v = v.through(hop(f.pos, StoredIn, "variable "+global.Name()))
	}
	holder, event := f.watchedField(store.Addr)
	if event != nil {
		if !followed {
			// A watched field is followed whatever its type, so that the struct shows as written.
			v = f.derived()
			pointers = f.addressOf(field)
		}
		event.Kind, event.InLiteral = Write, f.analyzer.source.literalFields()[store.Pos()] != nil
		event.Args = []Value{f.value(holder), v, f.memory.load(f.value(holder))}
		f.emit(event)
	}
	if followed || event != nil {
		f.memory.store(pointers, v)
	}
	if list, key, ok := indexOf(store.Addr); ok {
		f.memory.store(f.universe.address(f.value(list), key), v)
	}
	if isField {
		f.runHooks(store, field, v)
	}
	f.noteWrite(pointers)
}

func (f *frame) noteWrite(pointers Value) {
	if slices.ContainsFunc(pointers.Refs, func(r Ref) bool { return r.IsSymbolic() || r.IsUnknown() }) {
		f.note(WritesShared)
	}
}

func (f *frame) addressOf(field *ssa.FieldAddr) Value {
	holder := f.value(field.X)
	if outer, ok := field.X.(*ssa.FieldAddr); ok {
		holder = f.addressOf(outer)
	}
	return f.universe.address(holder, f.analyzer.types.fieldOf(field.X.Type(), field.Field).key)
}

// derived returns an opaque value that the current instruction computes from its operands.
func (f *frame) derived(from ...Value) Value {
	opaque := f.made(Opaque, "", 0)
	for _, v := range from {
		f.derive(opaque, v)
	}
	return only(opaque)
}

// derive records that an opaque value is computed from v, or from the objects that v points to.
func (f *frame) derive(opaque *Atom, v Value) { f.deriveDeep(opaque, v, 2) }

func (f *frame) deriveDeep(opaque *Atom, v Value, depth int) {
	add := func(a *Atom) {
		if len(opaque.From) < maxSources && a.root != opaque && !slices.Contains(opaque.From, a) {
			opaque.From = append(opaque.From, a)
		}
	}
	v.each(func(r Ref) {
		switch root := r.root; {
		case root.Kind == Site:
			if depth > 0 && !root.isClosure() {
				f.deriveDeep(opaque, f.memory.at(f.memory.heap, r.Atom), depth-1)
			}
		case root.Kind == Opaque && root.Label == "":
			// An object that a model has filled is what it now holds, and no longer what made it.
			content, _ := f.memory.written(f.memory.heap, r.Atom)
			if i := slices.IndexFunc(content.Refs, func(r Ref) bool { return r.Kind == Opaque && r.Label != "" }); i >= 0 {
				add(content.Refs[i].Atom)
				return
			}
			for _, source := range root.From {
				add(source)
			}
		case root.Kind == Opaque || root.Kind == Param:
			add(r.Atom)
		}
	})
}
