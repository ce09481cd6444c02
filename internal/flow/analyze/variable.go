package analyze

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/frame"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssaquery"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// initialiseVariables runs the package's initialiser by itself, and keeps the constants and
// functions that it leaves in package variables. Everything is then analysed afresh, knowing them.
func (a *analyzer) initialiseVariables() {
	p := a.program
	var f *frame.Frame
	p.Initialising = true
	a.interpret(p.SSA.Func("init"), func(finished *frame.Frame) { f = finished })
	p.Initialising = false
	clear(p.Summaries)
	clear(a.transcripts)
	if f == nil {
		return
	}
	changing := a.changingVariables(p.Declared)
	for _, variable := range f.Memory.WrittenObjects(domain.Global) {
		if variable.Kind == domain.Global && model.Qualifier(variable.Name) == p.Path {
			s := &summary.Function{Name: summary.VariablePrefix + variable.Name, Traits: model.WritesShared}
			keepKnown(f, s, variable, variable, !changing[variable])
			p.SetInitialValue(variable, s)
		}
	}
	p.DeclareVariables()
}

// keepKnown adds to s the known parts of an object, under the name by which other functions reach it.
func keepKnown(f *frame.Frame, s *summary.Function, object, name *domain.Atom, fixed bool) {
	var known func(v domain.Value, self *domain.Atom) (domain.Value, bool)
	known = func(v domain.Value, self *domain.Atom) (kept domain.Value, found bool) {
		if self == f.Universe.Top {
			return kept, false
		}
		kept = domain.Value{Refs: v.Refs}.Edit(func(r *domain.Ref) bool {
			r.Unless = nil
			// A field of another package's variable is kept for the clients that know that variable.
			isForeign := r.Root.Kind == domain.Global && model.Qualifier(r.Root.Name) != f.Program.Path
			return r.Is(domain.Const, domain.Func) || r.Kind == domain.Field && isForeign
		})
		found = len(kept.Refs) > 0
		if !fixed || len(kept.Refs) < len(v.Refs) {
			kept = f.Universe.Join(kept, domain.Only(self))
		}
		site := v.Only()
		isObject := site != nil && site.Kind == domain.Alloc && !site.IsClosure()
		hasRoom := self.Depth < domain.MaxDepth/2 && len(s.Stores) < domain.MaxAtoms
		if isObject && hasRoom {
			keepKnown(f, s, site, self, false)
		}
		for _, m := range v.Fields {
			if m.Key == model.Element && !m.Value.All(func(r domain.Ref) bool { return r.Kind == domain.Func }) {
				continue // tables of constants are large, and say nothing of any one element
			}
			if field, ok := known(m.Value, f.Universe.Step(self, domain.Field, m.Key)); ok {
				kept, found = kept.With(m.Key, field), true
			}
		}
		return kept, found
	}
	if content, ok := known(f.Memory.At(f.Memory.Heap, object), f.Universe.Step(name, domain.Deref, "")); ok {
		s.Stores = append(s.Stores, summary.Stored{Object: name, Content: content})
	}
}

// changingVariables returns the package variables that may be written after initialisation.
func (a *analyzer) changingVariables(functions []*ssa.Function) map[*domain.Atom]bool {
	changing := map[*domain.Atom]bool{}
	for _, fn := range functions {
		if isInit := fn.Name() == "init" || strings.HasPrefix(fn.Name(), "init#"); isInit && ssaquery.IsPlain(fn) {
			continue
		}
		for g, instruction := range ssaquery.OperandsOf[*ssa.Global](fn) {
			if !ssaquery.OnlyReads(instruction) {
				changing[a.program.Global(g)] = true
			}
		}
	}
	return changing
}
