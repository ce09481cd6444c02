package transcript

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/summary"
)

// Reachable returns a test for the points that control can reach from p without passing a barrier.
func (t *Function) Reachable(p summary.Point, barriers []summary.Point) func(summary.Point) bool {
	// blocked reports whether a barrier lies in to's block before it, and after from.
	blocked := func(from *summary.Point, to summary.Point) bool {
		return slices.ContainsFunc(barriers, func(barrier summary.Point) bool {
			isAhead := from == nil || from.Before(barrier)
			return isAhead && barrier.Block == to.Block && barrier.Before(to)
		})
	}
	endOf := func(block int32) summary.Point { return summary.Point{Block: block, Instruction: 1 << 30} }
	entered := make([]bool, len(t.Successors))
	var queue []int32
	if !blocked(&p, endOf(p.Block)) {
		queue = append(queue, t.Successors[p.Block]...)
	}
	for len(queue) > 0 {
		block := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if !entered[block] {
			if entered[block] = true; !blocked(nil, endOf(block)) {
				queue = append(queue, t.Successors[block]...)
			}
		}
	}
	return func(q summary.Point) bool {
		isStraightOn := q.Block == p.Block && p.Before(q) && !blocked(&p, q)
		return isStraightOn || entered[q.Block] && !blocked(nil, q)
	}
}

// PrecedesInCall reports whether one call leads to both events, and first may come before second.
func PrecedesInCall(first, second *summary.Event) bool {
	switch {
	case first.Point != second.Point || first == second:
		return false
	case first.From == nil || first.From != second.From || max(first.Index, second.Index) >= len(first.From.Precedes):
		return true
	}
	return first.From.Precedes[first.Index].Has(second.Index)
}
