package trace

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

var statusDiffers = cond.Sometimes.And(cond.On(cond.Doubt, "what is written to the object changes its status"))

// mayChangeStatus returns whether some functions write to all of an object, or to its content by key. What they write is not
// followed, so it may or may not differ from the status that is there.
func mayChangeStatus(closures, objects []*link.Object) []Alt {
	no := Only(cond.Text("false"))
	for frame := range link.Below(link.FramesOf(closures)) {
		code := frame.Code()
		for i := range code {
			if slices.ContainsFunc(objects, func(o *link.Object) bool { return code[i].Replaces(o.Type) }) {
				return Union(no, Under(Only(cond.Text("true")), statusDiffers))
			}
		}
	}
	return no
}
