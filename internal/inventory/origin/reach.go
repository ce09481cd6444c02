package origin

import (
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// This file says whether a run surely comes to a statement.

// A Way says which ways of a branch are taken.
type Way uint8

// The ways.
const (
	// Both is of a test that may go one way in one run and the other way in the next.
	Both Way = iota
	// Either is of a test that can go each way, and keeps to that from run to run.
	Either
	IfTrue
	IfFalse
)

// Reaches reports whether every run that meets no error comes to one of some statements, from the start of their
// function or else after another statement. A run that ends by asking to be retried does not count against that.
// judge says which ways a test goes, and is told whether the run can avoid that test.
func Reaches(after Value, ends []Value, judge func(test Test, isAvoidable bool) Way) bool {
	frame := after.Frame
	blocks, start := frame.Body().Blocks, after.Term().Block
	var goals []int32
	for _, end := range ends {
		if block := end.Term().Block; block != start || end.ID > after.ID {
			goals = append(goals, block)
		}
	}
	leads := leadingTo(blocks, true, goals...)
	// A block is taken to be sure while it is being looked at, since a loop is taken to end.
	isUnsure, isSeen := make([]bool, len(blocks)), make([]bool, len(blocks))
	var isSure func(at int32) bool
	isSure = func(at int32) bool {
		block := blocks[at]
		if isSeen[at] || slices.Contains(goals, at) {
			return !isUnsure[at]
		}
		isSeen[at] = true
		arrives := func(side int) bool { return leads[block.Next[side]] && isSure(block.Next[side]) }
		sure := false
		switch {
		case len(block.Next) == 0:
			sure = block.IsRetried
		case len(block.Next) == 1:
			sure = isSure(block.Next[0])
		case block.Failure != 0:
			sure = isSure(block.Next[2-block.Failure])
		case isSure(block.Next[0]) && isSure(block.Next[1]):
			sure = true
		case arrives(0) || arrives(1):
			switch judge(Test{Value: Value{frame, block.Test}}, canAvoid(blocks, start, at, goals)) {
			case Either:
				sure = true
			case IfTrue:
				sure = arrives(0)
			case IfFalse:
				sure = arrives(1)
			}
		}
		isUnsure[at] = !sure
		return sure
	}
	return canAvoid(blocks, start, -1, goals) && isSure(start)
}

// canAvoid reports whether a run can come to a goal with no error, and without passing one block.
func canAvoid(blocks []graph.Block, start, avoided int32, goals []int32) bool {
	seen := make([]bool, len(blocks))
	for queue := []int32{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if slices.Contains(goals, at) {
			return true
		} else if seen[at] || at == avoided {
			continue
		}
		seen[at] = true
		for side, next := range blocks[at].Next {
			if int32(side)+1 != blocks[at].Failure {
				queue = append(queue, next)
			}
		}
	}
	return false
}
