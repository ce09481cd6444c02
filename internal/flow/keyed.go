package flow

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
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
	if c, ok := key.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return "[" + c.Value.ExactString() + "]", true
	}
	return unknownEntry, true
}

func (f *frame) update(u *ssa.MapUpdate) {
	f.noteAccess(model.Change, u.Map, "")
	container := f.value(u.Map)
	f.noteWrite(container)
	f.escapeTyped(u.Key)
	if !f.analyzer.types.follows(u.Value.Type()) {
		return
	}
	v := f.value(u.Value)
	f.memory.store(f.universe.Address(container, model.Element), v)
	if field, keyed := entryOf(u.Map.Type(), u.Key); field == unknownEntry {
		f.memory.storeMaybe(f.universe.Address(container, field), v)
	} else if keyed {
		f.memory.store(f.universe.Address(container, field), v)
	}
}

func (f *frame) deleteEntry(container, key ssa.Value) {
	f.noteAccess(model.Change, container, "")
	if field, keyed := entryOf(container.Type(), key); keyed && field != unknownEntry {
		f.memory.store(f.universe.Address(f.value(container), field), f.universe.Nothing)
	}
}

// keyedEntry returns what a map holds under a constant key. Unless that is a string, it must have been
// stored in sight: objects are compared by identity, so an input's entry may not get a second name.
func (f *frame) keyedEntry(container *types.Map, content domain.Value, key ssa.Value) (domain.Value, bool) {
	field, keyed := entryOf(container, key)
	if !keyed || field == unknownEntry {
		return domain.Value{}, false
	}
	entry, others := f.universe.Field(content, field), f.universe.Field(content, unknownEntry)
	if code.IsBasic(container.Elem(), types.IsString) {
		return f.universe.Join(entry, others.Edit(func(r *domain.Ref) bool { return !r.IsZero() })), true
	}
	if _, stored := content.Find(field); !stored || slices.ContainsFunc(entry.Refs, func(r domain.Ref) bool { return r.Kind == domain.Field && r.Name == field }) {
		return domain.Value{}, false
	}
	others = others.Edit(func(r *domain.Ref) bool { return r.Kind != domain.Field || r.Name != unknownEntry })
	if others.IsEmpty() {
		return entry, true
	}
	// A computed key may have been this one, but what was stored under it is no witness here.
	f.universe.Drop(others)
	return f.universe.Join(entry, f.universe.Anything), true
}

func (f *frame) lookup(v *ssa.Lookup) domain.Value {
	container, isMap := code.CoreType(v.X.Type()).(*types.Map)
	if !isMap || !f.analyzer.types.follows(container.Elem()) {
		return f.universe.Anything
	}
	content := f.memory.load(f.value(v.X))
	element := f.universe.Field(content, model.Element)
	if entry, known := f.keyedEntry(container, content, v.Index); known {
		element = entry
	} else if len(element.Fields) == 0 && element.IsSet() {
		element = f.universe.Join(element, domain.Only(f.universe.Zero)) // the key may be missing
	}
	if _, isConstant := v.Index.(*ssa.Const); !isConstant && code.IsBasic(container.Elem(), types.IsString) {
		// The entries are merged, so a watched constant among them is no witness for this key.
		element = f.universe.Join(f.analyzer.notEqual(element), f.universe.Anything)
	}
	if v.CommaOk {
		return f.tuple([]domain.Value{element, f.universe.Anything})
	}
	return element
}
