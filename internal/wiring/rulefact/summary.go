package rulefact

import (
	"reflect"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// A Summary is a rule's own fact about each function, of a type that JSON can carry. It is worked out
// for the packages of the modules that are being developed. Any other function has none.
type Summary[S any] struct {
	name      string
	summarise func(*Summaries[S], *ssa.Function) S
}

// NewSummary declares a Summary. It must initialise a package variable.
func NewSummary[S any](name string, summarise func(*Summaries[S], *ssa.Function) S) *Summary[S] {
	s := &Summary[S]{"summary of " + name + " ", summarise}
	register(func(p *wiring.Pass) {
		if p.Facts.IsDeveloped {
			s.In(p).export()
		}
	})
	return s
}

// Summaries are those that one package can see.
type Summaries[S any] struct {
	*wiring.Pass
	of       *Summary[S]
	local    map[*ssa.Function]*S // nil while it is being worked out
	imported map[string]map[string]S
}

// In returns the summaries of a package.
func (s *Summary[S]) In(p *wiring.Pass) *Summaries[S] {
	known, _ := p.Facts.Shared[s.name].(*Summaries[S])
	if known == nil {
		known = &Summaries[S]{of: s, local: map[*ssa.Function]*S{}, imported: map[string]map[string]S{}}
		p.Facts.Shared[s.name] = known
	}
	known.Pass = p
	return known
}

// Of returns the summary of a function, which may be nil. It is not known for one that is out of sight, or that calls itself.
func (s *Summaries[S]) Of(fn *ssa.Function) (summary S, known bool) {
	if fn == nil {
		return summary, false
	}
	if path := code.PackageOf(fn); path != s.Pkg.Path() {
		return s.Imported(path, code.NameOf(fn))
	}
	if _, started := s.local[fn]; !started && len(fn.Blocks) > 0 {
		s.local[fn] = nil
		s.local[fn] = new(s.of.summarise(s, fn))
	}
	if s.local[fn] == nil {
		return summary, false
	}
	return *s.local[fn], true
}

// Named is Of for a function of any package, by its name as in model.Callee.
func (s *Summaries[S]) Named(name string) (summary S, known bool) {
	if fn := s.Flow.Function(name); fn != nil {
		return s.Of(fn)
	}
	// A method has one dot more than a function, and an import path may have any number.
	path := model.Qualifier(name)
	if summary, known = s.Imported(path, name); known {
		return summary, true
	}
	return s.Imported(model.Qualifier(path), name)
}

// Imported is Of for a function of another package, by its name.
func (s *Summaries[S]) Imported(path, name string) (S, bool) {
	all, read := s.imported[path]
	if !read {
		if data := s.Facts.Imports.PackageFact(s.of.name + path); data != nil {
			all = facts.Unmarshal[map[string]S](data)
		}
		s.imported[path] = all
	}
	summary, known := all[name[min(len(path), len(name)):]]
	return summary, known
}

// export passes on those that say anything. Importers can be handed any function, as a value or behind an interface.
func (s *Summaries[S]) export() {
	all := map[string]S{}
	for _, fn := range s.Functions() {
		if summary, _ := s.Of(fn); !reflect.ValueOf(summary).IsZero() {
			all[code.NameOf(fn)[len(s.Pkg.Path()):]] = summary
		}
	}
	if len(all) > 0 {
		s.Facts.Imports.AddPackageFact(s.of.name+s.Pkg.Path(), facts.Marshal(all))
	}
}
