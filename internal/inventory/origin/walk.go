package origin

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// The bounds on one question: the steps back from a value and from a test, the fields in a path, and the calls that it enters.
const (
	maxSteps     = 10_000
	maxTestSteps = 500
	maxFields    = 14
	maxCalls     = 12
)

type walk struct {
	*Finder
	origins []Origin
	// choices are the Choices and the statements that pick among them. way has those that lead to the present step.
	choices []Test
	way     *way

	seen   map[cursor]bool
	found  map[Origin]bool
	chosen map[Test]bool
	// contexts has the question's own stack for each frame on it, for a walk that comes back there through memory.
	contexts map[*link.Frame]*Stack
	// isEnough tells an origin after which the rest does not matter. It may be nil.
	isEnough func(Origin) bool
	// steps are those that are left.
	steps int
	// followsPointers says that it also matters where a pointer is kept, and not only what it points to.
	followsPointers bool
	// isCertainOnly ends each way at the first branch.
	isCertainOnly bool
	stacks        map[Stack]*Stack
}

func (f *Finder) newWalk() *walk {
	return &walk{Finder: f, seen: map[cursor]bool{}, found: map[Origin]bool{}, chosen: map[Test]bool{}, stacks: map[Stack]*Stack{}}
}

// A cursor asks for what lies at a path in a value.
type cursor struct {
	Value
	stack *Stack
	path  string
	// object is the type of the innermost API object on the path, and field the rest of the path from there.
	object, field       string
	isCertain, isRemote bool
}

func (c cursor) to(v Value) cursor {
	c.Value = v
	return c
}

// whole asks for all of another value.
func (c cursor) whole(v Value) cursor {
	return cursor{Value: v, stack: c.stack, isCertain: c.isCertain, isRemote: c.isRemote}
}

func (w *walk) add(o Origin) {
	if !w.found[o] {
		w.found[o], o.way = true, w.way
		if w.origins = append(w.origins, o); w.isEnough != nil && w.isEnough(o) {
			w.steps = 0
		}
	}
}

// through takes a step that depends on a Choice or a statement, whose tests are found only if they are asked for.
// What picks a whole API object says nothing about which of its fields is taken, and is left out.
func (w *walk) through(choice Test, from, to cursor, selected Value) {
	if from.object != "" {
		w.visit(to, selected)
		return
	}
	if !w.chosen[choice] {
		w.chosen[choice], w.choices = true, append(w.choices, choice)
	}
	w.way = &way{choice.Value, w.way}
	w.visit(to, selected)
	w.way = w.way.before
}

// from walks back from a cursor, for so many steps.
func (w *walk) from(c cursor, steps int) {
	w.steps = steps
	w.visit(c, Value{})
}

// visit takes one step back. selected is where the last field of the path was selected.
func (w *walk) visit(c cursor, selected Value) {
	if isSkipped := w.isCertainOnly && !c.isCertain; c.ID == 0 || isSkipped || w.seen[c] {
		return
	}
	if w.steps--; w.steps < 0 || strings.Count(c.path, ".") > maxFields {
		w.add(Origin{})
		return
	}
	w.seen[c] = true
	term := c.Term()
	if c.stack == nil {
		c.stack = w.contexts[c.Frame]
	}
	if term.Type != "" && c.object == "" {
		c.object, c.field = term.Type, c.path
	}
	if term.Form == graph.Selection && (c.path == "" || selected.ID == 0) {
		selected = c.Value
	}
	if !w.knowsCall(c) {
		objects, areAll := w.objects(c.Value)
		for _, o := range objects {
			in, prefix := holderOf(o)
			inner := c
			inner.path, inner.isCertain = prefix+c.path, c.isCertain && len(objects) == 1
			w.read(in, inner, selected)
		}
		isLoaded := term.Form == graph.Alias || term.Form == graph.Selection
		if goesOn := w.followsPointers && isLoaded; areAll && !goesOn {
			return
		}
	}
	w.step(c, selected)
}

// knowsCall reports whether the stack tells a value's way better than the linker, which may have joined several calls.
func (w *walk) knowsCall(c cursor) bool {
	switch term := c.Term(); term.Form {
	case graph.Parameter:
		return c.stack != nil && term.Index > 0
	case graph.Outcome:
		_, isOpaque := Targets(c.Arg(0))
		return !isOpaque
	}
	return false
}

