package rulefact

import (
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// A PackageFact is a rule's own table, to which each package adds entries for all that import it, however indirectly.
// Unlike a Summary, it also crosses the dependencies that the engine reads. JSON must be able to carry a V.
type PackageFact[V any] struct {
	name string
	find func(p *wiring.Pass, imported map[string][]V) map[string][]V
}

// NewPackageFact declares a PackageFact. find returns what one package adds to the entries of those below it. The
// result must initialise a package variable. No name may be the first words of another.
func NewPackageFact[V any](name string, find func(p *wiring.Pass, imported map[string][]V) map[string][]V) *PackageFact[V] {
	f := &PackageFact[V]{"entries of " + name + " ", find}
	register(func(p *wiring.Pass) { f.In(p) })
	return f
}

// In returns the entries of a package and of all below it.
func (f *PackageFact[V]) In(p *wiring.Pass) map[string][]V {
	all, known := p.Facts.Shared[f.name].(map[string][]V)
	if known {
		return all
	}
	all = map[string][]V{}
	add := func(entries map[string][]V) {
		for key, values := range entries {
			all[key] = append(all[key], values...)
		}
	}
	for _, data := range p.Facts.Imports.PackageFacts(f.name) {
		add(facts.Unmarshal[map[string][]V](data))
	}
	if own := f.find(p, all); len(own) > 0 {
		p.Facts.Imports.AddPackageFact(f.name+p.Pkg.Path(), facts.Marshal(own))
		add(own)
	}
	p.Facts.Shared[f.name] = all
	return all
}
