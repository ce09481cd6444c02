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
}

// Lacking starts a search. What unread code has made is never seen to lack anything.
func (t *Tracer) Lacking(of func(*link.Object) cond.Cond) *Lack {
	return &Lack{t, of, map[register]cond.Cond{}, map[*link.Object]cond.Cond{}}
}

// LackingMember starts a search for lists in which no element is wanted.
func (t *Tracer) LackingMember(isWanted func(*link.Object) bool) *Lack {
	members := t.Lacking(func(o *link.Object) cond.Cond { return cond.If(!isWanted(o)) })
	return t.Lacking(func(list *link.Object) cond.Cond {
		when := cond.Always
		for _, element := range t.Elements(list) {
			if slices.ContainsFunc(t.Content(element), isWanted) {
				when = when.And(members.In(element))
			}
		}
		return when
	})
}

// At returns the condition for a register.
func (l *Lack) At(frame *link.Frame, reg graph.Reg) cond.Cond {
	if reg == 0 {
		return cond.Always
	}
	site := frame.Owner(reg).At(reg)
	return remember(l.t, l.registers, register{site.Frame, reg}, nil, func() cond.Cond { return l.find(site, reg) })
}

func (l *Lack) find(site link.Site, reg graph.Reg) (when cond.Cond) {
	t, f := l.t, site.Frame
	switch {
	case site.Op == graph.Merge && site.Flags&graph.Besides != 0:
		return l.At(f, site.Arg(0)).And(l.At(f, site.Arg(2)))
	case site.Op == graph.Merge:
		for i := 0; i < len(site.Args); i += 2 {
			when = when.Or(l.At(f, site.Args[i]).And(bySettings(t.guard(f, site.Args[i+1]))))
		}
	case site.Op == graph.Param && site.Index > 0:
		for _, edge := range limited(f.Callers) {
			if edge.Op != graph.Escape {
				when = when.Or(l.At(edge.Frame, edge.Arg(int(site.Index))).And(t.ifSeveral(len(f.Callers), edge.Site)))
			}
		}
	case site.Op == graph.Result:
		for _, target := range limited(f.CallAt(site.Arg(0)).Targets) {
			for _, exit := range target.Returns() {
				if exit := target.At(exit); exit.Flags&graph.Failing == 0 {
					when = when.Or(l.At(target, exit.Arg(int(site.Index))).And(bySettings(t.guard(target, exit.Guard))))
				}
			}
		}
	case site.Op == graph.Load && !f.IsRow(reg):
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
		if len(initial) == 0 && !isInElement(cell) {
			when = l.t.outlasts(write{}, later)
		}
		for _, w := range initial {
			when = when.Or(l.written(cell, w).And(l.t.outlasts(write{}, later)))
		}
		for _, w := range later {
			if w.Frame != nil {
				when = when.Or(l.written(cell, w).And(bySettings(l.t.earlier(w.Site))).And(l.t.outlasts(w, later)))
			}
		}
		return when
	})
}

func (l *Lack) written(cell *link.Object, w write) cond.Cond {
	if w.base == nil {
		return l.At(w.Frame, w.Arg(1))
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
			when, tests = when.And(bySettings(t.skips(other.Frame, other.Guard))), tests+1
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

// bySettings leaves out the ways that depend on data, which cond.Unless has put in doubt already.
func bySettings(c cond.Cond) cond.Cond { return cond.WithNo(cond.WithNo(c, cond.Data), cond.Doubt) }
