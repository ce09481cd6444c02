package inventory

import (
	"cmp"
	"slices"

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
	for test := range origin.Values(made.Frame, graph.Comparison) {
		k.isTested = k.isTested || k.partIn(test.Arg(0)) != "" || k.partIn(test.Arg(1)) != ""
	}
	return k
}

// lets reports whether an object of one kind is seen to come to the call. A test against a kind that is no constant lets none pass.
func (k *kindTest) lets(name trace.Name) bool {
	return !k.isTested || k.passes.of(name.Parts, func() bool {
		r, _ := k.identify(Request{}, name)
		own := map[string]string{"Kind": r.Kind, "Group": r.Group}
		isOfKind := origin.Supposition(func(t origin.Test) (holds, isKnown bool) {
			if t.Term().Form != graph.Comparison || t.Term().Text == graph.OfErrors {
				return false, false
			}
			part, other := k.partIn(t.Arg(0)), t.Arg(1)
			if part == "" {
				part, other = k.partIn(t.Arg(1)), t.Arg(0)
			}
			// A typed object often carries no kind, so a test for its own may go either way.
			isOwn := other.ID != 0 && other.Term().Form == graph.Literal && other.Term().Text == own[part]
			isSame := k.partIn(t.Arg(0)) == k.partIn(t.Arg(1))
			return false, part != "" && !isOwn && !isSame
		})
		return slices.Contains(isOfKind.Statements(k.made.Frame, graph.Invocation), k.made)
	})
}

// partIn says which part of the objects' kind a value is, if it comes from a function that tells it.
func (k *kindTest) partIn(v origin.Value) string {
	part := ""
	for ; v.ID != 0; v = v.Arg(0) {
		switch term := v.Term(); term.Form {
		case graph.Invocation:
			if k.tellsKind(v) {
				return cmp.Or(part, api.PartToldBy(term.Text))
			}
		case graph.Allocation: // a struct whose fields are read lies in a variable
			for store := range origin.Values(v.Frame, graph.Assignment) {
				if result := store.Arg(1); store.Arg(0) == v && result.Term().Form == graph.Outcome && k.tellsKind(result.Arg(0)) {
					return cmp.Or(part, api.WholeKind)
				}
			}
			return ""
		case graph.Selection:
			if part = term.Text; !slices.Contains([]string{"Group", "Version", "Kind"}, part) {
				return ""
			}
		case graph.Alias, graph.Outcome:
		default:
			return ""
		}
	}
	return ""
}

// tellsKind reports whether a call returns the kind of one of the objects, or of a view of one.
func (k *kindTest) tellsKind(call origin.Value) bool {
	if api.PartToldBy(call.Term().Text) == "" {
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
