package flow

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// A program's main function is its root: it starts from what the init functions of all its packages
// leave, and has no callers.

func isRoot(fn *ssa.Function) bool {
	return fn.Name() == "main" && fn.Parent() == nil && fn.Signature.Recv() == nil && fn.Pkg != nil && fn.Pkg.Pkg.Name() == "main"
}

func isInitialiser(fn *ssa.Function) bool { return fn != nil && fn.Synthetic == "package initializer" }

// runInitialisers makes the calls that come before main.
func (f *frame) runInitialisers() {
	for i, name := range append(f.analyzer.imported.Initialisers(), f.analyzer.path+".init") {
		if s := f.analyzer.summaryNamed(name); s != nil && !f.shallow {
			f.via = int32(i + 1)
			f.applySummary(s, nil)
			f.universe.Work = 0 // main's own share is for its own code
		}
	}
	f.via = 0
}

// exportInitialisers passes on the initialisers that do more than compute their own package's data.
func (x *exporter) exportInitialisers() {
	depth := 0
	for _, name := range x.analyzer.imported.Initialisers() {
		x.export(name)
		_, _ = fmt.Sscanf(name, summary.InitPrefix+"%d", &depth) // the last is the deepest
	}
	s := x.analyzer.summaryNamed(x.analyzer.path + ".init")
	if s == nil || len(s.Calls)+len(s.Events) == 0 && !slices.ContainsFunc(s.Stores, x.analyzer.mattersToRoot) {
		return
	}
	name := fmt.Sprintf("%s%04d %s", summary.InitPrefix, depth+1, x.analyzer.path)
	x.analyzer.variables[name] = s
	x.export(name)
}

func (a *analyzer) mattersToRoot(s summary.Stored) bool {
	matters := s.Object.Root.Kind == domain.Global && model.Qualifier(s.Object.Root.Name) != a.path
	s.Content.Each(func(r domain.Ref) {
		matters = matters || r.Kind == domain.Func || r.Root.Kind == domain.Alloc && (r.Label != "" || r.IsClosure() || r.TypeName != "") ||
			a.isWatchedRef(r)
	})
	return matters
}

// isProgramVariable reports whether a comes from a variable of a package that is analysed, so that the root may know it.
func (a *analyzer) isProgramVariable(atom *domain.Atom) bool {
	if atom.Root.Kind != domain.Global {
		return false
	}
	name := atom.Root.Name
	return strings.HasPrefix(name, model.ModelVariable) || model.Qualifier(name) == a.path || a.summaryNamed(summary.VariablePrefix+name) != nil
}

// startsEmpty reports whether a variable is a list or a map to which the root sees every initialiser add.
func (a *analyzer) startsEmpty(variable *domain.Atom) bool {
	if variable.Kind != domain.Global {
		return false
	}
	s := a.summaryNamed(summary.VariablePrefix + variable.Name)
	return s != nil && s.Traits&isContainer != 0 && (s.Traits&model.WritesShared == 0 || model.Qualifier(variable.Name) == a.path ||
		slices.ContainsFunc(a.imported.Initialisers(), func(name string) bool { return strings.HasSuffix(name, " "+model.Qualifier(variable.Name)) }))
}

// confinedVariables returns the variables of a main package that only functions which main or init
// lead to by name can use. The root sees all that happens to those.
func (a *analyzer) confinedVariables(root *ssa.Function) map[*domain.Atom]bool {
	reached := map[*ssa.Function]bool{}
	var reach func(fn *ssa.Function)
	reach = func(fn *ssa.Function) {
		if !reached[fn] {
			reached[fn] = true
			for _, callee := range ssabuild.NamedBy(fn) {
				reach(callee)
			}
			for function := range operandsOf[*ssa.Function](fn) {
				reach(function)
			}
		}
	}
	reach(root)
	reach(a.pkg.Func("init"))
	confined := map[*domain.Atom]bool{}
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
