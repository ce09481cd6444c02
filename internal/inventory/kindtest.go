package inventory

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// The linker cannot tell which of a call's kinds pass a test of its object's kind. This file tries each on those tests.

// A kindTest knows the values that hold the kind of a request's objects.
type kindTest struct {
	*collector
	made    origin.Value
	objects []*link.Object
	// isTested says that the function compares their kind with something.
	isTested bool
	passes   memo[trace.Parts, bool]
}

func (c *collector) kindTestOf(call *link.Call) *kindTest {
	if cause := call.Cause(); cause != nil {
		call = cause
	}
	made, ok := c.origins.At(call.Site)
	k := &kindTest{collector: c, made: made}
	if !ok || call.Callee == nil {
		return k
	}
	k.objects, _ = c.unboxed(call.Argument(call.Callee.Op.Object))
	for _, form := range []graph.Form{graph.Comparison, graph.Selection} {
		for test := range origin.Values(made.Frame, form) {
			told, _ := k.testedIn(test)
			k.isTested = k.isTested || told.Part != ""
		}
	}
	return k
}

// lets reports whether an object of one kind is seen to come to the call. A test against a kind that is not known lets none pass.
func (k *kindTest) lets(name trace.Name) bool {
	return !k.isTested || k.passes.of(name.Parts, func() bool {
		kind := k.kindOf(name.Parts)
		own := trace.Parts{Group: kind.Group, HasGroup: kind.HasGroup, Version: cmp.Or(name.Version, kind.Version), Kind: kind.Name}
		isOfKind := origin.Supposition(func(t origin.Test) (holds, isKnown bool) {
			told, other := k.testedIn(t.Value)
			if told.Part == "" {
				return false, false
			}
			others := k.partsIn(other, told.Part)
			isEqual := slices.ContainsFunc(others, func(parts trace.Parts) bool { return isPartOf(parts, own) })
			// A typed object often carries no kind, so a test of what it says of itself may go either way.
			isExact := len(others) == 1 && (told.AsksScheme || name.GoType == "")
			asksIfSet := t.Term().Form == graph.Selection
			return isEqual != asksIfSet, !isEqual || isExact
		})
		return slices.Contains(isOfKind.Statements(k.made.Frame, graph.Invocation), k.made)
	})
}

// isPartOf reports whether a kind has all the parts that another names.
func isPartOf(some, whole trace.Parts) bool {
	isInGroup := !some.HasGroup || whole.HasGroup && some.Group == whole.Group
	hasRest := cmp.Or(some.Version, whole.Version) == whole.Version && cmp.Or(some.Kind, whole.Kind) == whole.Kind
	return some != trace.Parts{} && isInGroup && hasRest
}

// testedIn returns the part of the objects' kind that a test is of, and what it is compared with. No value stands for the core group.
func (k *kindTest) testedIn(test origin.Value) (told api.KindTeller, other origin.Value) {
	switch term := test.Term(); {
	case term.Form == graph.Selection && term.Text == graph.Presence:
		if told = k.partIn(test.Arg(0)); told.Part == "Group" {
			return told, origin.Value{}
		}
	case term.Form == graph.Comparison && term.Text != graph.OfErrors:
		switch first, second := k.partIn(test.Arg(0)), k.partIn(test.Arg(1)); {
		case first.Part == "":
			return second, test.Arg(0)
		case second.Part == "":
			return first, test.Arg(1)
		}
	}
	return api.KindTeller{}, origin.Value{}
}

// partsIn returns what a value may be that is compared with one part of a kind.
func (k *kindTest) partsIn(v origin.Value, part string) (all []trace.Parts) {
	if v.Frame == nil {
		return []trace.Parts{{HasGroup: true}}
	}
	isStruct := part == api.WholeKind
	for ; v.ID != 0; v = v.Arg(0) {
		switch term := v.Term(); {
		case term.Form == graph.Literal:
			return []trace.Parts{trace.Parts{}.With(part, trace.Only(cond.Text(term.Text))[0])}
		case term.Form == graph.Selection && term.Text == part && !isStruct:
			isStruct = true
		case term.Reg != 0 && isStruct:
			for _, name := range k.t.NamesAt(v.Frame, term.Reg) {
				all = append(all, name.Only(part))
			}
			return all
		case term.Reg != 0:
			for _, variable := range v.Frame.Objects(term.Reg) {
				for _, text := range k.t.Cell(variable) {
					all = append(all, trace.Parts{}.With(part, text))
				}
			}
			return all
		case term.Form != graph.Alias:
			return nil
		}
	}
	return nil
}

// partIn says which part of the objects' kind a value is, if it comes from a function that tells it.
func (k *kindTest) partIn(v origin.Value) api.KindTeller {
	field := ""
	told := func(call origin.Value) api.KindTeller {
		teller := api.KindTellerOf(call.Term().Text)
		teller.Part = cmp.Or(field, teller.Part)
		return teller
	}
	for ; v.ID != 0; v = v.Arg(0) {
		switch term := v.Term(); term.Form {
		case graph.Invocation:
			if k.tellsKind(v) {
				return told(v)
			}
		case graph.Allocation: // a struct whose fields are read lies in a variable
			for store := range origin.Values(v.Frame, graph.Assignment) {
				if result := store.Arg(1); store.Arg(0) == v && result.Term().Form == graph.Outcome && k.tellsKind(result.Arg(0)) {
					return told(result.Arg(0))
				}
			}
			return api.KindTeller{}
		case graph.Selection:
			if field = term.Text; !slices.Contains([]string{"Group", "Version", "Kind"}, field) {
				return api.KindTeller{}
			}
		case graph.Alias, graph.Outcome:
		default:
			return api.KindTeller{}
		}
	}
	return api.KindTeller{}
}

// tellsKind reports whether a call returns the kind of one of the objects, or of a view of one.
func (k *kindTest) tellsKind(call origin.Value) bool {
	if api.KindTellerOf(call.Term().Text).Part == "" {
		return false
	}
	for i := range call.Term().Args {
		given := call.Arg(i)
		if given.Term().Form == graph.Outcome && api.ViewsKind(given.Arg(0).Term().Text) {
			given = given.Arg(0).Arg(0)
		}
		objects, _ := k.unboxed(given.Frame.Objects(given.Term().Reg))
		if slices.ContainsFunc(objects, func(o *link.Object) bool { return slices.Contains(k.objects, o) }) {
			return true
		}
	}
	return false
}
