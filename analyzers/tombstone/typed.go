package tombstone

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// deletedObjectType is what a typed handler gets in place of an object or a tombstone.
const deletedObjectType = api.Cache + ".DeletedObject"

// followOptional finds a use of such a parameter's OptionalObj, in a function that tests no field of the parameter.
func followOptional(all *summaries, param *ssa.Parameter) (o outcome) {
	fieldOf := func(v ssa.Value) string {
		path := code.PathOf(v)
		if stores := code.StoresTo(path.Root); path.Root == param || len(stores) == 1 && stores[0].Val == param {
			return path.Fields
		}
		return ""
	}
	for instruction := range code.Instructions(param.Parent()) {
		switch at := instruction.(type) {
		case *ssa.BinOp:
			isPointer := code.IsReference(at.X.Type())
			if isPointer && slices.Contains([]string{"OptionalObj.", "FinalStateUnknown."}, cmp.Or(fieldOf(at.X), fieldOf(at.Y))) {
				return outcome{}
			}
		case *ssa.FieldAddr:
			if o.Panics == nil && fieldOf(at.X) == "OptionalObj." && code.Conditions(at.Block()) == nil {
				o.Panics = new(all.PlaceOf(at.Pos()))
			}
		}
	}
	return o
}
