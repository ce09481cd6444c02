package object

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
)

// A Restoration says whether a change that a write wipes out is made again.
type Restoration uint8

// The answers, worst first.
const (
	NotRestored Restoration = iota
	// MayBeRestored is for a field whose later value comes from, or goes to, code that is not looked into.
	MayBeRestored
	Restored
)

// RestorationOf looks between a write and those that carry the part. Each field of the change must get the same value
// there, or one that was read from it before the write.
func (o *Object) RestorationOf(change, write Step, part Part) Restoration {
	var later []assignment
	afterWrite, _ := o.After(write)
	for _, again := range afterWrite.Of(Assign, part) {
		if rest, _ := o.After(again); again.IsWith(change) || !rest.Has(Write, part) {
			continue
		}
		without, _ := o.until(write, again.IsWith)
		for _, a := range o.assignmentsAt(o.Func.Instruction(again.Event.Point), nil, part) {
			a.isAlways = again.IsCertain() && !without.Has(Write, part)
			later = append(later, a)
		}
	}
	wiped := o.assignmentsAt(o.Func.Instruction(change.Event.Point), nil, part)
	switch {
	case later == nil, wiped == nil:
		return NotRestored
	case !o.pass.Flow.HasRegisters(): // values that lie in variables cannot be compared
		return MayBeRestored
	}
	worst := Restored
	for _, first := range wiped {
		isSaved := func(x operand) bool { return o.readsBetween(x.Value, first.field, change, write, part) }
		best := NotRestored
		for _, again := range later {
			best = max(best, o.restorationBy(first, again, isSaved))
			if o.mayReplace(first, again, cmp.Or(first.field, change.Field+".")) {
				best = max(best, MayBeRestored)
			}
		}
		worst = min(worst, best)
	}
	return worst
}

// restorationBy judges one later assignment by its values.
func (o *Object) restorationBy(first, again assignment, isSaved func(operand) bool) Restoration {
	mayCover := first.field == "" || strings.HasPrefix(first.field, again.field)
	knowsField := again.field != "" && (again.callee == "" || again.field == first.field)
	isFirstValue := func(x operand) bool {
		return !isConstant(x.Value) && first.callee == "" && o.areSame(first.values, []operand{x}, map[[2]operand]bool{})
	}
	switch {
	case o.areAlike(first, again), mayCover && knowsField && o.isMadeFrom(again.values, isSaved, nil):
		return Restored
	case !mayCover, knowsField:
		return NotRestored
	}
	// Code that may set any field can put back a value that it is given, but not one that has only gone into a message.
	if o.isMadeFrom(again.values, func(x operand) bool { return isSaved(x) || isFirstValue(x) }, computesScalar) {
		return MayBeRestored
	}
	return NotRestored
}

// mayReplace reports whether a store always gives a field a value that owes nothing to its wiped content, and a call hides
// whether that is the first one.
func (o *Object) mayReplace(first, again assignment, field string) bool {
	covers := again.field != "" && again.callee == "" && strings.HasPrefix(field, again.field)
	if !covers || !again.isAlways {
		return false
	}
	isOfObject := func(x operand) bool { return o.fieldOf(x) != "" }
	isWiped := func(x operand) bool { return isOfObject(x) && overlap(o.fieldOf(x), field) }
	isHidden := func(x operand) bool { return isFunctionCall(x) && !isOfObject(x) }
	return !o.isMadeFrom(again.values, isWiped, isOfObject) && o.isMadeFrom(slices.Concat(first.values, again.values), isHidden, isOfObject)
}

func isFunctionCall(x operand) bool {
	call, ok := x.Value.(*ssa.Call)
	if !ok {
		return false
	}
	_, isBuiltin := call.Call.Value.(*ssa.Builtin)
	return !isBuiltin
}

func computesScalar(x operand) bool {
	_, isOperator := x.Value.(*ssa.BinOp)
	return isOperator || isFunctionCall(x) && code.IsScalar(x.Type())
}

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
		if field := o.fieldOf(x); field != "" && !strings.Contains(field, code.Element) {
			return field == o.fieldOf(y)
		}
		seen[[2]operand{x, y}] = true
		return isSameOperation(x.Value, y.Value) && o.areSame(x.inputs(), y.inputs(), seen)
	})
}

// isMadeFrom reports whether any value that goes into some others passes a test. It does not look behind those that pass
// isEnd, which may be nil.
func (o *Object) isMadeFrom(values []operand, test, isEnd func(operand) bool) bool {
	seen := map[operand]bool{}
	for queue := slices.Clone(values); len(queue) > 0; queue = queue[1:] {
		x := queue[0].resolved()
		if seen[x] || o.isItself(x) {
			continue
		}
		if seen[x] = true; test(x) {
			return true
		}
		if isEnd == nil || !isEnd(x) {
			queue = append(queue, x.inputs()...)
		}
	}
	return false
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
			return overlap(o.fieldOf(operand{load, nil}), field)
		}
		return true // a callee does not tell which field it reads
	})
}
