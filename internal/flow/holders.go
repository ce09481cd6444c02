package flow

import "slices"

// A holder is a function that has an object from one of its callees.
type holder struct {
	body *Body
	held *Atom
}

// A passage names the objects that are made at one place and are handed up through one call.
type passage struct{ made, call Pos }

// everyPassage names all the objects that are made at one place.
func everyPassage(made Pos) passage { return passage{made, made} }

// lostPassage names those that came through more calls than an atom records, and so through any.
func lostPassage(made Pos) passage { return passage{made: made} }

func (a *analyzer) indexHolders() {
	a.holders = map[passage][]holder{}
	for _, b := range a.bodies {
		for _, held := range b.Sites {
			if held.arrival() == held.Pos {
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
				a.holders[p] = append(a.holders[p], holder{b, held})
			}
		}
	}
}

// usesInCallers returns what the package's other functions do to the object when they hold it
// themselves, and the routes to it that they leave.
func (a *analyzer) usesInCallers(b *Body, site *Atom) (uses []*Event, routes []route) {
	if !b.IsShared(site) {
		return nil, nil
	}
	if a.holders == nil {
		a.indexHolders()
	}
	own := passage{site.Pos, site.arrival()}
	holders := a.holders[own]
	if own != everyPassage(site.Pos) {
		holders = slices.Concat(holders, a.holders[lostPassage(site.Pos)])
	}
	for _, h := range holders {
		if h.body != b && h.held.Calls != site.Calls {
			uses, routes = append(uses, h.body.usesOf(h.held)...), append(routes, a.routesTo(h.body, h.held)...)
		}
	}
	return uses, routes
}
