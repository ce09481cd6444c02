package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/link"
)

// HasOnlyIdleRecorders reports whether the binary makes event recorders, and does nothing with them but keep them in its own structs.
func (i *Inventory) HasOnlyIdleRecorders() bool {
	if i.IsCutShort {
		return false
	}
	t := i.c.t
	var recorders []*link.Object
	for _, call := range t.Unread {
		if call.Name() != "NewRecorder" {
			continue
		}
		recorder := call.Made(0)
		if recorder == nil || len(recorder.Uses) > 0 {
			return false
		}
		recorders = append(recorders, recorder)
	}
	// A library may record through a struct of its own, as a lock does through its config.
	isLibrarys := func(field *link.Object) bool { return field.Parent == nil || !t.IsRead(packageOfType(field.Parent)) }
	for _, fields := range t.HoldersOf(recorders) {
		if slices.ContainsFunc(fields, isLibrarys) {
			return false
		}
	}
	return recorders != nil
}
