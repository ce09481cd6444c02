package flow

import "slices"

// A Fate is all that ever happens to an object.
type Fate struct {
	// Uses are the events that have the object as their first argument. If callers or unknown code can reach it
	// only through unexported fields or variables, they include what any function of the package does with those.
	Uses []*Event
}

// Has reports whether there is a use of one of these kinds.
func (f Fate) Has(kinds ...EventKind) bool { return f.First(kinds...) != nil }

// First returns the first use of one of these kinds, or nil.
func (f Fate) First(kinds ...EventKind) *Event {
	for _, e := range f.Uses {
		if slices.Contains(kinds, e.Kind) {
			return e
		}
	}
	return nil
}

// Fate returns the fate of one of the body's Sites, if all of it is in sight here. It is not if the
// object escapes, or if callers can use it: then they are asked instead.
func (b *Body) Fate(site *Atom) (fate Fate, known bool) {
	for _, twin := range b.twinsOf(site) {
		own, known := b.ownFate(twin)
		if !known {
			return own, false
		}
		fate.Uses = append(fate.Uses, own.Uses...)
	}
	return fate, true
}

func (b *Body) ownFate(site *Atom) (Fate, bool) {
	fate := Fate{Uses: b.usesOf(site)}
	if _, escapes := b.Escapes(site); !escapes && !b.IsShared(site) {
		return fate, true
	}
	uses, sealed := b.memory.analyzer.usesByField(b, site)
	return Fate{append(fate.Uses, uses...)}, sealed
}

func (b *Body) usesOf(site *Atom) []*Event {
	if b.uses == nil {
		b.uses = map[*Atom][]*Event{}
		for _, e := range b.Events {
			if e.Kind != Return && len(e.Args) > 0 {
				for _, r := range e.Args[0].Refs {
					b.uses[r.Atom] = append(b.uses[r.Atom], e)
				}
			}
		}
	}
	return slices.Clone(b.uses[site])
}

// PriorFate returns the fate that an imported package found for all the objects that it makes
// at this Site's place. What follows from that has been said there. Its uses have only a Kind.
func (a *Atom) PriorFate() (Fate, bool) {
	var fate Fate
	for _, kind := range a.prior {
		fate.Uses = append(fate.Uses, &Event{Kind: kind})
	}
	return fate, a.hasPrior
}

// notePriorFates marks the objects whose fate this package knows, before they are exported.
func (a *analyzer) notePriorFates() {
	for _, body := range a.bodies {
		for _, site := range body.Sites {
			if site.hasPrior || !body.IsShared(site) {
				continue
			}
			if fate, known := body.Fate(site); known {
				kinds := []EventKind{}
				for _, e := range fate.Uses {
					kinds = append(kinds, e.Kind)
				}
				slices.Sort(kinds)
				a.priors[site] = slices.Compact(kinds)
			}
		}
	}
}
