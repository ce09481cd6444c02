package trace

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// This file finds when an option is left out. Holds and Stored say that it may be there, and the opposite of that says too
// little: one caller may pass it and another not, or a later store may take it away.

// A Lack walks back from a reference to the ways on which it is nil, or points to something without what is wanted.
// It gives only the ways that it sees, so its answer is added to the opposite of Holds, and does not replace that.
type Lack struct {
	t *Tracer
	// of returns the condition under which one object is without it.
	of        func(*link.Object) cond.Cond
	registers map[register]cond.Cond
	cells     map[*link.Object]cond.Cond
	// filled goes on with the search past a test that stops what is nil or empty. It is nil in that search itself.
	filled *Lack
}

// Lacking starts a search. What unread code has made is never seen to lack anything.
func (t *Tracer) Lacking(of func(*link.Object) cond.Cond) *Lack {
	ofFilled := func(o *link.Object) cond.Cond { return of(o).And(cond.If(!o.IsUnused())) }
	filled := &Lack{t, ofFilled, map[register]cond.Cond{}, map[*link.Object]cond.Cond{}, nil}
	return &Lack{t, of, map[register]cond.Cond{}, map[*link.Object]cond.Cond{}, filled}
}

// LackingValue starts a search for nil.
func (t *Tracer) LackingValue() *Lack {
	return t.Lacking(func(*link.Object) cond.Cond { return nil })
}

// LackingMember starts a search for lists in which no element is wanted.
func (t *Tracer) LackingMember(isWanted func(*link.Object) bool) *Lack {
	members := t.Lacking(func(o *link.Object) cond.Cond { return cond.If(!isWanted(o)) })
	return t.Lacking(func(list *link.Object) cond.Cond {
		when := cond.Always
		for _, element := range t.Elements(list) {
			switch {
			case !slices.ContainsFunc(t.Content(element), isWanted):
			case element.Name == graph.AnyKey: // its stores go to different elements
				return nil
			default:
				when = when.And(members.In(element))
			}
		}
		return when
	})
}

// Given returns the condition for a value that a statement uses.
func (l *Lack) Given(user link.Site, reg graph.Reg) cond.Cond {
	return l.past(user.Frame, user.Guard, true, user.Frame.Objects(reg)).at(user.Frame, reg)
}

// past returns the search that goes on where a guard has an outcome. That may show a reference to some objects to be set.
func (l *Lack) past(frame *link.Frame, guard graph.Reg, outcome bool, objects []*link.Object) *Lack {
	if l.filled != nil && showsFilled(frame.At(guard), outcome, objects) {
		return l.filled
	}
	return l
}

func showsFilled(test link.Site, outcome bool, objects []*link.Object) bool {
	switch f := test.Frame; test.Op {
	case graph.Not:
		return showsFilled(f.At(test.Arg(0)), !outcome, objects)
	case graph.And:
		return showsFilled(f.At(test.Arg(0)), outcome, objects) || showsFilled(f.At(test.Arg(1)), outcome, objects)
	case graph.IsNil, graph.IsEmpty:
		tested := f.Objects(test.Arg(0))
		isOfValue := len(tested) == 0 || slices.ContainsFunc(tested, func(o *link.Object) bool { return slices.Contains(objects, o) })
		return !outcome && isOfValue
	}
	return false
}

func (l *Lack) at(frame *link.Frame, reg graph.Reg) cond.Cond {
	if reg == 0 {
		return cond.If(l.filled != nil)
	}
	site := frame.Owner(reg).At(reg)
	return remember(l.t, l.registers, register{site.Frame, reg}, nil, func() cond.Cond { return l.find(site, reg) })
}

// merged takes a loop to run at least once. What it starts with counts only by way of what a turn makes of it.
func (l *Lack) merged(merge link.Site, reg graph.Reg) cond.Cond {
	f := merge.Frame
	ways := func(areTurns bool) (when cond.Cond, found bool) {
		for i := 0; i < len(merge.Args); i += 2 {
			if value, guard := merge.Args[i], merge.Args[i+1]; leadsBackTo(f.At(value), merge.Instr, 0) == areTurns {
				found, when = true, when.Or(l.past(f, guard, true, f.Objects(reg)).at(f, value).And(BySettings(l.t.guard(f, guard))))
			}
		}
		return when, found
	}
	first, _ := ways(false)
	l.registers[register{f, reg}] = first
	if later, isLoop := ways(true); isLoop {
		return later
	}
	return first
}

// maxMerges bounds the branches and appends that are looked through in one turn of a loop.
const maxMerges = 6

