package origin

import (
	"iter"
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// This file says which branches decide whether a statement runs.

// A Test is the condition of a branch, in a chain of calls.
type Test struct {
	Value
	Stack *Stack
}

// A position is a question about a block: which tests lead to it, to so many levels, or with none which pick among the ways to it.
type position struct {
	body    *graph.Body
	block   int32
	nesting int
}

// maxNesting bounds the tests whose own deciders are looked for, since each takes a pass over the function.
const maxNesting = 32

// Guards returns the tests in a statement's function that have a way which does not lead to it. For a Choice, they are
// the tests that pick among its operands.
func (f *Finder) Guards(v Value) []Value { return f.testsBefore(v, 1) }

// Deciders returns the Guards, and the tests that those lie behind.
func (f *Finder) Deciders(v Value) []Value { return f.testsBefore(v, maxNesting) }

func (f *Finder) testsBefore(v Value, nesting int) (tests []Value) {
	at := position{v.Frame.Body(), v.Term().Block, nesting}
	if v.Term().Form == graph.Choice {
		at.nesting = 0
	}
	ids, known := f.deciders[at]
	switch {
	case known:
	case at.nesting == 0:
		ids = pickers(at.body.Blocks, at.block)
	default:
		ids = deciders(at.body.Blocks, at.block, nesting)
	}
	f.deciders[at] = ids
	for _, id := range ids {
		tests = append(tests, Value{v.Frame, id})
	}
	return tests
}

func deciders(blocks []graph.Block, of int32, nesting int) (tests []graph.TermID) {
	isDecider := make([]bool, len(blocks))
	for queue, n := []int32{of}, 0; len(queue) > 0 && n < nesting; queue, n = queue[1:], n+1 {
		// A continue skips the statement in one turn of a loop. A return from an earlier loop skips it only because that goes round.
		once, ever := leadingTo(blocks, false, queue[0]), leadingTo(blocks, true, queue[0])
		for i, block := range blocks {
			if block.Test == 0 || isDecider[i] {
				continue
			}
			leadsOn := func(next int32) bool { return once[next] && blocks[next].Rank > block.Rank }
			if leadsOn(block.Next[0]) == leadsOn(block.Next[1]) && ever[block.Next[0]] == ever[block.Next[1]] {
				continue
			}
			isDecider[i], tests, queue = true, append(tests, block.Test), append(queue, int32(i))
		}
	}
	return tests
}

// leadingTo tells for each block whether it is one of some, or leads to one.
func leadingTo(blocks []graph.Block, goesRound bool, ends ...int32) []bool {
	before := make([][]int32, len(blocks))
	for i, block := range blocks {
		for _, next := range block.Next {
			if goesRound || blocks[next].Rank > block.Rank {
				before[next] = append(before[next], int32(i))
			}
		}
	}
	leads := make([]bool, len(blocks))
	for queue := slices.Clone(ends); len(queue) > 0; queue = queue[1:] {
		if !leads[queue[0]] {
			leads[queue[0]], queue = true, append(queue, before[queue[0]]...)
		}
	}
	return leads
}

// pickers returns the tests between the place where the ways to a Choice part and the Choice itself.
func pickers(blocks []graph.Block, join int32) (tests []graph.TermID) {
	var ways [][]bool
	for i, block := range blocks {
		if slices.Contains(block.Next, join) {
			ways = append(ways, leadingTo(blocks, false, int32(i)))
		}
	}
	for _, block := range blocks {
		parts := func(leads []bool) bool { return leads[block.Next[0]] != leads[block.Next[1]] }
		if block.Test == 0 {
			continue
		}
		isOnSomeWay := func(next int32) bool {
			return slices.ContainsFunc(ways, func(leads []bool) bool { return leads[next] })
		}
		bothJoin := isOnSomeWay(block.Next[0]) && isOnSomeWay(block.Next[1])
		if slices.Contains(block.Next, join) || bothJoin && slices.ContainsFunc(ways, parts) {
			tests = append(tests, block.Test)
		}
	}
	return tests
}

// Plain returns a test without its negations, and without the helpers that only return another. It says whether the
// two are opposites.
func Plain(test Test) (plain Test, isNegated bool) {
	for range maxCalls {
		switch test.Term().Form {
		case graph.Negation:
			test.Value, isNegated = test.Arg(0), !isNegated
			continue
		case graph.Outcome:
			targets, isOpaque := Targets(test.Arg(0))
			if isOpaque || len(targets) > 1 {
				break
			}
			if exits := slices.Collect(Values(targets[0], graph.Exit)); len(exits) == 1 {
				test = Test{exits[0].Arg(int(test.Term().Index)), &Stack{Call: test.Arg(0), Outer: test.Stack}}
				continue
			}
		}
		break
	}
	return test, isNegated
}

// Comparisons visits the values of a frame that test some others: with an operator, as a map's key, or in a library's predicate.
func Comparisons(frame *link.Frame) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for comparison := range Values(frame, graph.Comparison) {
			if comparison.Term().Text != graph.OfErrors && !yield(comparison) {
				return
			}
		}
		for outcome := range Values(frame, graph.Outcome) {
			if _, isOpaque := Targets(outcome.Arg(0)); isOpaque && outcome.Term().Text == graph.Boolean && !yield(outcome) {
				return
			}
		}
	}
}

// Tests returns those of a frame's branches.
func Tests(frame *link.Frame) (tests []Value) {
	if frame.Body() == nil {
		return nil
	}
	for _, block := range frame.Body().Blocks {
		if block.Test != 0 && block.Failure == 0 {
			tests = append(tests, Value{frame, block.Test})
		}
	}
	return tests
}

// Selects reports whether a value is a field with one of some names, or is computed from one and from constants.
func Selects(v Value, fields ...string) bool {
	for {
		switch term := v.Term(); {
		case term.Form == graph.Selection && term.Text != graph.Presence:
			return slices.Contains(fields, term.Text)
		case term.Form == graph.Selection, term.Form == graph.Computation && v.Arg(1).Term().Form <= graph.Literal:
			v = v.Arg(0)
		default:
			return false
		}
	}
}

// AsksIfSet reports whether a test only asks if a value is there, or if there is an error.
func AsksIfSet(test Value) bool {
	plain, _ := Plain(Test{Value: test})
	term := plain.Term()
	testsPresence := term.Form == graph.Selection && term.Text == graph.Presence
	return testsPresence || term.Form == graph.Comparison && term.Text == graph.OfErrors
}

// IsInLoop reports whether a statement can run again before its function returns.
func IsInLoop(v Value) bool {
	blocks := v.Frame.Body().Blocks
	leads := leadingTo(blocks, true, v.Term().Block)
	return slices.ContainsFunc(blocks[v.Term().Block].Next, func(next int32) bool { return leads[next] })
}
