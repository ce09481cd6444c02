package object

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube/events"
)

// A Base is what a Patch compares its object with.
type Base struct {
	// Pos is where it is chosen.
	Pos domain.Pos
	// IsSelf says that it is the object itself, and that no callee could tell so.
	IsSelf bool
	// Copied is the step at which it is made as a copy of the object, or nil.
	Copied *Step
	// HasOptions says that the comparison has some, such as a lock.
	HasOptions bool
}

// BaseOf returns the base of a Patch.
func (o *Object) BaseOf(patch Step) Base {
	save := events.SaveOf(patch.Event)
	base := Base{Pos: save.Patch.Refs[0].Pos, HasOptions: !save.Comparison.IsZero()}
	if inner := patch.Event.InCallee(); inner == nil || !isOwnBase(inner) {
		base.IsSelf = isOwnBase(patch.Event) && !o.IsElement()
	}
	if made := save.Base.Only(); made != nil && made.CopyOf == o.Atom {
		birth, _ := o.Func.Birth(made)
		if i := slices.IndexFunc(o.Steps, func(s Step) bool { return s.Action == Copy && s.Event.Point.SameInstruction(birth) }); i >= 0 {
			base.Copied = &o.Steps[i]
		}
	}
	return base
}

func isOwnBase(patch *summary.Event) bool {
	object := onlyObject(patch.Subject())
	return object != nil && object == onlyObject(events.SaveOf(patch).Base)
}
