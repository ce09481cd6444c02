package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/report"
)

// This file says where in the source a request is made, and by which calls main comes to it.

func placeIn(pkg *graph.Package, pos graph.Pos) report.Position {
	if pos.Line == 0 {
		return report.Position{}
	}
	return report.Position{File: pkg.Files[pos.File], Line: int(pos.Line), Column: int(pos.Column)}
}

// placeOf returns that of an instruction. One in a wrapper, which has no source, is where the wrapper is called.
func placeOf(site link.Site) report.Position {
	for range 8 {
		if site.Frame == nil {
			break
		} else if site.Pos.Line > 0 {
			return placeIn(site.Frame.Package, site.Pos)
		} else if callers := site.Frame.Base().Callers; len(callers) > 0 {
			site = callers[0].Site
		}
	}
	return report.Position{}
}

// outermost returns the call that a reader takes for the request: that of the first of the wrappers that hand it on.
func outermost(call *link.Call) *link.Call {
	for {
		outer := call.Frame.Context
		if !outer.Sends(call.Name()) {
			return call
		}
		call = outer
	}
}

// pathTo returns the calls that lead from main to the function of an instruction.
func (c *collector) pathTo(site link.Site) []report.Position {
	frame := site.Frame.Base()
	path, known := c.paths[frame]
	if known || frame.IsRoot {
		return path
	}
	var best *link.Edge
	for i, edge := range frame.Callers {
		// Going only to frames that were found earlier, the walk must end.
		if edge.Frame.Order < frame.Order && (best == nil || sureness(c.t.When(edge.Site)) > sureness(c.t.When(best.Site))) {
			best = &frame.Callers[i]
		}
	}
	if best != nil {
		if path = c.pathTo(best.Site); best.Pos.Line > 0 {
			path = append(slices.Clip(path), placeOf(best.Site))
		}
	}
	c.paths[frame] = path
	return path
}

// Causes returns the place of a request, and then those of the calls that lead to it, back to main.
func (r Request) Causes() []report.Position {
	places := append(slices.Clone(r.Path), r.Place)
	slices.Reverse(places)
	return places
}
