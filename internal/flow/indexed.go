package flow

import (
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

func indexOf(address ssa.Value) (list ssa.Value, key string, ok bool) {
	element, ok := address.(*ssa.IndexAddr)
	if !ok || !code.IsBasic(pointee(element.Type()), types.IsString) {
		return nil, "", false
	}
	index, ok := element.Index.(*ssa.Const)
	if !ok || index.Int64() >= domain.MaxIndexed {
		return nil, "", false
	}
	return element.X, domain.IndexKey + strconv.FormatInt(index.Int64(), 10) + "]", true
}

// reslice returns a slice of a list. One of strings that starts elsewhere has other indexes, and so is a copy.
func (f *frame) reslice(v *ssa.Slice) domain.Value {
	list, ok := code.CoreType(v.Type()).(*types.Slice)
	if !ok || v.Low == nil || code.IsZero(v.Low) || !code.IsBasic(list.Elem(), types.IsString) {
		return f.value(v.X)
	}
	rest := domain.Only(f.allocate(""))
	f.memory.store(f.universe.Address(rest, model.Element), f.memory.elements(f.value(v.X)))
	return rest
}
