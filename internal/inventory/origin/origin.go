// Package origin says what a value of a linked binary is made from: which fields of which API objects, which
// constants, and which calls of libraries. It also says which tests decide whether a statement runs.
//
// It takes a backward slice on demand, over the terms of a [graph.Body], with an access path and a stack of calls. The
// linker gives it the call graph and tells it which stores can reach which variable. It knows no order among stores.
//
// An answer is an upper bound. The result of unread code is taken to be made from all its arguments, and wherever the
// walk ends early, at a counted bound or in code out of sight, the answer has a [Lost] origin. What is not seen is a store
// that a dependency makes through a pointer other than its first argument.
package origin

import (
	"iter"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// A Class says what an origin is.
type Class uint8

// The classes.
const (
	Lost Class = iota
	Constant
	// A Field is a part of an object that comes from the server, or of a reconciler's request.
	Field
	// A Library has computed the value, perhaps from more than its arguments.
	Library
	// A Shared variable has held the value. Another function than the one that makes it stores to it.
	Shared
)

// An Origin is one thing that goes into a value.
type Origin struct {
	Class Class
	// Text is a constant, the name of a library's function, or a path of fields such as "Spec.Selector". Paths leave
	// out ObjectMeta and the elements of lists, and that of a whole object is empty.
	Text string
	// Type is the Go type of the object that has a Field, if that is known. It may be that of a list of them.
	Type string
	// Object is the variable that a Field is fetched into, if that is known, or the Shared one.
	Object *link.Object
	// At is where a Field is selected, or a Shared variable is stored to.
	At Value
	// IsPresence says that it only matters whether the Field is set.
	IsPresence bool
	// IsCertain says that no branch and no later store puts something else in its place.
	IsCertain bool
	// IsRemote says that a Field has only gone into a method with state of its own, such as a client of some other API.
	IsRemote bool

	// way has the Choices and the statements on the way to a Field.
	way *way
}

type way struct {
	choice Value
	before *way
}

// IsWithin reports whether it is a Field at or below a path.
func (o Origin) IsWithin(path string) bool {
	return o.Class == Field && strings.HasPrefix(o.Text+".", path+".")
}

// A Value is a term in one frame. The zero Value is none.
type Value struct {
	Frame *link.Frame
	ID    graph.TermID
}

// Term returns what the function does there.
func (v Value) Term() *graph.Term { return &v.Frame.Body().Terms[v.ID] }

// Arg returns an operand.
func (v Value) Arg(i int) Value { return Value{v.Frame, v.Term().Arg(i)} }

func (v Value) operands() (operands []Value) {
	for _, id := range v.Term().Args {
		operands = append(operands, Value{v.Frame, id})
	}
	return operands
}

// Site returns its place in the form that the linker has.
func (v Value) Site() link.Site {
	return link.Site{Frame: v.Frame, Instr: &graph.Instr{Pos: v.Term().Pos}}
}

// Values visits the terms of a frame that have a form.
func Values(frame *link.Frame, form graph.Form) func(yield func(Value) bool) {
	return func(yield func(Value) bool) {
		if frame.Body() == nil {
			return
		}
		for id := range frame.Body().Terms {
			if frame.Body().Terms[id].Form == form && !yield(Value{frame, graph.TermID(id)}) {
				return
			}
		}
	}
}

// A Stack is a chain of calls that leads to a frame, innermost first. Past its end, or if it is nil, any caller counts.
type Stack struct {
	Call  Value
	Outer *Stack
	depth int
}

// StackOf returns that of some calls, the innermost of which is first.
func StackOf(calls []Value) (stack *Stack) {
	for _, call := range slices.Backward(calls) {
		stack = &Stack{Call: call, Outer: stack}
	}
	return stack
}

// runs reports whether the innermost call is one of a frame, and not of a library that calls it back.
func (s *Stack) runs(frame *link.Frame) bool {
	targets, _ := Targets(s.Call)
	return slices.Contains(targets, frame)
}

// A Finder answers for one binary.
type Finder struct {
	program *link.Program
	// isKind tells the Go types of API objects and of their lists.
	isKind func(goType string) bool
	// terms has, for each function, the term of each instruction that calls, allocates, or makes a closure or a box.
	terms      map[*graph.Function]map[*graph.Instr]graph.TermID
	stores     map[holder][]store
	compared   map[Value][][]Origin
	influences map[Value][]Origin
	deciders   map[position][]graph.TermID
}

// New returns a Finder, which does no work until it is asked.
func New(program *link.Program, isKind func(goType string) bool) *Finder {
	return &Finder{
		program: program, isKind: isKind, terms: map[*graph.Function]map[*graph.Instr]graph.TermID{},
		compared: map[Value][][]Origin{}, influences: map[Value][]Origin{}, deciders: map[position][]graph.TermID{},
	}
}

// At returns the term of an instruction that calls, allocates, or makes a closure or a box, if its function has a body.
func (f *Finder) At(site link.Site) (Value, bool) {
	if site.Frame == nil || site.Frame.Body() == nil {
		return Value{}, false
	}
	fn := site.Frame.Function
	if f.terms[fn] == nil {
		f.terms[fn] = map[*graph.Instr]graph.TermID{}
		for id, term := range fn.Body().Terms {
			// Several terms may have one register. The first of them makes its value.
			in := &fn.Code()[term.Reg]
			isMaker := in.Op == graph.Box || slices.Contains([]graph.Form{graph.Invocation, graph.Allocation, graph.Closure}, term.Form)
			if isMaker && term.Reg != 0 && f.terms[fn][in] == 0 {
				f.terms[fn][in] = graph.TermID(id)
			}
		}
	}
	id, known := f.terms[fn][site.Instr]
	return Value{site.Frame.Base(), id}, known
}

// Targets returns the frames that an Invocation runs, and whether it may also run code that has no body.
func Targets(invocation Value) (targets []*link.Frame, isOpaque bool) {
	if invocation.Term().Reg == 0 {
		return nil, true
	}
	call := invocation.Frame.CallAt(invocation.Term().Reg)
	for _, part := range append(slices.Clip(call.Rows), call) {
		isOpaque = isOpaque || part.IsUnread
		for _, target := range part.Targets {
			if target.Body() == nil {
				isOpaque = true
			} else if !slices.Contains(targets, target) {
				targets = append(targets, target)
			}
		}
	}
	return targets, isOpaque || targets == nil
}

// Of returns the origins of what lies at a path of fields in a value, or with no path of all that is in it.
func (f *Finder) Of(v Value, stack *Stack, path ...string) []Origin {
	w := f.newWalk()
	w.contexts = map[*link.Frame]*Stack{}
	for frame, rest := v.Frame, stack; rest != nil; frame, rest = rest.Call.Frame, rest.Outer {
		w.contexts[frame] = rest
	}
	w.from(cursor{Value: v, stack: stack, path: joined(path), isCertain: true}, maxSteps)
	return w.origins
}

// Certain returns the origins of a value that no branch and no later store replaces. It takes far fewer steps than Of.
func (f *Finder) Certain(v Value) []Origin {
	w := f.newWalk()
	w.isCertainOnly = true
	w.from(cursor{Value: v, isCertain: true}, maxSteps)
	return w.origins
}

// Until is Of for all of a value, and ends early at an origin that settles the question.
func (f *Finder) Until(v Value, isEnough func(Origin) bool) []Origin {
	w := f.newWalk()
	w.isEnough = isEnough
	w.from(cursor{Value: v}, maxSteps)
	return w.origins
}

// Compared returns the origins of each operand of a test. It is for a search through all tests, and so does not go as far back as Of.
func (f *Finder) Compared(test Value) [][]Origin {
	operands, known := f.compared[test]
	if known {
		return operands
	}
	values := []Value{test}
	if form := test.Term().Form; form == graph.Comparison {
		values = test.operands()
	} else if form == graph.Outcome {
		if _, isOpaque := Targets(test.Arg(0)); isOpaque {
			values = test.Arg(0).operands()
		}
	}
	for _, v := range values {
		w := f.newWalk()
		w.from(cursor{Value: v}, maxTestSteps)
		operands = append(operands, w.origins)
	}
	f.compared[test] = operands
	return operands
}

// maxSearched bounds the tests that one Search looks into.
const maxSearched = 3000

// Search reports whether the operands of any of the tests of some frames pass. isKnown is false if it gave up first.
func (f *Finder) Search(frames []*link.Frame, tests func(*link.Frame) iter.Seq[Value], passes func([][]Origin) bool) (found, isKnown bool) {
	left := maxSearched
	for _, frame := range frames {
		for test := range tests(frame) {
			if left--; left < 0 {
				return false, false
			}
			if passes(f.Compared(test)) {
				return true, true
			}
		}
	}
	return false, true
}

// Influences returns the origins of a test, those of the tests that pick among them, and so on, nearest first.
func (f *Finder) Influences(test Value) []Origin {
	origins, known := f.influences[test]
	if known {
		return origins
	}
	w := f.newWalk()
	w.followsPointers = true
	w.from(cursor{Value: test}, maxTestSteps)
	for i := 0; i < len(w.choices); i++ {
		if len(w.seen) > maxSteps {
			w.add(Origin{})
			break
		}
		for _, picker := range f.Deciders(w.choices[i].Value) {
			w.from(cursor{Value: picker, stack: w.choices[i].Stack}, maxTestSteps)
		}
	}
	f.influences[test] = w.origins
	return w.origins
}

// Pickers returns the tests that pick a Field in place of other origins, on the first way to it that is found.
func (f *Finder) Pickers(field Origin) (tests []Value) {
	for way := field.way; way != nil; way = way.before {
		tests = append(tests, f.Guards(way.choice)...)
	}
	return tests
}

// joined puts a dot after each field, so that a path is a prefix of just the paths below it.
func joined(fields []string) (path string) {
	for _, field := range fields {
		path += field + "."
	}
	return path
}

// spelled returns a joined path as an Origin has it.
func spelled(path string) string {
	return strings.TrimSuffix(strings.ReplaceAll(path, graph.AnyElement+".", ""), ".")
}
