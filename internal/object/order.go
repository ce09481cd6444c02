package object

import (
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/models"
)

// After returns the steps of the statements that can follow a step's, and whether the function can then return.
func (o *Object) After(start Step) (steps Steps, returns bool) {
	return o.until(start, func(Step) bool { return false })
}

// UntilRefilled is After for the paths on which no reply of the server has yet overwritten the object. The write
// that ends a path is among the steps.
func (o *Object) UntilRefilled(start Step) (steps Steps, returns bool) {
	return o.until(start, func(s Step) bool {
		isReply := s.Is(Write, Whole) && s.Refills
		return isReply && s.IsCertain() && !o.IsElement()
	})
}

func (o *Object) until(start Step, isEnd func(Step) bool) (steps Steps, returns bool) {
	var ends []summary.Point
	for _, s := range o.Steps.Where(isEnd) {
		ends = append(ends, s.Event.Point)
	}
	reaches := o.Func.Following(start.Event.Point, o.Atom, ends)
	return o.Steps.Where(func(s Step) bool { return reaches(s.Event.Point) }), reaches(o.Func.End())
}

// MayPrecede reports whether one request or Own can happen before another, also within one call.
func (o *Object) MayPrecede(first, second Step) bool {
	return o.Func.MayPrecede(first.Event, second.Event, o.Atom)
}

// Beside returns the steps whose order against a step is not known: the others of its statement, and those of
// callbacks and goroutines.
func (o *Object) Beside(step Step) Steps {
	return o.Steps.Where(func(s Step) bool { return s.Event != step.Event && (s.IsWith(step) || !s.IsNow()) })
}

// Before returns the steps that are over on every path to another's statement.
func (o *Object) Before(step Step) Steps {
	return o.Steps.Where(func(s Step) bool {
		if !s.IsCertain() || s.IsWith(step) {
			return false
		}
		return !o.Func.Following(summary.Point{Instruction: -2}, nil, []summary.Point{s.Event.Point})(step.Event.Point)
	})
}

// Call returns the call that makes a request, if the function itself spells it out.
func (o *Object) Call(s Step) (code.Call, bool) {
	call, ok := o.Func.Instruction(s.Event.Point).(*ssa.Call)
	isByOtherCode := s.Event.Inherited || s.Event.InCallback
	if !ok || isByOtherCode || !s.IsNow() {
		return code.Call{}, false
	}
	return code.Describe(call), true
}

// IsQuietBetween reports whether one step always comes before another, and nothing at all can be changed on the way.
// Unlike the steps, that also rules out a change through another name for a part of the object.
func (o *Object) IsQuietBetween(first, last Step) bool {
	from, to := o.Func.Instruction(first.Event.Point), o.Func.Instruction(last.Event.Point)
	if from == nil || to == nil || !code.Precedes(from, to) {
		return false
	}
	quiet := true
	code.After(from, func(next ssa.Instruction) bool {
		quiet = quiet && (next == to || o.isQuiet(next))
		return quiet && next != to
	})
	return quiet
}

func (o *Object) isQuiet(instruction ssa.Instruction) bool {
	switch at := instruction.(type) {
	case *ssa.MapUpdate, *ssa.Go:
		return false
	case *ssa.Store:
		list, ok := code.PathOf(at.Addr).Root.(*ssa.Alloc)
		return ok && list.Comment == "varargs"
	case ssa.CallInstruction:
		call := code.Describe(at)
		preparesRequest := call.Package == api.Client && (call.Arg(0) == nil || call.Method == "Status")
		if call.OnlyReports() || preparesRequest {
			return true
		}
		return !models.Load().IsModelled(call.Package) && o.Func.DoesNothing(at)
	}
	return true
}
