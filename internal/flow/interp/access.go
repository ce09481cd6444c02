package interp

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/records"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/typetable"
)

// watchedField finds the outermost watched field that an address lies in. It returns the pointer
// to its struct, and an event that names the path from there.
func (it *interpreter) watchedField(address ssa.Value) (holder ssa.Value, event *summary.Event) {
	var path []*typetable.Field
	for field, ok := address.(*ssa.FieldAddr); ok; field, ok = field.X.(*ssa.FieldAddr) {
		info := it.Program.Types.FieldOf(field.X.Type(), field.Field)
		path = append(path, info)
		if !info.Watched {
			continue
		}
		holder, event = field.X, &summary.Event{Owner: info.Owner, Name: info.Name}
		for _, inner := range slices.Backward(path[:len(path)-1]) {
			event.Name += "." + inner.Name
		}
	}
	return holder, event
}

func (it *interpreter) read(load *ssa.UnOp) domain.Value {
	if global, ok := load.X.(*ssa.Global); ok && global.Name() == "init$guard" {
		return domain.Only(it.Universe.Zero)
	}
	if list, key, ok := indexOf(load.X); ok {
		return it.Universe.Field(it.Memory.Load(it.Value(list)), key)
	}
	v := it.Memory.Load(it.Value(load.X))
	holder, event := it.watchedField(load.X)
	name := it.Program.Types.NameOf(load.Type())
	isWholeStruct := name != "" && code.IsAggregate(load.Type())
	if event == nil && isWholeStruct && it.Program.Library.WatchesField(name, "") {
		holder, event = load.X, &summary.Event{Owner: name}
	}
	if event != nil {
		event.Kind, event.Args = model.Read, []domain.Value{it.Value(holder), v}
		it.Emit(event)
	}
	return v
}

func (it *interpreter) assign(store *ssa.Store) {
	records.NoteStore(it.Frame, store)
	pointers, v := it.Value(store.Addr), it.Universe.Anything
	followed := it.Program.Types.Follows(store.Val.Type())
	if followed {
		v = it.Paths.AsFallback(it.Value(store.Val))
	}
	field, isField := store.Addr.(*ssa.FieldAddr)
	if isField {
		info := it.Program.Types.FieldOf(field.X.Type(), field.Field)
		if domain.IsIgnored(info.Key) {
			it.overwrite(pointers, store.Val.Type())
			return
		}
		if followed {
			v = v.Through(domain.NewTrace(it.Pos, domain.StoredIn, info.Display))
			it.noteConstants(info, v)
		}
	} else if global, ok := store.Addr.(*ssa.Global); ok {
		v = v.Through(domain.NewTrace(it.Pos, domain.StoredIn, "variable "+global.Name()))
	}
	holder, event := it.watchedField(store.Addr)
	if event != nil {
		if !followed {
			// A watched field is followed whatever its type, so that the struct shows as written.
			v = it.Derived()
			pointers = it.addressOf(field)
		}
		event.Kind, event.InLiteral = model.Write, it.Program.Source.LiteralFields()[store.Pos()] != nil
		event.Args = []domain.Value{it.Value(holder), v, it.Memory.Load(it.Value(holder))}
		it.Emit(event)
	}
	if followed || event != nil {
		it.Memory.Store(pointers, v)
	}
	if list, key, ok := indexOf(store.Addr); ok {
		it.Memory.Store(it.Universe.Address(it.Value(list), key), v)
	}
	if isField {
		it.runHooks(store, field, v)
	}
	it.noteWrite(pointers)
}

// overwrite notes that a field which the library ignores no longer leads to the memory that it was copied from.
func (it *interpreter) overwrite(pointers domain.Value, stored types.Type) {
	if !code.IsScalar(stored) && !it.Memory.Load(pointers).All(func(r domain.Ref) bool { return r.IsLost() }) {
		it.Memory.StoreMaybe(pointers, it.Memory.Overwritten())
	}
}

func (it *interpreter) noteWrite(pointers domain.Value) {
	if slices.ContainsFunc(pointers.Refs, func(r domain.Ref) bool { return r.IsSymbolic() || r.IsUnknown() }) {
		it.Note(model.WritesShared)
	}
}

func (it *interpreter) addressOf(field *ssa.FieldAddr) domain.Value {
	holder := it.Value(field.X)
	if outer, ok := field.X.(*ssa.FieldAddr); ok {
		holder = it.addressOf(outer)
	}
	return it.Universe.Address(holder, it.Program.Types.FieldOf(field.X.Type(), field.Field).Key)
}

// noteConstants emits the StoreConstant of a store to a field, if it has one.
func (it *interpreter) noteConstants(field *typetable.Field, v domain.Value) {
	if field.Owner != "" && slices.ContainsFunc(v.Refs, it.Program.IsWatchedRef) {
		constants := v.Edit(func(r *domain.Ref) bool { return it.Program.IsWatchedRef(*r) })
		it.Emit(&summary.Event{Kind: model.StoreConstant, Name: field.Name, Owner: field.Owner, Args: []domain.Value{constants}})
	}
}
