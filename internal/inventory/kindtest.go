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
	if !ok {
		return false
	}
	isOtherKind := origin.Supposition(func(test origin.Test) (holds, isKnown bool) {
		return false, test.Term().Form == graph.Comparison && (isKindOfObject(test.Arg(0)) || isKindOfObject(test.Arg(1)))
	})
	return !slices.Contains(isOtherKind.Statements(made.Frame, graph.Invocation), made)
}

// isKindOfObject reports whether a value is the result of such a function, or a part or another form of that.
func isKindOfObject(v origin.Value) bool {
	for v.ID != 0 {
		switch v.Term().Form {
		case graph.Invocation:
			if tellsKind(v) {
				return true
			}
		case graph.Allocation: // a struct whose fields are read lies in a variable
			return slices.ContainsFunc(slices.Collect(origin.Values(v.Frame, graph.Assignment)), func(store origin.Value) bool {
				return store.Arg(0) == v && store.Arg(1).Term().Form == graph.Outcome && tellsKind(store.Arg(1).Arg(0))
			})
		case graph.Selection, graph.Alias, graph.Outcome:
		default:
			return false
		}
		v = v.Arg(0)
	}
	return false
}
