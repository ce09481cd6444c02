package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
)

// tellsKind reports whether a call returns the kind of an object as data.
func tellsKind(call origin.Value) bool {
	return slices.Contains([]string{"GroupVersionKind", "GetKind", "GVKForObject", "GroupVersionKindFor"}, model.BareName(call.Term().Text))
}

// isForSomeKinds reports whether a call is made only where an object's kind equals another. The linker cannot tell which
// of its kinds pass such a test.
func (c *collector) isForSomeKinds(call *link.Call) bool {
	if cause := call.Cause(); cause != nil {
		call = cause
	}
	made, ok := c.origins.At(call.Site)
	if !ok || call.Callee == nil {
		return false
	}
	test := kindTest{c, nil}
	test.objects, _ = c.unboxed(call.Argument(call.Callee.Op.Object))
	isOtherKind := origin.Supposition(func(t origin.Test) (holds, isKnown bool) {
		isEquality := t.Term().Form == graph.Comparison && t.Term().Text != graph.OfErrors
		return false, isEquality && (test.isKind(t.Arg(0)) || test.isKind(t.Arg(1)))
	})
	return !slices.Contains(isOtherKind.Statements(made.Frame, graph.Invocation), made)
}

// A kindTest knows the values that hold the kind of a request's objects.
type kindTest struct {
	*collector
	objects []*link.Object
}

// isKind reports whether a value is the result of a function that tells it, the Kind in that, or another form of those.
func (k kindTest) isKind(v origin.Value) bool {
	for ; v.ID != 0; v = v.Arg(0) {
		switch term := v.Term(); term.Form {
		case graph.Invocation:
			if tellsKind(v) {
				return k.isAboutObjects(v)
			}
		case graph.Allocation: // a struct whose fields are read lies in a variable
			return slices.ContainsFunc(slices.Collect(origin.Values(v.Frame, graph.Assignment)), func(store origin.Value) bool {
				result := store.Arg(1)
				return store.Arg(0) == v && result.Term().Form == graph.Outcome && tellsKind(result.Arg(0)) && k.isAboutObjects(result.Arg(0))
			})
		case graph.Selection:
			if term.Text != "Kind" {
				return false
			}
		case graph.Alias, graph.Outcome:
		default:
			return false
		}
	}
	return false
}

// isAboutObjects reports whether a call is given one of the objects, or its GetObjectKind.
func (k kindTest) isAboutObjects(call origin.Value) bool {
	for i := range call.Term().Args {
		given := call.Arg(i)
		if given.Term().Form == graph.Outcome && model.BareName(given.Arg(0).Term().Text) == "GetObjectKind" {
			given = given.Arg(0).Arg(0)
		}
		objects, _ := k.unboxed(given.Frame.Objects(given.Term().Reg))
		if slices.ContainsFunc(objects, func(o *link.Object) bool { return slices.Contains(k.objects, o) }) {
			return true
		}
	}
	return false
}
