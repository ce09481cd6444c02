package flow

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A map is often a record, of settings or of clusters by name, so its entries under constant keys are told apart.
// Each is a field, beside the Element that holds them all.
const unknownEntry = "[?]"

// entryOf returns the field for a map's entry under a key, if the map has such fields.
func entryOf(container types.Type, key ssa.Value) (field string, keyed bool) {
	m, ok := coreType(container).(*types.Map)
	if !ok || !isBasic(m.Key(), types.IsString) && !isTypeParam(m.Key()) {
		return "", false
	}
	if c, ok := key.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return "[" + c.Value.ExactString() + "]", true
	}
	return unknownEntry, true
}

func (f *frame) update(u *ssa.MapUpdate) {
	container := f.value(u.Map)
	f.noteWrite(container)
	f.escapeTyped(u.Key)
	if !f.analyzer.types.follows(u.Value.Type()) {
		return
	}
	v := f.value(u.Value)
	f.memory.store(f.universe.address(container, Element), v)
	if field, keyed := entryOf(u.Map.Type(), u.Key); field == unknownEntry {
		f.memory.storeMaybe(f.universe.address(container, field), v)
	} else if keyed {
		f.memory.store(f.universe.address(container, field), v)
	}
}

// keyedEntry returns what a map holds under a constant key. Unless that is a string, it must have been
// stored in sight: objects are compared by identity, so an input's entry may not get a second name.
func (f *frame) keyedEntry(container *types.Map, content Value, key ssa.Value) (Value, bool) {
	field, keyed := entryOf(container, key)
	if !keyed || field == unknownEntry {
		return Value{}, false
	}
	entry, others := f.universe.field(content, field), f.universe.field(content, unknownEntry)
	if isBasic(container.Elem(), types.IsString) {
		return f.universe.join(entry, others.edit(func(r *Ref) bool { return !r.IsZero() })), true
	}
	if _, stored := content.find(field); !stored || slices.ContainsFunc(entry.Refs, func(r Ref) bool { return r.Kind == Field && r.Name == field }) {
		return Value{}, false
	}
	return f.universe.join(entry, others.edit(func(r *Ref) bool { return r.Kind != Field || r.Name != unknownEntry })), true
}

func (f *frame) lookup(v *ssa.Lookup) Value {
	container, isMap := coreType(v.X.Type()).(*types.Map)
	if !isMap || !f.analyzer.types.follows(container.Elem()) {
		return f.universe.anything
	}
	content := f.memory.load(f.value(v.X))
	element := f.universe.field(content, Element)
	if entry, known := f.keyedEntry(container, content, v.Index); known {
		element = entry
	} else if len(element.fields) == 0 && element.IsSet() {
		element = f.universe.join(element, only(f.universe.zero)) // the key may be missing
	}
	if v.CommaOk {
		return f.tuple([]Value{element, f.universe.anything})
	}
	return element
}
