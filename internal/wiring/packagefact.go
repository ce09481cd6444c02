package wiring

import (
	"go/token"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/inventory"
)

// A PackageFact is a rule's own table, to which each package adds entries for all that import it, however indirectly.
// Unlike a Summary, it also crosses the dependencies that the engine reads. JSON must be able to carry a V.
type PackageFact[V any] struct {
	name string
	find func(p *Pass, imported map[string][]V) map[string][]V
}

// NewPackageFact declares a PackageFact. find returns what one package adds to the entries of those below it. The
// result must initialise a package variable. No name may be the first words of another.
func NewPackageFact[V any](name string, find func(p *Pass, imported map[string][]V) map[string][]V) *PackageFact[V] {
	f := &PackageFact[V]{"entries of " + name + " ", find}
	exporters = append(exporters, func(p *Pass) { f.In(p) })
	return f
}

// In returns the entries of a package and of all below it.
func (f *PackageFact[V]) In(p *Pass) map[string][]V {
	all, known := p.result.ruleFacts[f.name].(map[string][]V)
	if known {
		return all
	}
	all = map[string][]V{}
	add := func(entries map[string][]V) {
		for key, values := range entries {
			all[key] = append(all[key], values...)
		}
	}
	for _, data := range p.result.imports.PackageFacts(f.name) {
		add(mustUnmarshal[map[string][]V](data))
	}
	if own := f.find(p, all); len(own) > 0 {
		p.result.imports.AddPackageFact(f.name+p.Pkg.Path(), mustMarshal(own))
		add(own)
	}
	p.result.ruleFacts[f.name] = all
	return all
}

// A PortablePos is a position that a fact can carry.
type PortablePos struct {
	inventory.Place
	pos domain.Pos // until it has left the package
}

// Portable returns pos in that form.
func (p *Pass) Portable(pos domain.Pos) PortablePos {
	return PortablePos{placeAt(p.Flow.Position(pos)), pos}
}

// PosOf is the inverse of Portable.
func (p *Pass) PosOf(at PortablePos) domain.Pos {
	if at.pos != 0 || at.Line == 0 {
		return at.pos
	}
	return p.Flow.PosAt(token.Position{Filename: at.File, Line: at.Line, Column: at.Column})
}
