package flow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// watchedField finds the outermost watched field that an address lies in. It returns the pointer
// to its struct, and an event that names the path from there.
func (f *frame) watchedField(address ssa.Value) (holder ssa.Value, event *summary.Event) {
	var path []*fieldInfo
	for field, ok := address.(*ssa.FieldAddr); ok; field, ok = field.X.(*ssa.FieldAddr) {
		info := f.analyzer.types.fieldOf(field.X.Type(), field.Field)
		path = append(path, info)
		if !info.watched {
			continue
		}
		holder, event = field.X, &summary.Event{Owner: info.owner, Name: info.name}
		for _, inner := range slices.Backward(path[:len(path)-1]) {
			event.Name += "." + inner.name
		}
	}
	return holder, event
}

func (f *frame) read(load *ssa.UnOp) domain.Value {
	if global, ok := load.X.(*ssa.Global); ok && global.Name() == "init$guard" {
		return domain.Only(f.universe.Zero)
	}
	if list, key, ok := indexOf(load.X); ok {
		return f.universe.Field(f.memory.load(f.value(list)), key)
	}
	v := f.memory.load(f.value(load.X))
	holder, event := f.watchedField(load.X)
	if name := f.analyzer.types.typeName(load.Type()); event == nil && name != "" && code.IsAggregate(load.Type()) && f.analyzer.library.WatchesField(name, "") {
		holder, event = load.X, &summary.Event{Owner: name}
	}
	if event != nil {
		event.Kind, event.Args = model.Read, []domain.Value{f.value(holder), v}
		f.emit(event)
	}
	return v
}

func (f *frame) assign(store *ssa.Store) {
	f.noteStore(store)
	pointers, v := f.value(store.Addr), f.universe.Anything
	followed := f.analyzer.types.follows(store.Val.Type())
	if followed {
		v = f.value(store.Val).FallbackFor(f.onlyIfZero(f.blocks[f.point.Block].conditions, store.Block(), nil))
	}
	field, isField := store.Addr.(*ssa.FieldAddr)
	if isField {
		info := f.analyzer.types.fieldOf(field.X.Type(), field.Field)
		if domain.IsIgnored(info.key) {
			f.overwrite(pointers, store.Val.Type())
			return
		}
		if followed {
			v = v.Through(domain.NewTrace(f.pos, domain.StoredIn, info.display))
			f.noteConstants(info, v)
		}
	} else if global, ok := store.Addr.(*ssa.Global); ok {
		v = v.Through(domain.NewTrace(f.pos, domain.StoredIn, "variable "+global.Name()))
	}
	holder, event := f.watchedField(store.Addr)
	if event != nil {
		if !followed {
			// A watched field is followed whatever its type, so that the struct shows as written.
			v = f.derived()
			pointers = f.addressOf(field)
		}
		event.Kind, event.InLiteral = model.Write, f.analyzer.source.LiteralFields()[store.Pos()] != nil
		event.Args = []domain.Value{f.value(holder), v, f.memory.load(f.value(holder))}
		f.emit(event)
	}
	if followed || event != nil {
		f.memory.store(pointers, v)
	}
	if list, key, ok := indexOf(store.Addr); ok {
		f.memory.store(f.universe.Address(f.value(list), key), v)
	}
	if isField {
		f.runHooks(store, field, v)
	}
	f.noteWrite(pointers)
}

// overwrite notes that a field which the library ignores no longer leads to the memory that it was copied from.
func (f *frame) overwrite(pointers domain.Value, stored types.Type) {
	if !isScalar(stored) && !f.memory.load(pointers).All(func(r domain.Ref) bool { return r.IsLost() }) {
		f.memory.storeMaybe(pointers, f.memory.overwritten())
	}
}

func (f *frame) noteWrite(pointers domain.Value) {
	if slices.ContainsFunc(pointers.Refs, func(r domain.Ref) bool { return r.IsSymbolic() || r.IsUnknown() }) {
		f.note(model.WritesShared)
	}
}

func (f *frame) addressOf(field *ssa.FieldAddr) domain.Value {
	holder := f.value(field.X)
	if outer, ok := field.X.(*ssa.FieldAddr); ok {
		holder = f.addressOf(outer)
	}
	return f.universe.Address(holder, f.analyzer.types.fieldOf(field.X.Type(), field.Field).key)
}

// derived returns an unknown value that the current instruction computes from its operands.
func (f *frame) derived(from ...domain.Value) domain.Value {
	opaque := f.made(domain.Unknown, "", 0)
	for _, v := range from {
		f.derive(opaque, v)
	}
	return domain.Only(opaque)
}

// derive records that an unknown value is computed from v, or from the objects that v points to.
func (f *frame) derive(opaque *domain.Atom, v domain.Value) { f.deriveDeep(opaque, v, 2) }

func (f *frame) deriveDeep(opaque *domain.Atom, v domain.Value, depth int) {
	add := func(a *domain.Atom) {
		if len(opaque.From) < maxSources && a.Root != opaque && !slices.Contains(opaque.From, a) {
			opaque.From = append(opaque.From, a)
		}
	}
	v.Each(func(r domain.Ref) {
		switch root := r.Root; {
		case root.Kind == domain.Alloc:
			if depth > 0 && !root.IsClosure() {
				f.deriveDeep(opaque, f.memory.at(f.memory.heap, r.Atom), depth-1)
			}
		case root.Kind == domain.Unknown && root.Label == "":
			// An object that a model has filled is what it now holds, and no longer what made it.
			content, _ := f.memory.written(f.memory.heap, r.Atom)
			if i := slices.IndexFunc(content.Refs, func(r domain.Ref) bool { return r.Kind == domain.Unknown && r.Label != "" }); i >= 0 {
				add(content.Refs[i].Atom)
				return
			}
			for _, source := range root.From {
				add(source)
			}
		case root.Kind == domain.Unknown || root.Kind == domain.Param:
			add(r.Atom)
		}
	})
}

// noteConstants emits the StoreConstant of a store to a field, if it has one.
func (f *frame) noteConstants(field *fieldInfo, v domain.Value) {
	if field.owner != "" && slices.ContainsFunc(v.Refs, f.analyzer.isWatchedRef) {
		constants := v.Edit(func(r *domain.Ref) bool { return f.analyzer.isWatchedRef(*r) })
		f.emit(&summary.Event{Kind: model.StoreConstant, Name: field.name, Owner: field.owner, Args: []domain.Value{constants}})
	}
}
