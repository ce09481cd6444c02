package interp

import (
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/records"
)

// A map is often a record, of settings or of clusters by name, so its entries under constant keys are told apart.
// Each is a field, beside the Element that holds them all.
const unknownEntry = "[?]"

// entryOf returns the field for a map's entry under a key, if the map has such fields.
func entryOf(container types.Type, key ssa.Value) (field string, keyed bool) {
	m, ok := code.CoreType(container).(*types.Map)
	if !ok || !code.IsBasic(m.Key(), types.IsString) && !code.IsTypeParam(m.Key()) {
		return "", false
	}
	if text, isConstant := code.StringConstant(key); isConstant {
		return "[" + strconv.Quote(text) + "]", true
	}
	return unknownEntry, true
}

func (it *interpreter) update(u *ssa.MapUpdate) {
	records.NoteAccess(it.Frame, model.Change, u.Map, "")
	container := it.Value(u.Map)
	it.noteWrite(container)
	it.escapeTyped(u.Key)
	if !it.Program.Types.Follows(u.Value.Type()) {
		return
	}
	v := it.Value(u.Value)
	it.Memory.Store(it.Universe.Address(container, model.Element), v)
	if field, keyed := entryOf(u.Map.Type(), u.Key); field == unknownEntry {
		it.Memory.StoreMaybe(it.Universe.Address(container, field), v)
	} else if keyed {
		it.Memory.Store(it.Universe.Address(container, field), v)
	}
}

func (it *interpreter) deleteEntry(container, key ssa.Value) {
	records.NoteAccess(it.Frame, model.Change, container, "")
	if field, keyed := entryOf(container.Type(), key); keyed && field != unknownEntry {
		it.Memory.Store(it.Universe.Address(it.Value(container), field), it.Universe.Nothing)
	}
}

// keyedEntry returns what a map holds under a constant key. Unless that is a string, it must have been
// stored in sight: objects are compared by identity, so an input's entry may not get a second name.
func (it *interpreter) keyedEntry(container *types.Map, content domain.Value, key ssa.Value) (domain.Value, bool) {
	field, keyed := entryOf(container, key)
	if !keyed || field == unknownEntry {
		return domain.Value{}, false
	}
	entry, others := it.Universe.Field(content, field), it.Universe.Field(content, unknownEntry)
	if code.IsBasic(container.Elem(), types.IsString) {
		return it.Universe.Join(entry, others.Edit(func(r *domain.Ref) bool { return !r.IsZero() })), true
	}
	isInherited := func(r domain.Ref) bool { return r.Kind == domain.Field && r.Name == field }
	if _, stored := content.Find(field); !stored || slices.ContainsFunc(entry.Refs, isInherited) {
		return domain.Value{}, false
	}
	others = others.Edit(func(r *domain.Ref) bool { return r.Kind != domain.Field || r.Name != unknownEntry })
	if others.IsEmpty() {
		return entry, true
	}
	// A computed key may have been this one, but what was stored under it is no witness here.
	it.Universe.Drop(others)
	return it.Universe.Join(entry, it.Universe.Anything), true
}

func (it *interpreter) lookup(v *ssa.Lookup) domain.Value {
	container, isMap := code.CoreType(v.X.Type()).(*types.Map)
	if !isMap || !it.Program.Types.Follows(container.Elem()) {
		return it.Universe.Anything
	}
	content := it.Memory.Load(it.Value(v.X))
	element := it.Universe.Field(content, model.Element)
	if entry, known := it.keyedEntry(container, content, v.Index); known {
		element = entry
	} else if len(element.Fields) == 0 && element.IsSet() {
		element = it.Universe.Join(element, domain.Only(it.Universe.Zero)) // the key may be missing
	}
	if _, isConstant := v.Index.(*ssa.Const); !isConstant && code.IsBasic(container.Elem(), types.IsString) {
		// The entries are merged, so a watched constant among them is no witness for this key.
		element = it.Universe.Join(it.Program.NotEqual(element), it.Universe.Anything)
	}
	if v.CommaOk {
		return it.tuple([]domain.Value{element, it.Universe.Anything})
	}
	return element
}

func indexOf(address ssa.Value) (list ssa.Value, key string, ok bool) {
	element, ok := address.(*ssa.IndexAddr)
	if !ok || !code.IsBasic(code.Pointee(element.Type()), types.IsString) {
		return nil, "", false
	}
	index, ok := element.Index.(*ssa.Const)
	if !ok || index.Int64() >= domain.MaxIndexed {
		return nil, "", false
	}
	return element.X, domain.IndexKey + strconv.FormatInt(index.Int64(), 10) + "]", true
}

// reslice returns a slice of a list. One of strings that starts elsewhere has other indexes, and so is a copy.
func (it *interpreter) reslice(v *ssa.Slice) domain.Value {
	list, ok := code.CoreType(v.Type()).(*types.Slice)
	isOfStrings, isShifted := ok && code.IsBasic(list.Elem(), types.IsString), v.Low != nil && !code.IsZero(v.Low)
	if !isOfStrings || !isShifted {
		return it.Value(v.X)
	}
	rest := domain.Only(it.Allocate(""))
	it.Memory.Store(it.Universe.Address(rest, model.Element), it.Memory.Elements(it.Value(v.X)))
	return rest
}
