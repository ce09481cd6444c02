package frame

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

const maxSources = 12 // atoms that an unknown value is known to derive from

// A SiteKey names an Alloc or an Unknown, so that each pass over its place makes the same atom.
type SiteKey struct {
	Kind   domain.AtomKind
	Label  model.Label
	Pos    domain.Pos
	Serial int32
	Calls  [domain.MaxCallContext]domain.Pos
	Call   domain.CallNumber
	Via    int32
}

// Site returns the Alloc or Unknown that the current instruction makes, the same on each pass.
func (f *Frame) Site(kind domain.AtomKind, label model.Label, index int) *domain.Atom {
	const indexes = 16
	return f.Intern(SiteKey{Kind: kind, Label: label, Pos: f.Pos, Via: f.Via, Serial: f.Serial*indexes + int32(index%indexes)})
}

// Intern returns the one atom that a key names.
func (f *Frame) Intern(key SiteKey) *domain.Atom {
	a := f.Sites[key]
	if a == nil {
		a = f.Universe.Add(&domain.Atom{Kind: key.Kind, Label: key.Label, Pos: key.Pos, Serial: key.Serial, Calls: key.Calls, Call: key.Call})
		f.Sites[key] = a
		if key.Kind == domain.Alloc {
			f.Allocs = append(f.Allocs, a)
			if f.isInLoop() {
				f.Memory.NoteMadeInLoop(a)
			}
			f.Births[a] = summary.Point{Block: f.Point.Block, Instruction: f.Point.Instruction, Step: -1}
		}
	}
	return a
}

// Allocate makes the object of the current instruction, with all its fields zero.
func (f *Frame) Allocate(label model.Label) *domain.Atom {
	site := f.Site(domain.Alloc, label, 0)
	if _, exists := f.Memory.Written(f.Memory.Heap, site); exists {
		f.Memory.Renew(site)
	}
	f.Memory.SetContent(site, f.Memory.Initial(site))
	if label != "" {
		f.Emit(&summary.Event{Kind: model.Born, Args: []domain.Value{domain.Only(site)}})
	}
	return site
}

// Derived returns an unknown value that the current instruction computes from its operands.
func (f *Frame) Derived(from ...domain.Value) domain.Value {
	opaque := f.Site(domain.Unknown, "", 0)
	for _, v := range from {
		f.Derive(opaque, v)
	}
	return domain.Only(opaque)
}

// Derive records that an unknown value is computed from v, or from the objects that v points to.
func (f *Frame) Derive(opaque *domain.Atom, v domain.Value) { f.deriveDeep(opaque, v, 2) }

func (f *Frame) deriveDeep(opaque *domain.Atom, v domain.Value, depth int) {
	add := func(a *domain.Atom) {
		if len(opaque.From) < maxSources && a.Root != opaque && !slices.Contains(opaque.From, a) {
			opaque.From = append(opaque.From, a)
		}
	}
	v.Each(func(r domain.Ref) {
		switch root := r.Root; {
		case root.Kind == domain.Alloc:
			if depth > 0 && !root.IsClosure() {
				f.deriveDeep(opaque, f.Memory.At(f.Memory.Heap, r.Atom), depth-1)
			}
		case root.Kind == domain.Unknown && root.Label == "":
			// An object that a model has filled is what it now holds, and no longer what made it.
			content, _ := f.Memory.Written(f.Memory.Heap, r.Atom)
			if i := slices.IndexFunc(content.Refs, func(r domain.Ref) bool { return r.Kind == domain.Unknown && r.Label != "" }); i >= 0 {
				add(content.Refs[i].Atom)
				return
			}
			for _, source := range root.From {
				add(source)
			}
		case root.Kind == domain.Unknown || root.Kind == domain.Param:
			add(r.Atom)
		}
	})
}