func (w *walk) step(c cursor, selected Value) {
	switch term := c.Term(); term.Form {
	case graph.Literal:
		w.add(Origin{Class: Constant, Text: term.Text})
	case graph.Allocation:
		w.read(holder{local: c.Value}, c, selected)
	case graph.PackageVariable:
		w.add(Origin{Class: Library, Text: term.Text})
	case graph.Selection:
		c.path = term.Text + "." + c.path
		w.visit(c.to(c.Arg(0)), selected)
	case graph.Alias:
		w.visit(c.to(c.Arg(0)), selected)
	case graph.Choice, graph.Union:
		c.isCertain = false
		for i := range term.Args {
			if term.Form == graph.Choice {
				w.through(Test{c.Value, c.stack}, c, c.to(c.Arg(i)), selected)
			} else {
				w.visit(c.to(c.Arg(i)), selected)
			}
		}
	case graph.Computation, graph.Negation, graph.Comparison, graph.Closure:
		w.operands(c, c.Value)
	case graph.Parameter:
		w.parameter(c, selected)
	case graph.Captured:
		bindings, areAll := w.bindings(c.Value)
		for _, binding := range bindings {
			c.stack = unwound(c.stack, binding.Frame)
			w.visit(c.to(binding), selected)
		}
		if !areAll {
			w.end(c, nil, selected)
		}
	case graph.Outcome:
		w.outcome(c, selected)
	}
}

func (w *walk) operands(c cursor, of Value) {
	for i := range of.Term().Args {
		w.visit(c.whole(of.Arg(i)), Value{})
	}
}

// unwound returns the part of a stack that leads to a frame which is on it, or else nil.
func unwound(stack *Stack, frame *link.Frame) *Stack {
	for ; stack != nil; stack = stack.Outer {
		if stack.Call.Frame == frame {
			return stack.Outer
		}
	}
	return nil
}

// end notes a value that comes from outside the project's code.
func (w *walk) end(c cursor, fetched *link.Object, selected Value) {
	o, path := Origin{Class: Field, Type: c.object, Object: fetched, At: selected, IsRemote: c.isRemote}, c.field
	if c.object == "" {
		if path = c.path; fetched == nil {
			o.Class = Lost
		}
	}
	path, o.IsPresence = strings.CutSuffix(strings.TrimPrefix(path, "Items."+graph.AnyElement+"."), graph.Presence+".")
	o.Text = spelled(path)
	w.add(o)
}

func (w *walk) parameter(c cursor, selected Value) {
	index := int(c.Term().Index)
	if stack := c.stack; stack != nil && stack.runs(c.Frame) {
		c.stack = stack.Outer
		w.visit(c.to(stack.Call.Arg(index)), selected)
		return
	}
	if c.stack = nil; len(c.Frame.Callers) == 0 {
		w.end(c, nil, selected)
	}
	c.isCertain = c.isCertain && len(c.Frame.Callers) == 1
	for _, edge := range c.Frame.Callers {
		if call, ok := w.At(edge.Site); ok {
			w.visit(c.to(call.Arg(index)), selected)
			continue
		}
		// A generic function can only pass on what it is given. Any other library may pass anything.
		cause := edge.Cause()
		if cause == nil || edge.Op == graph.Escape || c.object != "" {
			w.end(c, nil, selected)
		} else if call, ok := w.At(cause.Site); ok {
			w.operands(c, call)
		} else {
			w.end(c, nil, selected)
		}
	}
}

func (w *walk) outcome(c cursor, selected Value) {
	call := c.Arg(0)
	targets, isOpaque := Targets(call)
	if isOpaque {
		w.opaque(c, call, selected)
		if result := (holder{local: c.Value}); w.storesTo(result) != nil {
			w.read(result, c, selected)
		}
	}
	if targets == nil {
		return
	}
	inner := c
	if inner.stack = w.push(call, c.stack); inner.stack.depth > maxCalls {
		inner.stack = nil
	}
	for _, target := range targets {
		exits := slices.Collect(Values(target, graph.Exit))
		inner.isCertain = c.isCertain && len(targets) == 1 && len(exits) == 1
		for _, exit := range exits {
			w.through(Test{exit, inner.stack}, c, inner.to(exit.Arg(int(c.Term().Index))), selected)
		}
	}
}

// push returns the same pointer for the same chain of calls, so that cursors can be compared.
func (w *walk) push(call Value, outer *Stack) *Stack {
	stack := Stack{Call: call, Outer: outer, depth: 1}
	if outer != nil {
		stack.depth += outer.depth
	}
	if w.stacks[stack] == nil {
		w.stacks[stack] = &stack
	}
	return w.stacks[stack]
}

