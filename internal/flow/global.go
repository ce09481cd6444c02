package flow

import (
	"go/token"
	"go/types"
	"iter"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// variablePrefix starts the name of the summary that holds a package variable's first value. Its traits
// are WritesShared if its package's initialiser writes to it, and isContainer if it is a slice or a map.
const (
	variablePrefix = "var "
	isContainer    = FirstModelTrait
)

func (a *analyzer) global(g *ssa.Global) *Atom {
	atom := a.globals[g]
	if atom == nil {
		atom = a.universe.named(Global, g.Pkg.Pkg.Path()+"."+g.Name(), 0)
		a.globals[g] = atom
	}
	return atom
}

// initialised returns what a package variable, or an object reached from it, holds once its
// package is initialised.
func (a *analyzer) initialised(object *Atom) (Value, bool) {
	if variable := object.root; !a.loadedVariables[variable] {
		a.loadedVariables[variable] = true
		if s := a.summaryNamed(variablePrefix + variable.Name); s != nil {
			for _, stored := range s.stores {
				a.initialValues[stored.object] = stored.content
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
	a.summaries, a.bodyOf = map[*ssa.Function]*summary{}, map[*ssa.Function]*Body{}
	if f == nil {
		return
	}
	changing := a.changingVariables(functions)
	for _, variable := range f.memory.writtenObjects(Global) {
		if variable.Kind != Global || packageOf(variable.Name) != a.path {
			continue
		}
		s := &summary{name: variablePrefix + variable.Name, traits: WritesShared}
		f.keepKnown(s, variable, variable, !changing[variable])
		a.variables[s.name] = s
		delete(a.loadedVariables, variable)
	}
	for name, member := range a.pkg.Members { // see isProgramVariable
		if g, ok := member.(*ssa.Global); ok && a.types.follows(g.Type()) {
			name = variablePrefix + a.path + "." + name
			if a.variables[name] == nil {
				a.variables[name] = &summary{name: name}
			}
			switch pointee(g.Type()).Underlying().(type) {
			case *types.Slice, *types.Map:
				a.variables[name].traits |= isContainer
			}
		}
	}
}

// keepKnown adds to s the known parts of an object, under the name by which other functions reach it.
func (f *frame) keepKnown(s *summary, object, name *Atom, fixed bool) {
	var known func(v Value, self *Atom) (Value, bool)
	known = func(v Value, self *Atom) (kept Value, found bool) {
		if self == f.universe.unknown {
			return kept, false
		}
		kept = Value{Refs: v.Refs}.edit(func(r *Ref) bool {
			r.unless = nil
			// A field of another package's variable is kept for the clients that know that variable.
			return r.Kind == Const || r.Kind == Func || r.Kind == Field && r.root.Kind == Global && packageOf(r.root.Name) != f.analyzer.path
		})
		found = len(kept.Refs) > 0
		if !fixed || len(kept.Refs) < len(v.Refs) {
			kept = f.universe.join(kept, only(self))
		}
		if site := v.Only(); site != nil && site.Kind == Site && !site.isClosure() && self.depth < maxDepth/2 && len(s.stores) < maxAtoms {
			f.keepKnown(s, site, self, false)
		}
		for _, m := range v.fields {
			if m.key == Element && !m.value.All(func(r Ref) bool { return r.Kind == Func }) {
				continue // tables of constants are large, and say nothing of any one element
			}
			if field, ok := known(m.value, f.universe.step(self, Field, m.key)); ok {
				kept, found = kept.with(m.key, field), true
			}
		}
		return kept, found
	}
	if content, ok := known(f.memory.at(f.memory.heap, object), f.universe.step(name, Content, "")); ok {
		s.stores = append(s.stores, stored{name, content})
	}
}

// changingVariables returns the package variables that may be written after initialisation.
func (a *analyzer) changingVariables(functions []*ssa.Function) map[*Atom]bool {
	changing := map[*Atom]bool{}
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
