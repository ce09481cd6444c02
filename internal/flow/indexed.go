package flow

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// The first strings of a list, such as a command's arguments, are told apart where their index is
// constant. Each is a field, beside the Element that holds them all.
const (
	indexKey   = "[#"
	maxIndexed = 16
)

func indexOf(address ssa.Value) (list ssa.Value, key string, ok bool) {
	element, ok := address.(*ssa.IndexAddr)
	if !ok || !isBasic(pointee(element.Type()), types.IsString) {
		return nil, "", false
	}
	index, ok := element.Index.(*ssa.Const)
	if !ok || index.Int64() >= maxIndexed {
		return nil, "", false
	}
	return element.X, indexKey + strconv.FormatInt(index.Int64(), 10) + "]", true
}

// indexed returns the string that a list holds under a key. What was stored at no known index may be there too.
func (u *universe) indexed(list Value, key string) Value {
	i, stored := list.find(key)
	_, hasElements := list.find(Element)
	switch {
	case !stored && !hasElements:
		return u.inherited(list, key)
	case !stored:
		return u.field(list, Element)
	}
	return u.join(list.fields[i].value, u.field(list, Element).edit(func(r *Ref) bool {
		return r.Name != Element && !slices.ContainsFunc(list.fields, func(m member) bool {
			return strings.HasPrefix(m.key, indexKey) && m.value.Has(r.Atom)
		})
	}))
}

// reslice returns a slice of a list. One of strings that starts elsewhere has other indexes, and so is a copy.
func (f *frame) reslice(v *ssa.Slice) Value {
	list, ok := coreType(v.Type()).(*types.Slice)
	if !ok || v.Low == nil || isZeroConst(v.Low) || !isBasic(list.Elem(), types.IsString) {
		return f.value(v.X)
	}
	rest := only(f.allocate(""))
	f.memory.store(f.universe.address(rest, Element), f.memory.elements(f.value(v.X)))
	return rest
}
