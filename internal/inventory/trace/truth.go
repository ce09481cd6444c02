package trace

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

type test struct {
	register
	outcome bool
}

// Truth returns the condition under which a boolean may have a value.
func (t *Tracer) Truth(frame *link.Frame, reg graph.Reg, outcome bool) cond.Cond {
	if reg == 0 {
		return cond.Sometimes
	}
	site := frame.Owner(reg).At(reg)
	return remember(t, t.truths, test{register{site.Frame, reg}, outcome}, cond.Sometimes, func() (when cond.Cond) {
		f := site.Frame
		switch site.Op {
		case graph.Not:
			return t.Truth(f, site.Arg(0), !outcome)
		case graph.And:
			if when = t.guard(f, site.Arg(0)); when.IsNever() {
				return nil
			}
			return when.And(t.guard(f, site.Arg(1)))
		case graph.Or:
			for _, arg := range site.Args {
				when = when.Or(t.guard(f, arg))
			}
			return when
		case graph.Equal:
			return equal(t.Values(f, site.Arg(0)), t.Values(f, site.Arg(1)), !outcome)
		case graph.IsNil, graph.IsEmpty:
			if outcome && site.Op == graph.IsNil && isAlwaysSet(f.At(site.Arg(0))) {
				return changedUnseen
			}
			return either(t.present(site), !outcome)
		case graph.Contains:
			return either(t.contains(site), outcome)
		case graph.HasText:
			return hasText(t.Values(f, site.Arg(0)), t.Values(f, site.Arg(1)), outcome)
		case graph.IsType:
			return isType(f.At(site.Arg(0)), outcome)
		case graph.ChangesStatus:
			return changesStatus(f.Objects(site.Arg(0)), f.Objects(site.Arg(1)))
		}
		return IsTrue(t.Values(f, reg), outcome)
	})
}

// IsTrue returns the condition under which a boolean with these alternatives may have a value.
func IsTrue(alts []Alt, outcome bool) cond.Cond {
	return equal(alts, Only(cond.Text("true")), !outcome)
}

// IsEmpty returns the condition under which a string may be, or may not be, empty.
func IsEmpty(alts []Alt, outcome bool) cond.Cond { return equal(alts, Only(cond.Text("")), !outcome) }

// IsText is IsEmpty for any constant.
func IsText(alts []Alt, text string, outcome bool) cond.Cond {
	return equal(alts, Only(cond.Text(text)), !outcome)
}

func either(present cond.Cond, isWanted bool) cond.Cond {
	if isWanted {
		return present
	}
	return absence(present)
}

func equal(as, bs []Alt, negated bool) (when cond.Cond) {
	var onFailure cond.Cond // kept apart, since its doubt must not take the place of what otherwise finds
	for _, a := range as {
		for _, b := range bs {
			same := equalOne(a, b, negated)
			// A loop over a table compares a setting with each row, and which row the code then acts on is not followed.
			if a.IsConstant() && isOneOfMany(a, as) && b.Source.IsSetting() {
				same = cond.DependsOn(b.Value)
			} else if b.IsConstant() && isOneOfMany(b, bs) && a.Source.IsSetting() {
				same = cond.DependsOn(a.Value)
			}
			switch {
			case same.IsNever():
			case a.isOfFailure || b.isOfFailure:
				onFailure = onFailure.Or(same.And(a.When).And(b.When))
			default:
				when = when.Or(same.And(a.When).And(b.When))
			}
		}
	}
	if when.IsNever() {
		when = otherwise(as, bs, negated).Or(otherwise(bs, as, negated))
	}
	return when.Or(onFailure)
}

func hasText(texts, parts []Alt, outcome bool) (when cond.Cond) {
	if len(parts) != 1 || !parts[0].IsConstant() {
		return cond.Sometimes
	}
	for _, text := range texts {
		test := cond.DependsOn(text.Value)
		if text.Source.IsSetting() && !text.isPart {
			test = cond.Of(cond.Atom{Value: text.Value, Test: cond.Contains, Text: parts[0].Name, Negated: !outcome})
		} else if text.IsConstant() && strings.Contains(text.Name, parts[0].Name) != outcome {
			continue
		}
		when = when.Or(test.And(text.When))
	}
	return when
}

func isOneOfMany(a Alt, all []Alt) bool {
	return !hasSetting(a.When) && slices.ContainsFunc(all, func(b Alt) bool { return b.IsConstant() && b.Name != a.Name && !b.isZero })
}

func equalOne(a, b Alt, negated bool) cond.Cond {
	if a.IsConstant() && (!b.IsConstant() || b.isZero) {
		a, b = b, a
	}
	switch {
	case a.isZero && (b.Name == "0" || b.Name == "false"):
		return cond.Equal(b.Value, b.Value, negated)
	case a.isPart && b.IsConstant() && b.Name != "" && !negated:
		return cond.Of(cond.Atom{Value: a.Value, Test: cond.Has, Text: b.Name})
	case a.isPart && b.Name == "" && b.IsConstant():
		return cond.Equal(a.Value, b.Value, negated)
	case a.isPart:
		return cond.Sometimes
	case b.Value == cond.Text("") && strings.ReplaceAll(a.Pattern, Hole, "") != "":
		return cond.Equal(cond.Text(a.Pattern), b.Value, negated)
	}
	return cond.Equal(a.Value, b.Value, negated)
}

