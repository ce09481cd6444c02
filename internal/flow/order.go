package flow

import "slices"

func (p point) sameInstruction(q point) bool {
	return p.block == q.block && p.instruction == q.instruction
}

func (p point) before(q point) bool {
	return p.instruction < q.instruction || p.instruction == q.instruction && p.step < q.step
}

// reachable returns a test for the points that control can reach from p without passing a barrier.
func (b *Body) reachable(p point, barriers []point) func(point) bool {
	// blocked reports whether a barrier lies in to's block before it, and after from.
	blocked := func(from *point, to point) bool {
		return slices.ContainsFunc(barriers, func(barrier point) bool {
			return barrier.block == to.block && barrier.before(to) && (from == nil || from.before(barrier))
		})
	}
	endOf := func(block int32) point { return point{block: block, instruction: 1 << 30} }
	entered := make([]bool, len(b.successors))
	var queue []int32
	if !blocked(&p, endOf(p.block)) {
		queue = append(queue, b.successors[p.block]...)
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
	return func(q point) bool {
		return q.block == p.block && p.before(q) && !blocked(&p, q) || entered[q.block] && !blocked(nil, q)
	}
}

// precedesInCall reports whether one call leads to both events, and first may come before second.
func precedesInCall(first, second *Event) bool {
	switch {
	case first.point != second.point || first == second:
		return false
	case first.from == nil || first.from != second.from || max(first.index, second.index) >= len(first.from.precedes):
		return true
	}
	return first.from.precedes[first.index].has(second.index)
}

// MayPrecede reports whether first can happen before second. Paths on which an event in unless
// comes between them do not count; nor, if object is a Site, those that make it anew, as a loop does.
func (b *Body) MayPrecede(first, second *Event, object *Atom, unless ...*Event) bool {
	var barriers []point
	if birth, ok := b.births[object]; ok {
		barriers = append(barriers, birth)
	}
	for _, e := range unless {
		// In the same call as either, it counts if it can come between.
		afterFirst, beforeSecond := precedesInCall(first, e), precedesInCall(e, second)
		if e.point == first.point && afterFirst && (e.point != second.point || beforeSecond) ||
			e.point == second.point && beforeSecond && e.point != first.point {
			return false
		}
		barriers = append(barriers, e.point)
	}
	return first.Timing != Now && first != second || second.Timing != Now ||
		precedesInCall(first, second) || b.reachable(first.point, barriers)(second.point)
}

// LeadsTo reports whether the statement behind second can follow the one behind first, whenever
// the events themselves happen.
func (b *Body) LeadsTo(first, second *Event) bool {
	return precedesInCall(first, second) || b.reachable(first.point, nil)(second.point)
}

// orderOf says, for groups of events that a summary keeps as one, which may precede which.
func (b *Body) orderOf(groups [][]*Event) []bitset {
	order := make([]bitset, len(groups))
	if len(groups) < 2 {
		return order
	}
	// Only the first few of a group are tried as the earlier event: they reach most.
	const tried = 4
	fromBlock := map[int32]func(point) bool{}
	for i, firsts := range groups {
		for _, first := range firsts[:min(len(firsts), tried)] {
			reached := fromBlock[first.point.block]
			if reached == nil {
				reached = b.reachable(point{block: first.point.block, instruction: 1 << 30}, nil)
				fromBlock[first.point.block] = reached
			}
			for j, seconds := range groups {
				if !order[i].has(j) && slices.ContainsFunc(seconds, func(second *Event) bool {
					return reached(second.point) || second.point.block == first.point.block &&
						(first.point.before(second.point) || precedesInCall(first, second))
				}) {
					order[i].set(j)
				}
			}
		}
	}
	return order
}
