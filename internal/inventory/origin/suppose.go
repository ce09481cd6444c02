package origin

import (
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// A Supposition says how some plain tests come out. Its methods tell what may still happen then.
type Supposition func(Test) (holds, isKnown bool)

// An edge leads from one block of a function to the next. The first block is entered from none.
type edge struct{ from, to int32 }

const noBlock = -1

// A course has the edges that one call of a function may take.
type course struct {
	supposed Supposition
	stack    *Stack
	start    int32
	edges    map[edge]bool
	blocks   map[int32]bool
}

// Statements returns those of a form that may run in a frame.
func (s Supposition) Statements(frame *link.Frame, form graph.Form) []Value {
	return s.courseOf(frame, 0, nil).statements(frame, form)
}

// CallsAfter returns those that may follow a statement in its function, or are deferred there.
func (s Supposition) CallsAfter(statement Value) []Value {
	start := statement.Term().Block
	later := s.courseOf(statement.Frame, start, nil).statements(statement.Frame, graph.Invocation)
	if !IsInLoop(statement) {
		later = slices.DeleteFunc(later, func(call Value) bool { return call.Term().Block == start && call.ID <= statement.ID })
	}
	for call := range Values(statement.Frame, graph.Invocation) {
		if call.Term().Index == 1 {
			later = append(later, call)
		}
	}
	return later
}

// MayReturnTrue reports whether a function with one boolean result may.
func (s Supposition) MayReturnTrue(frame *link.Frame) bool { return s.mayReturn(frame, nil, 0, true) }

func (s Supposition) mayReturn(frame *link.Frame, stack *Stack, result int, want bool) bool {
	if frame.Body() == nil {
		return true
	}
	c := s.courseOf(frame, 0, stack)
	return slices.ContainsFunc(c.statements(frame, graph.Exit), func(exit Value) bool { return c.mayBe(exit.Arg(result), want, nil) })
}

// courseOf repeats its pass until that adds no edge, since a test that is kept in a variable depends on the edges before it.
func (s Supposition) courseOf(frame *link.Frame, start int32, stack *Stack) *course {
	c := &course{s, stack, start, map[edge]bool{{noBlock, start}: true}, map[int32]bool{start: true}}
	if frame.Body() == nil {
		return c
	}
	blocks := frame.Body().Blocks
	order := make([]int32, len(blocks))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return int(blocks[a].Rank - blocks[b].Rank) })
	for known := 0; known < len(c.edges); {
		known = len(c.edges)
		for _, from := range order {
			for side, to := range blocks[from].Next {
				isNew := c.blocks[from] && !c.edges[edge{from, to}]
				if isNew && c.mayBe(Value{frame, blocks[from].Test}, side == 0, nil) {
					c.edges[edge{from, to}], c.blocks[to] = true, true
				}
			}
		}
	}
	return c
}

func (c *course) statements(frame *link.Frame, form graph.Form) []Value {
	return slices.DeleteFunc(slices.Collect(Values(frame, form)), func(v Value) bool { return !c.blocks[v.Term().Block] })
}

// mayBe reports whether a boolean may have a value. within has the Choices that it is an operand of.
func (c *course) mayBe(v Value, want bool, within []Value) bool {
	if v.ID == 0 {
		return true
	}
	if holds, isKnown := c.supposed(Test{v, c.stack}); isKnown {
		return holds == want
	}
	switch term := v.Term(); term.Form {
	case graph.Literal:
		return (term.Index == 1) == want
	case graph.Negation:
		return c.mayBe(v.Arg(0), !want, within)
	case graph.Choice:
		if len(within) > maxCalls || slices.Contains(within, v) {
			return true
		}
		return slices.ContainsFunc(v.operands(), func(operand Value) bool {
			return c.mayPick(v, operand) && c.mayBe(operand, want, append(slices.Clip(within), v))
		})
	case graph.Outcome:
		return c.calleeMayReturn(v, want)
	}
	return true
}

func (c *course) mayPick(choice, operand Value) bool {
	if c.start != 0 { // the choice may have been made before the start
		return true
	}
	if operand.Term().Form == graph.Literal {
		return c.edges[edge{operand.Term().Block, choice.Term().Block}]
	}
	return c.blocks[operand.Term().Block]
}

// maxSupposedCalls bounds the helpers within helpers that are looked into for one test.
const maxSupposedCalls = 3

func (c *course) calleeMayReturn(outcome Value, want bool) bool {
	call := outcome.Arg(0)
	stack := &Stack{Call: call, Outer: c.stack, depth: 1}
	if c.stack != nil {
		stack.depth += c.stack.depth
	}
	targets, isOpaque := Targets(call)
	if isOpaque || stack.depth > maxSupposedCalls {
		return true
	}
	return slices.ContainsFunc(targets, func(target *link.Frame) bool {
		return c.supposed.mayReturn(target, stack, int(outcome.Term().Index), want)
	})
}
