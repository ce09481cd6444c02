package object

import (
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// An assignment is a store to the object, or a call that changes it in code which is not looked into.
type assignment struct {
	// field is the whole path in the object, or "" if that is not known. A call may change any field below it.
	// callee is "" for a store.
	field, callee string
	values        []operand
	stack         *callStack
	// isAlways says that it lies on every path from the write that wipes the part to one that carries it.
	isAlways bool
}

// assignmentsAt returns those that a statement makes to a part, itself or in the package's helpers.
func (o *Object) assignmentsAt(statement ssa.Instruction, stack *callStack, part Part) (all []assignment) {
	switch at := statement.(type) {
	case *ssa.Store:
		return o.storesOf(o.fieldOf(operand{at.Addr, stack}), operand{at.Val, stack}, stack, map[ssa.Value]bool{})
	case *ssa.MapUpdate:
		return []assignment{{field: o.fieldOf(operand{at.Map, stack}), values: []operand{{at.Key, stack}, {at.Value, stack}}, stack: stack}}
	case ssa.CallInstruction:
		call := code.Describe(at)
		if all = o.assignmentsIn(&callStack{call, stack}, part); all != nil {
			return all
		}
		opaque := assignment{callee: call.Name, values: operandsOf(at, stack), stack: stack}
		if first := call.Arg(1); first != nil && code.IsReference(first.Type()) {
			opaque.field = o.fieldOf(operand{first, stack})
		}
		return []assignment{opaque}
	}
	return nil
}

// storesOf splits the store of a value into one for each field that is set in it, as far as a variable, a literal or the
// only return of a helper shows those.
func (o *Object) storesOf(field string, x operand, stack *callStack, seen map[ssa.Value]bool) (all []assignment) {
	x = x.resolved()
	whole := []assignment{{field: field, values: []operand{x}, stack: stack}}
	if field == "" || seen[x.Value] {
		return whole
	}
	seen[x.Value] = true
	made, index := resultOf(x.Value)
	if call, ok := code.CallOf(made); ok && o.pass.Flow.Info(call.Callee) != nil {
		if inner, exits := (&callStack{call, x.stack}), code.Returns(call.Callee); len(exits) == 1 && !inner.isTooDeep() {
			return o.storesOf(field, operand{exits[0].Results[index], inner}, stack, seen)
		}
	}
	path := code.PathOf(x.Value)
	if variable, ok := path.Root.(*ssa.Alloc); ok && path.Fields == "" {
		for _, store := range code.StoresInto(variable) {
			all = append(all, o.storesOf(field+code.PathOf(store.Addr).Fields, operand{store.Val, x.stack}, stack, seen)...)
		}
	}
	if all == nil {
		return whole
	}
	return all
}

// assignmentsIn returns those of the innermost callee of a stack, or nil if it is not looked into.
func (o *Object) assignmentsIn(stack *callStack, part Part) (all []assignment) {
	helper := o.pass.Flow.Info(stack.Callee)
	if helper == nil || stack.isTooDeep() {
		return nil
	}
	seen := map[ssa.Instruction]bool{}
	for e := range helper.Of(model.Change, model.Carry, model.Clear) {
		isElsewhere := e.Owner != "" && (e.Owner != o.Type || accessStep(e, "").Part&part == 0)
		if statement := helper.Instruction(e.Point); !isElsewhere && !seen[statement] {
			seen[statement], all = true, append(all, o.assignmentsAt(statement, stack, part)...)
		}
	}
	return all
}

// isItself reports whether a value has the object's type, which is all that helpers know it by.
func (o *Object) isItself(x operand) bool { return o.Type != "" && typeOf(x.Value) == o.Type }

// fieldOf returns the path from the object to a value or an address, or "".
func (o *Object) fieldOf(x operand) (path string) {
	for range maxFields {
		if x = x.resolved(); o.isItself(x) {
			return path
		}
		from, field := selection(x.Value)
		if from == nil {
			break
		}
		x.Value, path = from, field+path
	}
	return ""
}

// maxFields ends a walk round variables that are set to each other's fields.
const maxFields = 40
