package flow

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/program"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A useIndex finds the uses of an object in all the functions of a package.
type useIndex struct {
	program *program.Package
	infos   []*FuncInfo
	// These are built by the first query.
	fieldUses map[string][]fieldUse
	callers   map[passage][]caller
}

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
	uses, sealed := b.index.usesByField(b, site)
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
func (x *useIndex) notePriorUses() {
	for _, body := range x.infos {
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
				x.program.Priors[site] = slices.Compact(kinds)
			}
		}
	}
}

// twinsOf returns the Allocs of a body that stand for the same object as this one, which is among them.
func (b *FuncInfo) twinsOf(site *domain.Atom) []*domain.Atom {
	if site.Twin.Pos == 0 {
		return []*domain.Atom{site}
	}
	return slices.DeleteFunc(slices.Clone(b.transcript.AllAllocs), func(other *domain.Atom) bool { return other.Twin != site.Twin })
}