// opaque follows the result of a call whose code is not read.
func (w *walk) opaque(c cursor, call Value, selected Value) {
	term := call.Term()
	callee := call.Frame.At(term.Reg).Callee
	isRequest := callee != nil && callee.Op.Class == api.Sends
	if c.object != "" {
		var reply *link.Object
		if isRequest {
			reply = call.Frame.CallAt(term.Reg).Made(0)
		}
		w.end(c, reply, selected)
		return
	}
	w.add(Origin{Class: Library, Text: term.Text, IsCertain: c.isCertain})
	// The answer to a request comes from the server, and the time from a clock.
	if !isRequest && !api.TellsTime(term.Text) {
		c.isCertain = c.isCertain && api.KeepsTime(term.Text)
		answersItself := !api.IsRepeatable(term.Text) && !api.IsOfContainer(term.Text)
		c.isRemote = c.isRemote || term.Arg(0) != 0 && answersItself
		w.operands(c, call)
	}
	// A context, a client or a logger that it is given may hold anything.
	if slices.Contains(term.Args[1:], 0) && !isRequest {
		w.add(Origin{})
	}
	if callee != nil && callee.Op.Step == api.TakesFromContext {
		w.boxed(c, selected)
	}
}

// boxed follows what the linker knows to be in an interface, back to where it is put there.
func (w *walk) boxed(c cursor, selected Value) {
	boxes := c.Frame.Objects(c.Term().Reg)
	if len(boxes) == 0 {
		w.add(Origin{})
	}
	for _, box := range boxes {
		if made, ok := w.At(box.Site); ok {
			w.visit(cursor{Value: made, path: c.path}, selected)
		} else {
			w.add(Origin{})
		}
	}
}

// read follows the stores to a variable, and what the server or a decoder puts there.
func (w *walk) read(in holder, c cursor, selected Value) {
	var overlapping []store
	for _, s := range w.storesTo(in) {
		if strings.HasPrefix(c.path, s.path) || strings.HasPrefix(s.path, c.path) {
			overlapping = append(overlapping, s)
		}
	}
	made, _ := w.allocationOf(in)
	for _, s := range overlapping {
		if w.steps < 0 {
			w.add(Origin{})
			break
		}
		stored := cursor{Value: s.Arg(1), stack: c.stack, isRemote: c.isRemote, path: c.path[min(len(s.path), len(c.path)):]}
		if s.Frame != c.Frame {
			stored.stack = unwound(c.stack, s.Frame)
		}
		isFirst := made.Frame == s.Frame && made.Term().Block == s.Term().Block
		if c.isCertain && isFirst {
			stored.isCertain = s.Term().Index == 0 && !slices.ContainsFunc(overlapping, s.isReplacedBy)
		}
		if made.Frame != s.Frame && in.object != nil {
			w.add(Origin{Class: Shared, Object: in.object, At: s.Value})
		}
		if isFirst {
			w.visitFirst(s, overlapping, c, stored, selected)
		} else {
			w.through(Test{s.Value, stored.stack}, c, stored, selected)
		}
	}
	// A variable that the linker leaves out may be filled through a pointer that is kept in another.
	if in.object == nil && w.storesTo(in) == nil {
		w.add(Origin{})
	}
	if in.object == nil || in.object.IsForeign {
		return
	}
	if goType := in.object.Type.Name(); c.object == "" && w.isKind(goType) {
		c.object, c.field = goType, c.path
	}
	// The reply to a write has what was sent, and what the server has filled in besides.
	if in.object.IsFetched() || overlapping == nil && isRefilled(in.object) {
		w.end(c, in.object, selected)
	} else if isDecoded(in.object) {
		w.end(c, nil, selected)
	}
}

// visitFirst follows the value that a variable starts with. The tests before the stores that replace it decide whether it is taken.
func (w *walk) visitFirst(first store, all []store, from, to cursor, selected Value) {
	before := w.way
	for _, s := range all {
		isRival := s.Frame == first.Frame && s.path == first.path && s.Term().Block != first.Term().Block
		if isRival && from.object == "" {
			w.way = &way{s.Value, w.way}
		}
	}
	w.visit(to, selected)
	w.way = before
}

func isRefilled(o *link.Object) bool {
	return slices.ContainsFunc(o.Uses, func(use link.Use) bool { return use.Callee != nil && use.Callee.Op.Refills })
}

func isDecoded(o *link.Object) bool {
	return slices.ContainsFunc(o.Bases, func(base *link.Object) bool { return base.IsDecoded() && base.Call.Step() == api.Decodes })
}
