package code

import (
	"go/constant"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Resolve looks through conversions, assertions, and variables that are set only once.
func Resolve(v ssa.Value) ssa.Value {
	for range maxSteps {
		switch at := v.(type) {
		case *ssa.MakeInterface:
			v = at.X
		case *ssa.ChangeInterface:
			v = at.X
		case *ssa.ChangeType:
			v = at.X
		case *ssa.TypeAssert:
			v = at.X
		case *ssa.Extract:
			assertion, ok := at.Tuple.(*ssa.TypeAssert)
			if !ok || at.Index != 0 {
				return v
			}
			v = assertion.X
		case *ssa.UnOp:
			if at.Op != token.MUL || !IsReference(at.Type()) {
				return v
			}
			stores := StoresTo(at.X)
			if len(stores) != 1 {
				return v
			}
			v = stores[0].Val
		default:
			return v
		}
	}
	return v
}

// maxSteps ends a walk round variables that are set to each other.
const maxSteps = 40

// Variable returns the local variable that an address is, also from inside a closure, or nil.
func Variable(address ssa.Value) *ssa.Alloc {
	for {
		free, ok := address.(*ssa.FreeVar)
		if !ok {
			variable, _ := address.(*ssa.Alloc)
			return variable
		}
		address = Binding(free)
	}
}

// Binding returns what a closure's variable is bound to, or nil.
func Binding(free *ssa.FreeVar) ssa.Value {
	if uses := free.Parent().Referrers(); uses != nil {
		for _, use := range *uses {
			if closure, ok := use.(*ssa.MakeClosure); ok {
				return closure.Bindings[slices.Index(free.Parent().FreeVars, free)]
			}
		}
	}
	return nil
}

// Uses returns the instructions that use a value, and for a variable also those in closures.
func Uses(v ssa.Value) (uses []ssa.Instruction) {
	if v.Referrers() == nil {
		return nil
	}
	for _, use := range *v.Referrers() {
		uses = append(uses, use)
		if closure, ok := use.(*ssa.MakeClosure); ok && slices.Contains(closure.Bindings, v) {
			uses = append(uses, Uses(closure.Fn.(*ssa.Function).FreeVars[slices.Index(closure.Bindings, v)])...)
		}
	}
	return uses
}

// StoresTo returns the assignments to a local variable as a whole, or nothing if code out of sight may make others.
func StoresTo(address ssa.Value) (stores []*ssa.Store) {
	variable := Variable(address)
	if variable == nil {
		return nil
	}
	for _, use := range Uses(variable) {
		switch use := use.(type) {
		case *ssa.Store:
			if Variable(use.Addr) == variable {
				stores = append(stores, use)
			} else if IsReference(Pointee(variable.Type())) {
				return nil
			}
		case ssa.CallInstruction, *ssa.MakeInterface:
			if IsReference(Pointee(variable.Type())) {
				return nil
			}
		}
	}
	return stores
}

// StoresInto returns the stores in sight to a variable, and to its fields and elements. Unlike with StoresTo, there may be others.
func StoresInto(address ssa.Value) (stores []*ssa.Store) {
	for _, use := range Uses(address) {
		switch use := use.(type) {
		case *ssa.Store:
			if use.Val != address {
				stores = append(stores, use)
			}
		case *ssa.FieldAddr, *ssa.IndexAddr:
			stores = append(stores, StoresInto(use.(ssa.Value))...)
		}
	}
	return stores
}

// Element stands in a path for any element of a slice or a map.
const Element = "[]"

// Step returns the value from which v is loaded or selected, and the field or Element if it is selected.
func Step(v ssa.Value) (from ssa.Value, field string) {
	switch at := v.(type) {
	case *ssa.FieldAddr:
		return at.X, FieldName(at.X.Type(), at.Field)
	case *ssa.Field:
		return at.X, FieldName(at.X.Type(), at.Field)
	case *ssa.IndexAddr:
		return at.X, Element
	case *ssa.Index:
		return at.X, Element
	case *ssa.Lookup:
		return at.X, Element
	case *ssa.Slice:
		return at.X, ""
	case *ssa.UnOp:
		if at.Op == token.MUL {
			return at.X, ""
		}
	case *ssa.FreeVar:
		return Binding(at), ""
	}
	return nil, ""
}

// A Path is a value with fields selected from it, each followed by a dot. Pointers on the way are not told from their targets.
type Path struct {
	Root   ssa.Value
	Fields string
}

// PathOf returns the way to a value or an address. Two with the same Path are the same, unless something is assigned between.
func PathOf(v ssa.Value) (p Path) {
	for range maxSteps {
		p.Root = Resolve(v)
		from, field := Step(p.Root)
		if from == nil {
			break
		}
		if v = from; field != "" {
			p.Fields = field + "." + p.Fields
		}
	}
	return p
}

// IsZero reports whether v is a constant nil, false, 0, "" or empty struct.
func IsZero(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	if !ok {
		return false
	}
	switch {
	case c.Value == nil:
		return true
	case c.Value.Kind() == constant.String:
		return constant.StringVal(c.Value) == ""
	case c.Value.Kind() == constant.Bool:
		return !constant.BoolVal(c.Value)
	}
	return constant.Sign(c.Value) == 0
}

// StringConstant returns the text of v, if that is a constant string.
func StringConstant(v ssa.Value) (text string, isConstant bool) {
	c, ok := v.(*ssa.Const)
	if !ok || c.Value == nil || c.Value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(c.Value), true
}

// Unspilled sees through the variable in which a function with defers keeps a result.
func Unspilled(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		for _, instruction := range slices.Backward(load.Block().Instrs) {
			if store, ok := instruction.(*ssa.Store); ok && store.Addr == load.X {
				return store.Val
			}
		}
	}
	return v
}
