package graph

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// noteLabelLimit puts true in a field that keeps a cache to some labels, since the selector itself is not followed.
func (b *builder) noteLabelLimit(in *ssa.Store) {
	place, isField := in.Addr.(*ssa.FieldAddr)
	if !isField || code.IsZero(in.Val) || !api.LimitsByLabel(model.TypeName(place.X.Type())+"."+fieldOf(place.X, place.Field).Name()) {
		return
	}
	var flags Flags
	if isInitial(in) {
		flags = Initial
	}
	b.store(b.field(b.value(place.X), fieldOf(place.X, place.Field).Name()), operand{b.constant("true"), types.Typ[types.Bool]}, flags)
}
