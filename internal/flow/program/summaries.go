package program

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

type modelKey struct {
	name      string
	signature *types.Signature
}

type cachedModel struct {
	effects []model.Effect
	ok      bool
}

// Model returns the effects of a call, if the library has them.
func (p *Package) Model(callee model.Callee) ([]model.Effect, bool) {
	key := modelKey{callee.Name, callee.Signature}
	cached, ok := p.models[key]
	if !ok {
		cached.effects, cached.ok = p.Library.Model(callee)
		p.models[key] = cached
	}
	return cached.effects, cached.ok
}

// SummaryNamed returns the summary of a function of this package or an import, or nil.
func (p *Package) SummaryNamed(name string) *summary.Function {
	if fn := p.Functions[name]; fn != nil {
		if _, known := p.Summaries[fn]; !known && !p.running[fn] {
			p.SummarizeAnew(fn)
		}
		return p.Summaries[fn]
	}
	if s := p.variables[name]; s != nil {
		return s
	}
	s, ok := p.decoded[name]
	if !ok {
		if data := p.Imported.Find(name); data != nil {
			s = p.codec().Decode(name, data)
		}
		p.decoded[name] = s
	}
	return s
}

// KnownSummary is SummaryNamed, but neither computes nor decodes one.
func (p *Package) KnownSummary(name string) *summary.Function {
	if fn := p.Functions[name]; fn != nil {
		return p.Summaries[fn]
	}
	return p.decoded[name]
}

// MethodSummary returns the summary of a method of a named type, or nil.
func (p *Package) MethodSummary(typeName, method string) *summary.Function {
	if typeName == "" {
		return nil
	}
	if s := p.SummaryNamed(typeName + "." + method); s != nil {
		return s
	}
	if t := p.Types.ByName[typeName]; t != nil {
		for selection := range p.Types.MethodSets.MethodSet(t).Methods() {
			if selection.Obj().Name() == method && len(selection.Index()) > 1 {
				if wrapper := p.SSA.Prog.MethodValue(selection); wrapper != nil {
					return p.SummaryNamed(p.NameOf(wrapper))
				}
			}
		}
	}
	return p.SummaryNamed(typeName + "." + method + "$wrapper")
}

// SummarizeAnew interprets a function, whether it has a summary or not.
func (p *Package) SummarizeAnew(fn *ssa.Function) {
	p.running[fn] = true
	p.Summaries[fn] = p.interpret(fn)
	delete(p.running, fn)
}

func (p *Package) codec() *summary.Codec {
	return &summary.Codec{Universe: p.Universe, Positions: &p.Positions, Priors: p.Priors, IsModelled: p.Library.IsModelled}
}
