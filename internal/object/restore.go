package object

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
)

// IsRestored reports whether a change that a write wipes out may be made again, before a write that carries it.
func (o *Object) IsRestored(change, write Step, part Part) bool {
	afterChange, _ := o.After(change)
	isSaved := afterChange.Where(func(s Step) bool { return s.Is(Read, part) && o.leadsTo(s, write) }) != nil
	later, _ := o.After(write)
	return slices.ContainsFunc(later.Of(Assign, part), func(again Step) bool {
		rest, _ := o.After(again)
		if again.Event == change.Event || !rest.Has(Write, part) {
			return false
		}
		first, second := o.fieldsOf(change), o.fieldsOf(again)
		if first != "" && second != "" {
			return strings.HasPrefix(first, second)
		}
		// A callee does not tell which field it sets.
		if isSame, isKnown := o.haveSameArguments(change, again); isKnown {
			return isSaved || isSame
		}
		return isSaved || again.Event.Origin == change.Event.Origin
	})
}

func (o *Object) leadsTo(first, second Step) bool {
	return o.Func.Following(first.Event.Point, o.Atom, nil)(second.Event.Point)
}

// fieldsOf returns the whole path of a step that is one of the function's own assignments, or "".
func (o *Object) fieldsOf(s Step) string {
	if store, ok := o.Func.Instruction(s.Event.Point).(*ssa.Store); ok {
		return code.PathOf(store.Addr).Fields
	}
	return ""
}

// haveSameArguments compares the statements of two steps. isKnown is false unless they call one function.
func (o *Object) haveSameArguments(first, second Step) (areSame, isKnown bool) {
	a, isCall := code.CallOf(o.Func.Instruction(first.Event.Point))
	b, isCallToo := code.CallOf(o.Func.Instruction(second.Event.Point))
	if !isCall || !isCallToo || a.Name == "" || a.Name != b.Name {
		return false, false
	}
	isSame := func(x, y ssa.Value) bool {
		constant, isConstant := x.(*ssa.Const)
		return x == y || x != nil && y != nil && (code.PathOf(x) == code.PathOf(y) || isConstant && constant.String() == y.String())
	}
	return slices.EqualFunc(a.Args, b.Args, isSame), true
}
