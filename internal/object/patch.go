package object

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube/events"
)

// A Base is what a Patch compares its object with.
type Base struct {
	// Patch is the result of the call that chooses it, such as MergeFrom.
	Patch *domain.Atom
	// IsSelf says that it is the object itself, and IsSelfInCallee that the callee which patches could tell so.
	IsSelf, IsSelfInCallee bool
	// Owners is its list of owner references.
	Owners domain.Value
	// Copied is the step at which it is made as a copy of the object, or nil.
	Copied *Step
	// HasOptions says that the comparison has some, such as a lock.
	HasOptions bool
}

// BaseOf returns the base of a Patch.
func (o *Object) BaseOf(patch Step) Base {
	save := events.SaveOf(patch.Event)
	base := Base{Patch: save.Patch.Refs[0].Atom, IsSelf: isOwnBase(patch.Event), Owners: save.BaseOwners, HasOptions: !save.Comparison.IsZero()}
	if inner := patch.Event.InCallee(); inner != nil {
		base.IsSelfInCallee = isOwnBase(inner)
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
