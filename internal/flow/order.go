package flow

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// reachable returns a test for the points that control can reach from p without passing a barrier.
func (b *FuncInfo) reachable(p summary.Point, barriers []summary.Point) func(summary.Point) bool {
	// blocked reports whether a barrier lies in to's block before it, and after from.
	blocked := func(from *summary.Point, to summary.Point) bool {
		return slices.ContainsFunc(barriers, func(barrier summary.Point) bool {
			return barrier.Block == to.Block && barrier.Before(to) && (from == nil || from.Before(barrier))
		})
	}
	endOf := func(block int32) summary.Point { return summary.Point{Block: block, Instruction: 1 << 30} }
	entered := make([]bool, len(b.successors))
	var queue []int32
	if !blocked(&p, endOf(p.Block)) {
		queue = append(queue, b.successors[p.Block]...)
	}
	for len(queue) > 0 {
		block := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if !entered[block] {
			if entered[block] = true; !blocked(nil, endOf(block)) {
				queue = append(queue, b.successors[block]...)
			}
		}
	}
	return func(q summary.Point) bool {
		return q.Block == p.Block && p.Before(q) && !blocked(&p, q) || entered[q.Block] && !blocked(nil, q)
	}
}

// precedesInCall reports whether one call leads to both events, and first may come before second.
func precedesInCall(first, second *summary.Event) bool {
	switch {
	case first.Point != second.Point || first == second:
		return false
	case first.From == nil || first.From != second.From || max(first.Index, second.Index) >= len(first.From.Precedes):
		return true
	}
	return first.From.Precedes[first.Index].Has(second.Index)
}

// MayPrecede reports whether first can happen before second. Paths on which an event in unless
// comes between them do not count; nor, if object is an Alloc, those that make it anew, as a loop does.
func (b *FuncInfo) MayPrecede(first, second *summary.Event, object *domain.Atom, unless ...*summary.Event) bool {
	var barriers []summary.Point
	if birth, ok := b.births[object]; ok {
		barriers = append(barriers, birth)
	}
	for _, e := range unless {
		// In the same call as either, it counts if it can come between.
		afterFirst, beforeSecond := precedesInCall(first, e), precedesInCall(e, second)
		if e.Point == first.Point && afterFirst && (e.Point != second.Point || beforeSecond) ||
			e.Point == second.Point && beforeSecond && e.Point != first.Point {
			return false
		}
		barriers = append(barriers, e.Point)
	}
	return first.Timing != summary.Now && first != second || second.Timing != summary.Now ||
		precedesInCall(first, second) || b.reachable(first.Point, barriers)(second.Point)
}

// Following returns a test for the points that control can reach once the statement at p is over. A path ends with
// the statement at any of ends, and where it makes object anew, if that is an Alloc.
func (b *FuncInfo) Following(p summary.Point, object *domain.Atom, ends []summary.Point) func(summary.Point) bool {
	const lastStep = 1 << 30
	var barriers []summary.Point
	if birth, ok := b.births[object]; ok {
		barriers = append(barriers, birth)
	}
	for _, end := range ends {
		end.Step = lastStep
		barriers = append(barriers, end)
	}
	p.Step = lastStep
	return b.reachable(p, barriers)
}

// End returns the point at which the function has returned, and its deferred calls are made.
func (b *FuncInfo) End() summary.Point {
	return summary.Point{Block: int32(len(b.Func.Blocks)), Instruction: 1 << 30}
}

// LeadsTo reports whether the statement behind second can follow the one behind first, whenever
// the events themselves happen.
func (b *FuncInfo) LeadsTo(first, second *summary.Event) bool {
	return precedesInCall(first, second) || b.reachable(first.Point, nil)(second.Point)
}

// orderOf says, for groups of events that a summary keeps as one, which may precede which.
func (b *FuncInfo) orderOf(groups [][]*summary.Event) []summary.Bitset {
	order := make([]summary.Bitset, len(groups))
	if len(groups) < 2 {
		return order
	}
	// Only the first few of a group are tried as the earlier event: they reach most.
	const tried = 4
	fromBlock := map[int32]func(summary.Point) bool{}
	for i, firsts := range groups {
		for _, first := range firsts[:min(len(firsts), tried)] {
			reached := fromBlock[first.Point.Block]
			if reached == nil {
				reached = b.reachable(summary.Point{Block: first.Point.Block, Instruction: 1 << 30}, nil)
				fromBlock[first.Point.Block] = reached
			}
			for j, seconds := range groups {
				if !order[i].Has(j) && slices.ContainsFunc(seconds, func(second *summary.Event) bool {
					return reached(second.Point) || second.Point.Block == first.Point.Block &&
						(first.Point.Before(second.Point) || precedesInCall(first, second))
				}) {
					order[i].Set(j)
				}
			}
		}
	}
	return order
}