func leadsBackTo(value link.Site, merge *graph.Instr, depth int) bool {
	if value.Instr == merge || value.Op != graph.Merge || depth > maxMerges {
		return value.Instr == merge
	}
	for i := 0; i < len(value.Args); i += 2 {
		if leadsBackTo(value.Frame.At(value.Args[i]), merge, depth+1) {
			return true
		}
	}
	return false
}

func (l *Lack) find(site link.Site, reg graph.Reg) (when cond.Cond) {
	t, f := l.t, site.Frame
	switch {
	case site.Op == graph.Merge && site.Flags&graph.Besides != 0:
		return l.at(f, site.Arg(0)).And(l.at(f, site.Arg(2)))
	case site.Op == graph.Merge:
		return l.merged(site, reg)
	case site.Op == graph.Param && site.Index > 0:
		for _, edge := range limited(f.Callers) {
			if edge.Op != graph.Escape {
				when = when.Or(l.Given(edge.Site, edge.Arg(int(site.Index))).And(t.ifSeveral(len(f.Callers), edge.Site)))
			}
		}
	case site.Op == graph.Result:
		for _, target := range limited(f.CallAt(site.Arg(0)).Targets) {
			for _, exit := range target.Returns() {
				if exit := target.At(exit); exit.Flags&graph.Failing == 0 {
					when = when.Or(l.Given(exit, exit.Arg(int(site.Index))).And(BySettings(t.guard(target, exit.Guard))))
				}
			}
		}
	case site.Op == graph.Load && (f.IsRow(reg) || f.At(site.Arg(0)).Op == graph.Element): // another turn of its loop may give what is wanted
	case site.Op == graph.Load:
		for _, cell := range limited(f.Objects(site.Arg(0))) {
			when = when.Or(l.In(cell).And(t.Holds(f, site.Arg(0), cell)))
		}
	case site.Op == graph.New, site.Op == graph.Box:
		for _, o := range f.Objects(reg) {
			when = when.Or(l.of(o))
		}
	}
	return when
}

// In returns the condition for a variable or a field.
func (l *Lack) In(cell *link.Object) cond.Cond {
	if cell.IsForeign || len(cell.Writers)+len(cell.Bases) > maxWays {
		return nil
	}
	return remember(l.t, l.cells, cell, nil, func() (when cond.Cond) {
		initial, later, _ := writesTo(cell)
		l := l
		for _, w := range later { // as one that gives a default
			if w.Frame != nil {
				l = l.past(w.Frame, w.Guard, false, l.t.Content(cell))
			}
		}
		if len(initial) == 0 && !isInElement(cell) {
			when = l.at(nil, 0).And(l.t.outlasts(write{}, later))
		}
		for _, w := range initial {
			when = when.Or(l.written(cell, w).And(l.t.outlasts(write{}, later)))
		}
		for _, w := range later {
			if w.Frame != nil {
				when = when.Or(l.written(cell, w).And(BySettings(l.t.earlier(w.Site))).And(l.t.outlasts(w, later)))
			}
		}
		return when
	})
}

func (l *Lack) written(cell *link.Object, w write) cond.Cond {
	if w.base == nil {
		return l.Given(w.Site, w.Arg(1))
	}
	copied := w.base
	for !slices.Contains(cell.Writers, w.Site) {
		cell, copied = cell.Parent, copied.Parent
	}
	return l.In(w.base).And(l.t.Holds(w.Frame, w.Arg(1), copied))
}

// outlasts returns the condition under which none of the writes that may follow one is made. The zero write is a cell's first.
func (t *Tracer) outlasts(w write, later []write) cond.Cond {
	when, tests := cond.Always, 0
	if w.Frame != nil && w.Guard != 0 {
		tests++
	}
	for _, other := range later {
		if other.Frame == nil {
			return nil
		}
		if isEarlier := other.Frame == w.Frame && !isBefore(w.Pos, other.Pos); !isEarlier {
			when, tests = when.And(BySettings(t.skips(other.Frame, other.Guard))), tests+1
		}
	}
	// Each test may fail for some caller, though not all for the same one.
	if tests > 1 && !hasSetting(when) {
		return when.And(cond.On(cond.Doubt, overwritten))
	}
	return when
}

// skips returns the condition under which a guard may fail.
func (t *Tracer) skips(frame *link.Frame, guard graph.Reg) cond.Cond {
	switch test := frame.At(guard); {
	case guard == 0, test.Op == graph.Or:
		return nil
	case test.Op == graph.And:
		return t.skips(frame, test.Arg(0)).Or(t.skips(frame, test.Arg(1)))
	}
	return t.Truth(frame, guard, false)
}

// BySettings leaves out the ways that depend on data, which cond.Unless has put in doubt already.
func BySettings(c cond.Cond) cond.Cond { return cond.WithNo(cond.WithNo(c, cond.Data), cond.Doubt) }
