package flow

import (
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/flow/transcript"
)

// MayPrecede reports whether first can happen before second. Paths on which an event in unless
// comes between them do not count; nor, if object is an Alloc, those that make it anew, as a loop does.
func (b *FuncInfo) MayPrecede(first, second *summary.Event, object *domain.Atom, unless ...*summary.Event) bool {
	var barriers []summary.Point
	if birth, ok := b.transcript.Births[object]; ok {
		barriers = append(barriers, birth)
	}
	for _, e := range unless {
		// In the same call as either, it counts if it can come between.
		afterFirst, beforeSecond := transcript.PrecedesInCall(first, e), transcript.PrecedesInCall(e, second)
		withFirst, withSecond := e.Point == first.Point, e.Point == second.Point
		isTooEarly, isTooLate := withFirst && !afterFirst, withSecond && !beforeSecond
		isWithEither := withFirst || withSecond
		if isWithEither && !isTooEarly && !isTooLate {
			return false
		}
		barriers = append(barriers, e.Point)
	}
	isUnordered := second.Timing != summary.Now || first.Timing != summary.Now && first != second
	return isUnordered || transcript.PrecedesInCall(first, second) || b.transcript.Reachable(first.Point, barriers)(second.Point)
}

// Following returns a test for the points that control can reach once the statement at p is over. A path ends with
// the statement at any of ends, and where it makes object anew, if that is an Alloc.
func (b *FuncInfo) Following(p summary.Point, object *domain.Atom, ends []summary.Point) func(summary.Point) bool {
	const lastStep = 1 << 30
	var barriers []summary.Point
	if birth, ok := b.transcript.Births[object]; ok {
		barriers = append(barriers, birth)
	}
	for _, end := range ends {
		end.Step = lastStep
		barriers = append(barriers, end)
	}
	p.Step = lastStep
	return b.transcript.Reachable(p, barriers)
}

// End returns the point at which the function has returned, and its deferred calls are made.
func (b *FuncInfo) End() summary.Point {
	return summary.Point{Block: int32(len(b.Func.Blocks)), Instruction: 1 << 30}
}

// LeadsTo reports whether the statement behind second can follow the one behind first, whenever
// the events themselves happen.
func (b *FuncInfo) LeadsTo(first, second *summary.Event) bool {
	return transcript.PrecedesInCall(first, second) || b.transcript.Reachable(first.Point, nil)(second.Point)
}
