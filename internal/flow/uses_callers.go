package flow

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/escapes"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A caller is a function that has an object from one of its callees.
type caller struct {
	body *FuncInfo
	held *domain.Atom
}

// A passage names the objects that are made at one place and are handed up through one call.
type passage struct{ made, call domain.Pos }

// everyPassage names all the objects that are made at one place.
func everyPassage(made domain.Pos) passage { return passage{made, made} }

// lostPassage names those that came through more calls than an atom records, and so through any.
func lostPassage(made domain.Pos) passage { return passage{made: made} }

func (x *useIndex) indexCallers() {
	x.callers = map[passage][]caller{}
	for _, b := range x.infos {
		for _, held := range b.Allocs {
			if held.Arrival() == held.Pos {
				continue
			}
			passages := []passage{everyPassage(held.Pos)}
			if held.Calls[0] != 0 {
				passages = append(passages, lostPassage(held.Pos))
			} else {
				for _, call := range held.Calls {
					if p := (passage{held.Pos, call}); call != 0 && !slices.Contains(passages, p) {
						passages = append(passages, p)
					}
				}
			}
			for _, p := range passages {
				x.callers[p] = append(x.callers[p], caller{b, held})
			}
		}
	}
}

// usesInCallers returns what the package's other functions do to the object when they hold it
// themselves, and the routes to it that they leave.
func (x *useIndex) usesInCallers(b *FuncInfo, site *domain.Atom) (uses []*summary.Event, routes []escapes.Route) {
	if !b.IsShared(site) {
		return nil, nil
	}
	if x.callers == nil {
		x.indexCallers()
	}
	own := passage{site.Pos, site.Arrival()}
	holders := x.callers[own]
	if own != everyPassage(site.Pos) {
		holders = slices.Concat(holders, x.callers[lostPassage(site.Pos)])
	}
	for _, h := range holders {
		if h.body != b && h.held.Calls != site.Calls {
			uses, routes = append(uses, h.body.usesOf(h.held)...), append(routes, x.accessPathsTo(h.body, h.held)...)
		}
	}
	return uses, routes
}
