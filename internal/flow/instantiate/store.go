package instantiate

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/memory"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

func (in *application) applyStores(stores []summary.Stored) {
	in.noteWrites(stores)
	// The callee's own objects come first: it may have written to them again by another name.
	for _, stored := range stores {
		if stored.Object.Kind != domain.Alloc {
			continue
		}
		pointers := in.atom(stored.Object)
		if left := in.leftByCall(stored); left != nil {
			in.applyChanges(pointers, left, stored.Content)
			continue
		}
		site, content := pointers.Only(), in.value(stored.Content)
		if _, exists := in.caller.Memory.Written(in.caller.Memory.Heap, site); exists && in.caller.Timing != summary.Now {
			content = in.universe.Join(in.caller.Memory.At(in.caller.Memory.Heap, site), content)
		} else if _, existed := in.caller.Memory.Written(in.before, site); existed {
			in.caller.Memory.Renew(site)
		}
		in.caller.Memory.SetContent(site, content)
	}
	for _, stored := range stores {
		if stored.Object.Kind != domain.Alloc {
			in.applyChanges(in.atom(stored.Object), cmp.Or(in.leftByCall(stored), in.universe.Step(stored.Object, domain.Deref, "")), stored.Content)
		}
	}
}

// leftByCall returns what an unresolved call left in an object, if it has held that since but for some fields.
func (in *application) leftByCall(s summary.Stored) *domain.Atom {
	a := in.current(s.Content).Only()
	isLeftThere := a != nil && a.Kind == domain.Havoc && a.Parent == s.Object
	if isLeftThere && in.outcomes[a.Call] != nil {
		return a
	}
	return nil
}

// applyChanges stores only the parts of content that differ from initial, so that two names for
// one object do not undo each other's writes.
func (in *application) applyChanges(pointers domain.Value, initial *domain.Atom, content domain.Value) {
	content = in.current(content)
	switch i := slices.IndexFunc(content.Refs, func(r domain.Ref) bool { return r.Atom == initial }); {
	case i < 0 || content.Refs[i].Restored && len(content.Fields) == 0:
		in.caller.Memory.Store(pointers, in.value(content))
		return
	case len(content.Fields) == 0 && len(content.Refs) > 1 && memory.Target(pointers) != nil:
		// What was left alone is not written back, though it is stored with the rest.
		if v := in.value(content); !v.IsEmpty() {
			in.caller.Memory.Put(memory.Target(pointers), v)
		}
		return
	}
	if len(content.Refs) > 1 {
		others := domain.Value{Refs: content.Refs}.Edit(func(r *domain.Ref) bool { return r.Atom != initial })
		in.caller.Memory.StoreMaybe(pointers, in.value(others))
	}
	for _, m := range content.Fields {
		in.applyChanges(in.universe.Address(pointers, m.Key), in.universe.Step(initial, domain.Field, m.Key), m.Value)
	}
}
