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
	call    *link.Call
	objects []*link.Object
	// isTested says that some code asks for their kind.
	isTested bool
	passes   memo[trace.Parts, bool]
}

func (c *collector) kindTestOf(call *link.Call) *kindTest {
	k := &kindTest{collector: c, call: cmp.Or(call.Cause(), call)}
	if k.call.Callee == nil {
		return k
	}
	boxes := k.call.Argument(k.call.Callee.Op.Object)
	k.objects, _ = c.unboxed(boxes)
	asksForKind := func(use link.Use) bool { return api.KindTellerOf(use.Name()).Part != "" || api.ViewsKind(use.Name()) }
	k.isTested = slices.ContainsFunc(slices.Concat(boxes, k.objects), func(o *link.Object) bool { return slices.ContainsFunc(o.Uses, asksForKind) })
	return k
}

// lets reports whether an object of one kind is seen to come to the call. A test against a kind that is not known lets none pass.
func (k *kindTest) lets(name trace.Name) bool {
	return !k.isTested || k.passes.of(name.Parts, func() bool { return k.comesTo(k.call, k.supposing(name), 0) })
}

// maxKindCallers bounds the functions above a request in which a test is looked for.
const maxKindCallers = 3

func (k *kindTest) comesTo(call *link.Call, isOfKind origin.Supposition, depth int) bool {
	made, hasBody := k.origins.At(call.Site)
	if hasBody && !slices.Contains(isOfKind.Statements(made.Frame, graph.Invocation), made) {
		return false
	}
	callers := call.Frame.Base().Callers
	return depth == maxKindCallers || len(callers) == 0 || slices.ContainsFunc(callers, func(edge link.Edge) bool {
		return k.comesTo(cmp.Or(edge.Cause(), edge.Call), isOfKind, depth+1)
	})
}

// supposing says how the tests come out for an object of one kind.
func (k *kindTest) supposing(name trace.Name) origin.Supposition {
	kind := k.kindOf(name.Parts)
	own := trace.Parts{Group: kind.Group, HasGroup: kind.HasGroup, Version: cmp.Or(name.Version, kind.Version), Kind: kind.Name}
	return func(t origin.Test) (holds, isKnown bool) {
		told, others := k.testedIn(t.Value)
		if told.Part == "" {
			return false, false
		}
		isEqual := slices.ContainsFunc(others, func(parts trace.Parts) bool { return isPartOf(parts, own) })
		// A typed object often carries no kind, so a test of what it says of itself may go either way.
		isOfList := t.Term().Form == graph.Outcome
		isExact := (len(others) == 1 || isOfList) && (told.AsksScheme || name.GoType == "")
		asksIfSet := t.Term().Form == graph.Selection
		return isEqual != asksIfSet, !isEqual || isExact
	}
}

// isPartOf reports whether a kind has all the parts that another names.
func isPartOf(some, whole trace.Parts) bool {
	isInGroup := !some.HasGroup || whole.HasGroup && some.Group == whole.Group
	hasRest := cmp.Or(some.Version, whole.Version) == whole.Version && cmp.Or(some.Kind, whole.Kind) == whole.Kind
	return some != trace.Parts{} && isInGroup && hasRest
}

// testedIn returns the part of the objects' kind that a test is of, and what that is compared with.
func (k *kindTest) testedIn(test origin.Value) (told api.KindTeller, others []trace.Parts) {
	switch term := test.Term(); {
	case term.Form == graph.Selection && term.Text == graph.Presence:
		if told = k.partIn(test.Arg(0)); told.Part == "Group" {
			return told, []trace.Parts{{HasGroup: true}}
		}
	case term.Form == graph.Comparison && term.Text != graph.OfErrors:
		switch first, second := k.partIn(test.Arg(0)), k.partIn(test.Arg(1)); {
		case first.Part == "" && second.Part != "":
			return second, k.partsIn(test.Arg(0), second.Part)
		case second.Part == "" && first.Part != "":
			return first, k.partsIn(test.Arg(1), first.Part)
		}
	case term.Form == graph.Outcome && test.Arg(0).Term().Text == "slices.Contains":
		search := test.Arg(0)
		last := len(search.Term().Args) - 1
		told = k.partIn(search.Arg(last))
		for i := 1; i < last && told.Part != ""; i++ { // the elements of a literal are operands of their own
			others = append(others, k.partsIn(search.Arg(i), told.Part)...)
		}
		return told, others
	}
	return api.KindTeller{}, nil
}

// partsIn returns what a value, or each element of a list, may be that is compared with one part of a kind.
func (k *kindTest) partsIn(v origin.Value, part string) (all []trace.Parts) {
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
			texts := k.t.Members(v.Frame.Objects(term.Reg))
			if texts == nil {
				texts = k.t.Boxed(v.Frame.Objects(term.Reg))
			}
			for _, text := range texts {
				all = append(all, trace.Parts{}.With(part, text))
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
