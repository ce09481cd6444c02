package trace

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// This file finds under which settings a reference points to one of its objects, by walking back to where that is made.

type holder struct {
	register
	object *link.Object
}

// maxWays bounds the callers or the stores that are looked at for one step.
const maxWays = 16

// Holds returns the condition under which a register may point to an object.
func (t *Tracer) Holds(frame *link.Frame, reg graph.Reg, o *link.Object) cond.Cond {
	if reg == 0 || frame.IsRow(reg) {
		return cond.Always
	}
	site := frame.Owner(reg).At(reg)
	if !site.Frame.Has(reg, o) {
		return t.exists(o)
	}
	return remember(t, t.holding, holder{register{site.Frame, reg}, o}, cond.Sometimes, func() cond.Cond { return t.findHolding(site, o) })
}

// exists is the answer where the way of an object is not followed.
func (t *Tracer) exists(o *link.Object) cond.Cond {
	if t.rough == nil {
		return cond.Always
	}
	return t.earlier(o.Root().Site)
}

// may is Holds for one of several ways, which may not be one that the object takes.
func (t *Tracer) may(frame *link.Frame, reg graph.Reg, o *link.Object, way func() cond.Cond) cond.Cond {
	if !frame.Has(reg, o) {
		return nil
	}
	return t.Holds(frame, reg, o).And(way())
}

func (t *Tracer) findHolding(site link.Site, o *link.Object) (when cond.Cond) {
	f, found := site.Frame, false
	add := func(frame *link.Frame, reg graph.Reg, way func() cond.Cond) {
		found = found || frame.Has(reg, o)
		when = when.Or(t.may(frame, reg, o, way))
	}
	switch site.Op {
	case graph.Merge:
		isInAll := true
		for i := 0; i < len(site.Args); i += 2 {
			isInAll = isInAll && f.Has(site.Args[i], o)
		}
		for i := 0; i < len(site.Args); i += 2 {
			// A list that a loop appends to is its own operand, which adds nothing.
			if isBuiltOn(f, site.Args[i], site.Instr, o, 0) {
				continue
			}
			add(f, site.Args[i], func() cond.Cond {
				if isInAll {
					return cond.Always
				}
				return t.guard(f, site.Args[i+1])
			})
		}
	case graph.Param:
		for _, edge := range limited(f.Callers) {
			if edge.Op != graph.Escape && (site.Index > 0 || edge.Op == graph.Call) {
				add(edge.Frame, edge.Arg(int(site.Index)), func() cond.Cond { return t.ifSeveral(len(f.Callers), edge.Site) })
			} else if site.Index == 0 {
				return cond.Always // the edge has the condition
			}
		}
	case graph.Result:
		for _, target := range limited(f.CallAt(site.Arg(0)).Targets) {
			for _, reg := range target.Returns() {
				add(target, target.At(reg).Arg(int(site.Index)), func() cond.Cond { return t.guard(target, target.At(reg).Guard) })
			}
		}
	case graph.Narrow:
		return t.Holds(f, site.Arg(0), o)
	case graph.Field:
		if o.Parent != nil {
			return t.Holds(f, site.Arg(0), o.Parent)
		}
	case graph.Element:
		if o.Parent != nil {
			return t.Holds(f, site.Arg(0), o.Parent).And(t.picked(site, o))
		}
	case graph.Load:
		return t.loadHolds(site, o)
	case graph.New, graph.Box, graph.Func, graph.Global, graph.Outside:
		return cond.Always
	}
	if !found {
		return t.exists(o)
	}
	return when
}

// isBuiltOn reports whether an object can be in a register only because it is in a Merge.
func isBuiltOn(frame *link.Frame, reg graph.Reg, merge *graph.Instr, o *link.Object, depth int) bool {
	in := frame.At(reg)
	if in.Instr == merge || reg == 0 || in.Op != graph.Merge || depth > 4 {
		return in.Instr == merge
	}
	for i := 0; i < len(in.Args); i += 2 {
		if frame.Has(in.Args[i], o) && !isBuiltOn(frame, in.Args[i], merge, o, depth+1) {
			return false
		}
	}
	return true
}

func limited[T any](ways []T) []T {
	if len(ways) > maxWays {
		return nil
	}
	return ways
}

func (t *Tracer) ifSeveral(ways int, site link.Site) cond.Cond {
	if ways == 1 {
		return cond.Always
	}
	// A closure runs only if the function that makes it does, though the way to its call may be too crowded to show that.
	if closures := site.Frame.Base().Closures; len(closures) == 1 {
		return t.earlier(site).And(t.earlier(link.Site{Frame: closures[0].Frame, Instr: &graph.Instr{}}))
	}
	return t.earlier(site)
}

func (t *Tracer) loadHolds(load link.Site, o *link.Object) (when cond.Cond) {
	f, address := load.Frame, load.Arg(0)
	if f.ShapeOf(load.Instr) == graph.Struct {
		return t.Holds(f, address, o)
	}
	cells := slices.DeleteFunc(slices.Clone(f.Objects(address)), func(cell *link.Object) bool { return !t.HasContent(cell, o) })
	if len(cells) == 0 || len(cells) > maxWays {
		return t.exists(o)
	}
	for _, cell := range cells {
		when = when.Or(t.Holds(f, address, cell).And(t.stored(cell, o, f.At(address), 0)))
	}
	return when
}

// Stored returns the condition under which a variable or a field may point to an object.
func (t *Tracer) Stored(cell, o *link.Object) cond.Cond {
	return rememberOutermost(t, t.storing, [2]*link.Object{cell, o}, func() cond.Cond { return t.stored(cell, o, link.Site{}, 0) })
}

