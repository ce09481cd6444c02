package object

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// IsRestored reports whether a change that a write wipes out may be made again, before a write that carries it. Each
// field must get the same value, or one that was read from it before the write.
func (o *Object) IsRestored(change, write Step, part Part) bool {
	var later []assignment
	afterWrite, _ := o.After(write)
	for _, again := range afterWrite.Of(Assign, part) {
		if rest, _ := o.After(again); !again.IsWith(change) && rest.Has(Write, part) {
			later = append(later, o.assignmentsAt(o.Func.Instruction(again.Event.Point), nil, part)...)
		}
	}
	if !o.pass.Flow.HasRegisters() { // values that lie in variables cannot be compared
		return len(later) > 0
	}
	isLost := func(first assignment) bool {
		isSaved := func(v ssa.Value) bool { return o.readsBetween(v, first.field, change, write, part) }
		return !slices.ContainsFunc(later, func(again assignment) bool {
			mayCover := first.field == "" || strings.HasPrefix(first.field, again.field)
			return o.areAlike(first, again) || mayCover && o.isMadeFrom(again.values, isSaved, map[operand]bool{})
		})
	}
	wiped := o.assignmentsAt(o.Func.Instruction(change.Event.Point), nil, part)
	return len(wiped) > 0 && !slices.ContainsFunc(wiped, isLost)
}

// An assignment is a store to the object, or a call that changes it in code which is not looked into.
type assignment struct {
	// field is the whole path in the object, or "" if that is not known. callee is "" for a store.
	field, callee string
	values        []operand
	stack         *callStack
}

// assignmentsAt returns those that a statement makes to a part, itself or in the package's helpers.
func (o *Object) assignmentsAt(statement ssa.Instruction, stack *callStack, part Part) (all []assignment) {
	switch at := statement.(type) {
	case *ssa.Store:
		field := o.fieldOf(operand{at.Addr, stack})
		if literal, ok := code.PathOf(at.Val).Root.(*ssa.Alloc); ok && literal.Comment == "complit" && code.PathOf(at.Val).Fields == "" {
			for _, store := range storesInto(literal) {
				all = append(all, assignment{field + code.PathOf(store.Addr).Fields, "", []operand{{store.Val, stack}}, stack})
			}
		}
		return append(all, assignment{field, "", []operand{{at.Val, stack}}, stack})
	case *ssa.MapUpdate:
		return []assignment{{o.fieldOf(operand{at.Map, stack}), "", []operand{{at.Key, stack}, {at.Value, stack}}, stack}}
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
		from, field := code.Step(x.Value)
		if from == nil {
			break
		}
		if x.Value = from; field != "" {
			path = field + "." + path
		}
	}
	return ""
}

// maxFields ends a walk round variables that are set to each other's fields.
const maxFields = 40

// areAlike reports whether two assignments give one field the same values. A helper that both pass through must
// have the same arguments, since those may pick among its assignments.
func (o *Object) areAlike(a, b assignment) bool {
	seen := map[[2]operand]bool{}
	if a.field != b.field || a.callee != b.callee || !o.areSame(a.values, b.values, seen) {
		return false
	}
	for x, y := a.stack, b.stack; x != nil && y != nil && x.Callee == y.Callee; x, y = x.outer, y.outer {
		if !o.areSame(operandsOf(x.CallInstruction, x.outer), operandsOf(y.CallInstruction, y.outer), seen) {
			return false
		}
	}
	return true
}

// areSame reports whether the values of two lists are computed in the same way, each from the same inputs.
func (o *Object) areSame(first, second []operand, seen map[[2]operand]bool) bool {
	return slices.EqualFunc(first, second, func(x, y operand) bool {
		x, y = x.resolved(), y.resolved()
		if x == y || seen[[2]operand{x, y}] || o.isItself(x) && o.isItself(y) {
			return true
		}
		seen[[2]operand{x, y}] = true
		return isSameOperation(x.Value, y.Value) && o.areSame(x.inputs(), y.inputs(), seen)
	})
}

// isMadeFrom reports whether any value that goes into some others passes a test.
func (o *Object) isMadeFrom(values []operand, test func(ssa.Value) bool, seen map[operand]bool) bool {
	return slices.ContainsFunc(values, func(x operand) bool {
		if x = x.resolved(); seen[x] || o.isItself(x) {
			return false
		}
		seen[x] = true
		return test(x.Value) || o.isMadeFrom(x.inputs(), test, seen)
	})
}

// readsBetween reports whether a value is read from a field, or from anywhere in the part if that is "", after a change and
// before a write.
func (o *Object) readsBetween(v ssa.Value, field string, change, write Step, part Part) bool {
	afterChange, _ := o.After(change)
	return slices.ContainsFunc(afterChange.Of(Read|Copy, part), func(read Step) bool {
		at, isValue := o.Func.Instruction(read.Event.Point).(ssa.Value)
		if !isValue || at != v || !o.Func.Following(read.Event.Point, o.Atom, nil)(write.Event.Point) {
			return false
		}
		if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
			from := o.fieldOf(operand{load, nil})
			return strings.HasPrefix(from, field) || strings.HasPrefix(field, from)
		}
		return true // a callee does not tell which field it reads
	})
}