var neverSet = cond.On(cond.Doubt, "code that is not read sets a variable")

// present returns the condition under which the reference of a test is not nil, or not empty.
func (t *Tracer) present(test link.Site) (when cond.Cond) {
	objects := test.Frame.Objects(test.Arg(0))
	if len(objects) > maxSources {
		return cond.Sometimes
	}
	for _, o := range objects {
		there := t.Holds(test.Frame, test.Arg(0), o)
		switch {
		case o.IsForeign && test.Op == graph.IsEmpty:
			there = there.And(t.isForeignFilled(o))
		case o.IsForeign && !t.IsClient(o):
			there = there.And(dependence(t.Cell(o)))
		case test.Op == graph.IsEmpty:
			there = there.And(t.Filled(o))
		}
		when = when.Or(there)
	}
	if when.IsNever() && !isLocal(test.Frame, test.Arg(0)) {
		return neverSet
	}
	return when
}

// isAlwaysSet reports whether a value is loaded from a field that each literal of its struct gives a function, as does each later store.
func isAlwaysSet(value link.Site) bool {
	if value.Op != graph.Load || value.Frame.At(value.Arg(0)).Op != graph.Field {
		return false
	}
	mayBeNil := func(store link.Site) bool { return store.Frame.At(store.Arg(1)).Op != graph.Func }
	fields := value.Frame.Objects(value.Arg(0))
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(field *link.Object) bool {
		return !hasInitial(field) || len(field.Bases) > 0 || slices.ContainsFunc(field.Writers, mayBeNil)
	})
}

// isLocal reports whether a value is an argument that its one caller leaves out, which nothing else can change.
func isLocal(frame *link.Frame, reg graph.Reg) bool {
	if reg == 0 {
		return true
	}
	in := frame.At(reg)
	if in.Op != graph.Param || len(frame.Callers) != 1 || frame.Callers[0].Op == graph.Escape {
		return false
	}
	return in.Index > 0 && frame.Callers[0].Arg(int(in.Index)) == 0
}

func dependence(alts []Alt) (when cond.Cond) {
	for _, alt := range alts {
		if alt.Source.IsSetting() { // the address of a flag is never nil
			return cond.Sometimes
		}
		when = when.Or(cond.DependsOn(alt.Value))
	}
	return when
}

// Filled returns the condition under which a list or a map has an element.
func (t *Tracer) Filled(container *link.Object) (when cond.Cond) {
	cells := append(slices.Clip(t.Elements(container)), t.Field(container, graph.Keys))
	for _, cell := range cells {
		if cell.IsForeign || len(cell.Writers) == 0 && cell.Name != graph.Keys {
			return cond.Sometimes
		}
		for _, w := range cell.Writers {
			when = when.Or(t.earlier(w))
		}
	}
	if when.IsNever() { // its elements may be of a type that is not followed
		return cond.Sometimes
	}
	return when
}

func (t *Tracer) contains(test link.Site) cond.Cond {
	if test.Arg(0) == 0 || test.Arg(1) == 0 || test.Frame.ShapeOf(test.Frame.At(test.Arg(1)).Instr) != graph.Scalar {
		return cond.Sometimes
	}
	when := equal(t.loaded(test.Frame, test.Arg(0)), t.Values(test.Frame, test.Arg(1)), false)
	if when.IsNever() {
		return neverSet
	}
	return when
}

func isType(narrow link.Site, outcome bool) cond.Cond {
	boxes := narrow.Frame.Objects(narrow.Arg(0))
	if len(boxes) == 0 && outcome {
		return neverSet
	}
	mayPass := false
	mayFail := len(boxes) == 0 || narrow.Frame.At(narrow.Arg(0)).Op != graph.Param && narrow.Frame.At(narrow.Arg(0)).Op != graph.Box // it may be nil
	for _, box := range boxes {
		holds, fails := narrow.Frame.Passes(narrow.Instr, box)
		mayPass, mayFail = mayPass || holds, mayFail || fails
	}
	switch {
	case outcome && mayPass, !outcome && mayFail:
		return cond.Sometimes
	case !outcome && mayBeNil(narrow.Frame.At(narrow.Arg(0)), 0):
		return cond.On(cond.Doubt, "an argument is nil")
	}
	return nil
}

// mayBeNil reports whether an interface is anything but a box that is made for the call.
func mayBeNil(value link.Site, depth int) bool {
	if value.Op != graph.Param || depth > maxCallDepth {
		return value.Op != graph.Box
	}
	return slices.ContainsFunc(value.Frame.Base().Callers, func(edge link.Edge) bool {
		return edge.Op == graph.Escape || mayBeNil(edge.Frame.At(edge.Arg(int(value.Index))), depth+1)
	})
}

func changesStatus(closures, objects []*link.Object) cond.Cond {
	for frame := range link.Below(link.FramesOf(closures)) {
		for _, in := range frame.Code() {
			if in.Op == graph.SetsStatus && slices.ContainsFunc(objects, func(o *link.Object) bool { return o.Type.Is(in.Type) }) {
				return cond.Sometimes
			}
		}
	}
	return nil
}
