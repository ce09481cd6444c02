package flow

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// A program's main function is its root: it starts from what the init functions of all its packages
// leave, and has no callers.

// initPrefix starts the name of the summary of a package's initialiser. The length of its longest
// chain of such imports follows, so that the names sort in an order in which they may run.
const initPrefix = "init "

func isRoot(fn *ssa.Function) bool {
	return fn.Name() == "main" && fn.Parent() == nil && fn.Signature.Recv() == nil && fn.Pkg != nil && fn.Pkg.Pkg.Name() == "main"
}

func isInitialiser(fn *ssa.Function) bool { return fn != nil && fn.Synthetic == "package initializer" }

func (i *Imports) initialisers() []string {
	if i.inits == nil {
		i.inits = []string{}
		for name := range i.all() {
			if strings.HasPrefix(name, initPrefix) {
				i.inits = append(i.inits, name)
			}
		}
		slices.Sort(i.inits)
	}
	return slices.Clip(i.inits)
}

// runInitialisers makes the calls that come before main.
func (f *frame) runInitialisers() {
	for i, name := range append(f.analyzer.imported.initialisers(), f.analyzer.path+".init") {
		if s := f.analyzer.summaryNamed(name); s != nil && !f.shallow {
			f.via = int32(i + 1)
			f.instantiate(s, nil)
			f.universe.work = 0 // main's own share is for its own code
		}
	}
	f.via = 0
}

// exportInitialisers passes on the initialisers that do more than compute their own package's data.
func (x *exporter) exportInitialisers() {
	depth := 0
	for _, name := range x.analyzer.imported.initialisers() {
		x.export(name)
		_, _ = fmt.Sscanf(name, initPrefix+"%d", &depth) // the last is the deepest
	}
	s := x.analyzer.summaryNamed(x.analyzer.path + ".init")
	if s == nil || len(s.calls)+len(s.events) == 0 && !slices.ContainsFunc(s.stores, x.analyzer.mattersToRoot) {
		return
	}
	name := fmt.Sprintf("%s%04d %s", initPrefix, depth+1, x.analyzer.path)
	x.analyzer.variables[name] = s
	x.export(name)
}

func (a *analyzer) mattersToRoot(s stored) bool {
	matters := s.object.root.Kind == Global && packageOf(s.object.root.Name) != a.path
	s.content.each(func(r Ref) {
		matters = matters || r.Kind == Func || r.root.Kind == Site && (r.Label != "" || r.isClosure() || r.typeName != "") ||
			r.Kind == Const && a.library.WatchesConstant(r.Name)
	})
	return matters
}

// isProgramVariable reports whether a comes from a variable of a package that is analysed, so that the root may know it.
func (a *analyzer) isProgramVariable(atom *Atom) bool {
	if atom.root.Kind != Global {
		return false
	}
	name := atom.root.Name
	return strings.HasPrefix(name, modelVariable) || packageOf(name) == a.path || a.summaryNamed(variablePrefix+name) != nil
}

// startsEmpty reports whether a variable is a list or a map to which the root sees every initialiser add.
func (a *analyzer) startsEmpty(variable *Atom) bool {
	if variable.Kind != Global {
		return false
	}
	s := a.summaryNamed(variablePrefix + variable.Name)
	return s != nil && s.traits&isContainer != 0 && (s.traits&WritesShared == 0 || packageOf(variable.Name) == a.path ||
		slices.ContainsFunc(a.imported.initialisers(), func(name string) bool { return strings.HasSuffix(name, " "+packageOf(variable.Name)) }))
}

// confinedVariables returns the variables of a main package that only functions which main or init
// lead to by name can use. The root sees all that happens to those.
func (a *analyzer) confinedVariables(root *ssa.Function) map[*Atom]bool {
	reached := map[*ssa.Function]bool{}
	var reach func(fn *ssa.Function)
	reach = func(fn *ssa.Function) {
		if !reached[fn] {
			reached[fn] = true
			for _, callee := range namedBy(fn) {
				reach(callee)
			}
			for function := range operandsOf[*ssa.Function](fn) {
				reach(function)
			}
		}
	}
	reach(root)
	reach(a.pkg.Func("init"))
	confined := map[*Atom]bool{}
	for _, member := range a.pkg.Members {
		if g, ok := member.(*ssa.Global); ok {
			confined[a.global(g)] = len(a.failures) == 0
		}
	}
	for _, fn := range a.declared {
		if !reached[fn] || a.summaries[fn] == nil && fn != root {
			for g := range operandsOf[*ssa.Global](fn) {
				delete(confined, a.global(g))
			}
		}
	}
	return confined
}

// concernsRoot reports whether a function does anything with package variables, and so is worth
// calling with no arguments.
func (s *summary) concernsRoot() bool {
	if s == nil {
		return false
	}
	if s.usesVariables == nil {
		uses := slices.ContainsFunc(s.stores, func(s stored) bool { return s.object.root.Kind == Global })
		for _, e := range slices.Concat(s.events, s.calls) {
			for _, arg := range e.Args {
				arg.each(func(r Ref) { uses = uses || r.root.Kind == Global })
			}
		}
		s.usesVariables = &uses
	}
	return *s.usesVariables
}
