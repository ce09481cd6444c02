package flow

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// Uses are all that ever happens to an object.
type Uses struct {
	// Events are the events that have the object as their first argument. If callers or unknown code can reach it
	// only through unexported fields or variables, they include what any function of the package does with those.
	Events []*summary.Event
}

// Has reports whether there is a use of one of these kinds.
func (f Uses) Has(kinds ...model.EventKind) bool { return f.First(kinds...) != nil }

// Count returns how many uses are of these kinds.
func (f Uses) Count(kinds ...model.EventKind) (n int) {
	for _, e := range f.Events {
		if slices.Contains(kinds, e.Kind) {
			n++
		}
	}
	return n
}

// First returns the first use of one of these kinds, or nil.
func (f Uses) First(kinds ...model.EventKind) *summary.Event {
	for _, e := range f.Events {
		if slices.Contains(kinds, e.Kind) {
			return e
		}
	}
	return nil
}

// Uses returns those of one of the function's Allocs, if all of them are in sight here. They are not if the
// object escapes, or if callers can use it: then they are asked instead.
func (b *FuncInfo) Uses(site *domain.Atom) (fate Uses, known bool) {
	for _, twin := range b.twinsOf(site) {
		own, known := b.ownUses(twin)
		if !known {
			return own, false
		}
		fate.Events = append(fate.Events, own.Events...)
	}
	return fate, true
}

func (b *FuncInfo) ownUses(site *domain.Atom) (Uses, bool) {
	fate := Uses{Events: b.usesOf(site)}
	if _, escapes := b.Escapes(site); !escapes && !b.IsShared(site) {
		return fate, true
	}
	uses, sealed := b.memory.analyzer.usesByField(b, site)
	return Uses{append(fate.Events, uses...)}, sealed
}

func (b *FuncInfo) usesOf(site *domain.Atom) []*summary.Event {
	if b.uses == nil {
		b.uses = map[*domain.Atom][]*summary.Event{}
		for _, e := range b.Events {
			if e.Kind != model.Return && !e.Kind.IsAccess() && len(e.Args) > 0 {
				for _, r := range e.Args[0].Refs {
					b.uses[r.Atom] = append(b.uses[r.Atom], e)
				}
			}
		}
	}
	return slices.Clone(b.uses[site])
}

// PriorUses returns the uses that an imported package found for all the objects that it makes
// at this Alloc's place. What follows from that has been said there. Its uses have only a Kind.
func PriorUses(a *domain.Atom) (Uses, bool) {
	var fate Uses
	for _, kind := range a.Prior {
		fate.Events = append(fate.Events, &summary.Event{Kind: kind})
	}
	return fate, a.HasPrior
}

// notePriorUses marks the objects whose uses this package knows, before they are exported.
func (a *analyzer) notePriorUses() {
	for _, body := range a.infos {
		for _, site := range body.Allocs {
			if site.HasPrior || !body.IsShared(site) {
				continue
			}
			if fate, known := body.Uses(site); known {
				kinds := []model.EventKind{}
				for _, e := range fate.Events {
					kinds = append(kinds, e.Kind)
				}
				slices.Sort(kinds)
				a.priors[site] = slices.Compact(kinds)
			}
		}
	}
}
