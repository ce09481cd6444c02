package program

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// isContainer is a trait of the summary of a package variable that is a slice or a map.
const isContainer = model.FirstModelTrait

// Global returns the address of a package variable.
func (p *Package) Global(g *ssa.Global) *domain.Atom {
	atom := p.globals[g]
	if atom == nil {
		atom = p.Universe.Named(domain.Global, g.Pkg.Pkg.Path()+"."+g.Name(), 0)
		p.globals[g] = atom
	}
	return atom
}

// InitialValue returns what a package variable, or an object reached from it, holds once its
// package is initialised.
func (p *Package) InitialValue(object *domain.Atom, atRoot bool) (domain.Value, bool) {
	if atRoot && p.startsEmpty(object) {
		return p.Universe.Nothing, true
	}
	if variable := object.Root; !p.loadedVariables[variable] {
		p.loadedVariables[variable] = true
		if s := p.SummaryNamed(summary.VariablePrefix + variable.Name); s != nil {
			for _, stored := range s.Stores {
				p.initialValues[stored.Object] = stored.Content
			}
		}
	}
	content, ok := p.initialValues[object]
	return content, ok
}

// SetInitialValue gives one of the package's variables the summary of what its initialiser leaves there.
func (p *Package) SetInitialValue(variable *domain.Atom, s *summary.Function) {
	p.variables[s.Name] = s
	delete(p.loadedVariables, variable)
}

// DeclareVariables gives each of the package's variables a summary, by which importers tell that it is analysed.
func (p *Package) DeclareVariables() {
	for name, member := range p.SSA.Members {
		g, ok := member.(*ssa.Global)
		if !ok || !p.Types.Follows(g.Type()) {
			continue
		}
		name = summary.VariablePrefix + p.Path + "." + name
		if p.variables[name] == nil {
			p.variables[name] = &summary.Function{Name: name}
		}
		switch code.Pointee(g.Type()).Underlying().(type) {
		case *types.Slice, *types.Map:
			p.variables[name].Traits |= isContainer
		}
	}
}

// IsProgramVariable reports whether a comes from a variable of a package that is analysed, so that the root may know it.
func (p *Package) IsProgramVariable(atom *domain.Atom) bool {
	if atom.Root.Kind != domain.Global {
		return false
	}
	name := atom.Root.Name
	return strings.HasPrefix(name, model.ModelVariable) || model.Qualifier(name) == p.Path || p.SummaryNamed(summary.VariablePrefix+name) != nil
}

// startsEmpty reports whether a variable is a list or a map to which the root sees every initialiser add.
func (p *Package) startsEmpty(variable *domain.Atom) bool {
	if variable.Kind != domain.Global {
		return false
	}
	s := p.SummaryNamed(summary.VariablePrefix + variable.Name)
	if s == nil || s.Traits&isContainer == 0 {
		return false
	}
	owner := model.Qualifier(variable.Name)
	isOwners := func(initialiser string) bool { return strings.HasSuffix(initialiser, " "+owner) }
	return s.Traits&model.WritesShared == 0 || owner == p.Path || slices.ContainsFunc(p.Imported.Initialisers(), isOwners)
}

// ConfinedVariables returns the variables of a main package that only functions which main or init
// lead to by name can use. The root sees all that happens to those.
func (p *Package) ConfinedVariables(root *ssa.Function) map[*domain.Atom]bool {
	reached := map[*ssa.Function]bool{}
	var reach func(fn *ssa.Function)
	reach = func(fn *ssa.Function) {
		if !reached[fn] {
			reached[fn] = true
			for _, callee := range ssabuild.NamedBy(fn) {
				reach(callee)
			}
			for function := range ssaquery.OperandsOf[*ssa.Function](fn) {
				reach(function)
			}
		}
	}
	reach(root)
	reach(p.SSA.Func("init"))
	confined := map[*domain.Atom]bool{}
	for _, member := range p.SSA.Members {
		if g, ok := member.(*ssa.Global); ok {
			confined[p.Global(g)] = len(p.Failures) == 0
		}
	}
	for _, fn := range p.Declared {
		if !reached[fn] || p.Summaries[fn] == nil && fn != root {
			for g := range ssaquery.OperandsOf[*ssa.Global](fn) {
				delete(confined, p.Global(g))
			}
		}
	}
	return confined
}
