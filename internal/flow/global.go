package flow

import (
	"go/token"
	"go/types"
	"iter"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// isContainer is a trait of the summary of a package variable that is a slice or a map.
const isContainer = model.FirstModelTrait

func (a *analyzer) global(g *ssa.Global) *domain.Atom {
	atom := a.globals[g]
	if atom == nil {
		atom = a.universe.Named(domain.Global, g.Pkg.Pkg.Path()+"."+g.Name(), 0)
		a.globals[g] = atom
	}
	return atom
}

// initialised returns what a package variable, or an object reached from it, holds once its
// package is initialised.
func (a *analyzer) initialised(object *domain.Atom) (domain.Value, bool) {
	if variable := object.Root; !a.loadedVariables[variable] {
		a.loadedVariables[variable] = true
		if s := a.summaryNamed(summary.VariablePrefix + variable.Name); s != nil {
			for _, stored := range s.Stores {
				a.initialValues[stored.Object] = stored.Content
			}
		}
	}
	content, ok := a.initialValues[object]
	return content, ok
}

// initialiseVariables runs the package's initialiser by itself, and keeps the constants and
// functions that it leaves in package variables. Everything is then analysed afresh, knowing them.
func (a *analyzer) initialiseVariables(functions []*ssa.Function) {
	initialiser := a.pkg.Func("init")
	a.initialising = true
	var f *frame
	a.interpretFunction(initialiser, func(finished *frame) { f = finished })
	a.initialising = false
	a.summaries, a.infoOf = map[*ssa.Function]*summary.Function{}, map[*ssa.Function]*FuncInfo{}
	if f == nil {
		return
	}
	changing := a.changingVariables(functions)
	for _, variable := range f.memory.writtenObjects(domain.Global) {
		if variable.Kind != domain.Global || model.Qualifier(variable.Name) != a.path {
			continue
		}
		s := &summary.Function{Name: summary.VariablePrefix + variable.Name, Traits: model.WritesShared}
		f.keepKnown(s, variable, variable, !changing[variable])
		a.variables[s.Name] = s
		delete(a.loadedVariables, variable)
	}
	for name, member := range a.pkg.Members { // see isProgramVariable
		if g, ok := member.(*ssa.Global); ok && a.types.follows(g.Type()) {
			name = summary.VariablePrefix + a.path + "." + name
			if a.variables[name] == nil {
				a.variables[name] = &summary.Function{Name: name}
			}
			switch pointee(g.Type()).Underlying().(type) {
			case *types.Slice, *types.Map:
				a.variables[name].Traits |= isContainer
			}
		}
	}
}

// keepKnown adds to s the known parts of an object, under the name by which other functions reach it.
func (f *frame) keepKnown(s *summary.Function, object, name *domain.Atom, fixed bool) {
	var known func(v domain.Value, self *domain.Atom) (domain.Value, bool)
	known = func(v domain.Value, self *domain.Atom) (kept domain.Value, found bool) {
		if self == f.universe.Top {
			return kept, false
		}
		kept = domain.Value{Refs: v.Refs}.Edit(func(r *domain.Ref) bool {
			r.Unless = nil
			// A field of another package's variable is kept for the clients that know that variable.
			return r.Kind == domain.Const || r.Kind == domain.Func || r.Kind == domain.Field && r.Root.Kind == domain.Global && model.Qualifier(r.Root.Name) != f.analyzer.path
		})
		found = len(kept.Refs) > 0
		if !fixed || len(kept.Refs) < len(v.Refs) {
			kept = f.universe.Join(kept, domain.Only(self))
		}
		if site := v.Only(); site != nil && site.Kind == domain.Alloc && !site.IsClosure() && self.Depth < domain.MaxDepth/2 && len(s.Stores) < domain.MaxAtoms {
			f.keepKnown(s, site, self, false)
		}
		for _, m := range v.Fields {
			if m.Key == model.Element && !m.Value.All(func(r domain.Ref) bool { return r.Kind == domain.Func }) {
				continue // tables of constants are large, and say nothing of any one element
			}
			if field, ok := known(m.Value, f.universe.Step(self, domain.Field, m.Key)); ok {
				kept, found = kept.With(m.Key, field), true
			}
		}
		return kept, found
	}
	if content, ok := known(f.memory.at(f.memory.heap, object), f.universe.Step(name, domain.Deref, "")); ok {
		s.Stores = append(s.Stores, summary.Stored{Object: name, Content: content})
	}
}

// changingVariables returns the package variables that may be written after initialisation.
func (a *analyzer) changingVariables(functions []*ssa.Function) map[*domain.Atom]bool {
	changing := map[*domain.Atom]bool{}
	for _, fn := range functions {
		if fn.Parent() == nil && (fn.Name() == "init" || strings.HasPrefix(fn.Name(), "init#")) && fn.Signature.Recv() == nil {
			continue
		}
		for g, instruction := range operandsOf[*ssa.Global](fn) {
			if !onlyReads(instruction) {
				changing[a.global(g)] = true
			}
		}
	}
	return changing
}

// operandsOf returns each package variable, or each function, that a function mentions, with the instruction that does.
func operandsOf[T ssa.Value](fn *ssa.Function) iter.Seq2[T, ssa.Instruction] {
	return func(yield func(T, ssa.Instruction) bool) {
		var operands []*ssa.Value
		for _, b := range fn.Blocks {
			for _, instruction := range b.Instrs {
				operands = instruction.Operands(operands[:0])
				for _, operand := range operands {
					if g, ok := (*operand).(T); ok && !yield(g, instruction) {
						return
					}
				}
			}
		}
	}
}

func onlyReads(instruction ssa.Instruction) bool {
	switch instruction := instruction.(type) {
	case *ssa.UnOp:
		return instruction.Op == token.MUL
	case *ssa.FieldAddr:
		for _, use := range *instruction.Referrers() {
			if !onlyReads(use) {
				return false
			}
		}
		return true
	}
	return false
}
