package trace

import (
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file has the lists that flags are parsed into. One is empty just if its flag is, whatever code does to its elements.

// partsIn returns the elements that a parser of settings has put in a list, or nil if it is any other list, or a map that code adds to.
func (t *Tracer) partsIn(list *link.Object) []Alt {
	isParsed := list.IsForeign && slices.Contains([]api.Step{api.DefinesFlag, api.GetsFlag, api.GetsKey}, list.Root().Call.Step())
	if keys := list.Own(graph.Keys); !isParsed || keys != nil && len(keys.Writers) > 0 {
		return nil
	}
	return t.foreignCell(t.Field(list, graph.AnyKey))
}

// isForeignFilled returns the condition under which a list or a map that unread code has made has an element.
func (t *Tracer) isForeignFilled(container *link.Object) cond.Cond {
	parts := t.partsIn(container)
	if parts == nil {
		parts = t.Cell(t.Field(container, graph.AnyKey))
	}
	return IsEmpty(parts, false)
}

// joined returns the string that is made of a list. Only that of a setting is known to be empty at times.
func (t *Tracer) joined(site link.Site) []Alt {
	text := t.Values(site.Frame, site.Arg(1))
	var parts []Alt
	for _, list := range limited(site.Frame.Objects(site.Arg(0))) {
		own := t.partsIn(list)
		if own == nil || slices.ContainsFunc(own, func(part Alt) bool { return !part.Source.IsSetting() }) {
			return text
		}
		parts = Union(parts, Under(own, t.Holds(site.Frame, site.Arg(0), list)))
	}
	if parts == nil {
		return text
	}
	return Union(slices.Clone(Under(text, IsEmpty(parts, false))), Under(Only(cond.Text("")), IsEmpty(parts, true)))
}

// isEmptyLiteral reports whether a value is a list that is made on the spot, and is never given an element.
func (t *Tracer) isEmptyLiteral(frame *link.Frame, reg graph.Reg) bool {
	isFilled := func(list *link.Object) bool { return len(t.Elements(list)) > 0 }
	return frame.At(reg).Op == graph.New && !slices.ContainsFunc(frame.Objects(reg), isFilled)
}