func (t *Tracer) stored(cell, o *link.Object, lookup link.Site, depth int) (when cond.Cond) {
	if cell == o || depth > 4 || len(cell.Bases) > maxWays {
		return t.exists(o)
	}
	found := false
	for _, w := range cell.Writers {
		if !w.Frame.Has(w.Arg(1), o) || isAppendedTo(w, cell, o) {
			continue
		}
		way := t.Holds(w.Frame, w.Arg(1), o)
		if w.Flags&graph.Initial == 0 {
			way = way.And(t.earlier(w))
		}
		if isReplacedDefault(w, cell) {
			way = way.And(cond.On(cond.Doubt, overwritten))
		}
		isByKey := lookup.Instr != nil && lookup.Op == graph.Element && len(lookup.Args) > 1
		if isByKey && cell.Name == graph.AnyKey && w.Arg(2) != 0 {
			way = way.And(matches(t.Values(lookup.Frame, lookup.Arg(1)), t.Values(w.Frame, w.Arg(2))))
		}
		found, when = true, when.Or(way)
	}
	for _, base := range cell.Bases {
		if t.HasContent(base, o) {
			way := t.stored(base, o, lookup, depth+1)
			if w := copyOf(cell, base); w.Frame != nil && w.Flags&graph.Initial == 0 {
				way = way.And(t.earlier(w))
			}
			found, when = true, when.Or(way)
		}
	}
	if !found {
		return t.exists(o)
	}
	return when
}

// isReplacedDefault reports whether a store only gives a default, in whose place its function at once puts an optional
// argument that every caller passes.
func isReplacedDefault(first link.Site, cell *link.Object) bool {
	return first.Guard == 0 && slices.ContainsFunc(cell.Writers, func(second link.Site) bool {
		if second.Guard == 0 || second.Frame != first.Frame || second.Arg(0) != first.Arg(0) {
			return false
		}
		guard := second.Frame.At(second.Guard)
		test := second.Frame.At(guard.Arg(0))
		asksIfGiven := guard.Op == graph.Not && test.Op == graph.IsNil
		return asksIfGiven && isAlwaysGiven(second.Frame.At(test.Arg(0)), 0) && followsUnread(first, second)
	})
}

// maxPassing bounds the functions through which an optional argument is followed back.
const maxPassing = 5

// isAlwaysGiven reports whether a value is a client that a library has made, or a parameter for which each caller passes one.
func isAlwaysGiven(value link.Site, depth int) bool {
	switch callers := value.Frame.Base().Callers; {
	case value.Op == graph.Result:
		maker := value.Frame.CallAt(value.Arg(0))
		return len(maker.Targets) == 0 && maker.Step().MakesClient()
	case value.Op == graph.Param && depth < maxPassing:
		return len(limited(callers)) > 0 && !slices.ContainsFunc(callers, func(edge link.Edge) bool {
			return edge.Op == graph.Escape || !isAlwaysGiven(edge.Frame.At(edge.Arg(int(value.Index))), depth+1)
		})
	}
	return false
}

// followsUnread reports whether one store follows another with nothing between them that could read the first value.
func followsUnread(first, second link.Site) bool {
	code, isBetween := first.Frame.Code(), false
	for reg := range code {
		in := &code[reg]
		isLoad := in.Op == graph.Load && in.Arg(0) == first.Arg(0)
		switch {
		case in == second.Instr:
			return isBetween
		case isLoad, isBetween && in.Op.IsCall() && len(first.Frame.CallAt(graph.Reg(reg)).Targets) > 0:
			return false
		}
		isBetween = isBetween || in == first.Instr
	}
	return false
}

// isAppendedTo reports whether a store has an object only because its own cell has, as in `x = append(x, y)`.
func isAppendedTo(store link.Site, cell, o *link.Object) bool {
	value := store.Frame.At(store.Arg(1))
	return value.Op == graph.Merge && len(value.Args) == 4 && isLoadOf(store.Frame, value.Args[0], cell) && !store.Frame.Has(value.Args[2], o)
}

// picked returns the condition under which a lookup in a table finds an entry.
func (t *Tracer) picked(lookup link.Site, entry *link.Object) cond.Cond {
	if len(lookup.Args) < 2 || lookup.Text != "" || !entry.IsElement() {
		return cond.Always
	}
	if entry.Name == graph.AnyKey { // its keys, if they are known, are matched with those of its stores
		isComputed := slices.ContainsFunc(t.Values(lookup.Frame, lookup.Arg(1)), func(key Alt) bool { return key.Source == cond.Data })
		if isComputed && haveSeveralOrigins(slices.Concat(entry.Bases, t.Content(entry))) {
			return unpicked
		}
		return cond.Always
	}
	return matches(t.Values(lookup.Frame, lookup.Arg(1)), Only(cond.Text(strings.Trim(entry.Name, "[]"))))
}

func haveSeveralOrigins(objects []*link.Object) bool {
	return slices.ContainsFunc(objects, func(o *link.Object) bool { return o.Instr != objects[0].Instr || o.Name != objects[0].Name })
}

var unpicked = cond.On(cond.Doubt, "this entry of a table is picked")

func matches(wanted, keys []Alt) (when cond.Cond) {
	for _, key := range keys {
		for _, alt := range wanted {
			if alt.Source == cond.Data && key.IsConstant() {
				when = when.Or(unpicked)
			} else {
				when = when.Or(equal([]Alt{alt}, []Alt{key}, false))
			}
		}
	}
	return when
}
