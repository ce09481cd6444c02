package driver

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/driver/store"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/shape"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// An engine is the one analyzer with facts, and its test of how much it reads of a dependency.
type engine struct {
	analyzer *analysis.Analyzer
	needs    func(facts.Dependency) facts.Detail
}

// An outcome is all that is kept of an analysed package.
type outcome struct {
	FactHash store.Key // zero if it has none
	fact     summary.Fact
	Findings []Finding
	Muted    []Finding
	Notes    []facts.Note
	Tallies  []facts.Tally
	Binary   *inventory.Binary
	Grants   []inventory.Grant
	Shapes   *shape.Package
	Failures []string
	// Ignores are its directives, and Silenced those that kept one of its findings quiet.
	Ignores, Silenced []report.Ignore
}

// execute gives a pending package its outcome. It runs after n's imports.
func (r *run) execute(n *node) {
	if !n.pending {
		return
	}
	defer func() { n.files = nil }()
	if n.err = r.obstacle(n); n.err != nil {
		return
	}
	// The imports that were pending may have turned out to have the facts they had before.
	if n.outcome = r.cache.get(n); n.outcome != nil {
		return
	}
	if n.outcome, n.err = r.analyse(n); n.err == nil {
		r.cache.put(n)
	}
}

func (r *run) analyse(n *node) (*outcome, error) {
	if n.detail == facts.Bodies {
		if err := r.ensureTypes(n.imports); err != nil {
			return nil, err
		}
	}
	defer r.occupy()()
	u, err := r.load(n)
	if err != nil {
		return nil, err
	}
	r.analysed.Add(1)
	a := &analyses{run: r, node: n, unit: u, done: map[*analysis.Analyzer]analysed{}}
	core := a.result(r.engine.analyzer)
	if core.err != nil {
		return nil, core.err
	}
	a.outcome.Shapes = shapesOf(r.fset, n, u)
	if n.linted() {
		r.serve(core.value)
		for _, analyzer := range r.cfg.Analyzers {
			if result := a.result(analyzer); result.err != nil {
				a.outcome.Failures = append(a.outcome.Failures, result.err.Error())
			}
		}
	}
	// The rules add to the engine's result, so it is read last.
	if result, ok := core.value.(*facts.Result); ok && result != nil {
		a.outcome.Failures = append(a.outcome.Failures, result.Failures...)
		if n.linted() {
			a.outcome.Notes, a.outcome.Tallies, a.outcome.Ignores = result.Notes, result.Tallies, result.Ignores
			if err := a.takeInventory(result); err != nil {
				a.outcome.Failures = append(a.outcome.Failures, err.Error())
			}
		}
	}
	kept := a.outcome // a pointer into a would keep the syntax alive
	return &kept, nil
}

// analyses runs analyzers on one package, each at most once.
type analyses struct {
	run     *run
	node    *node
	unit    *unit
	done    map[*analysis.Analyzer]analysed
	outcome outcome
}

func (a *analyses) takeInventory(result *facts.Result) (err error) {
	defer contain("the inventory", &err)
	a.outcome.Binary, a.outcome.Grants = result.Binary(), result.Grants
	return nil
}

type analysed struct {
	value any
	err   error
}

func (a *analyses) result(analyzer *analysis.Analyzer) analysed {
	result, ok := a.done[analyzer]
	if !ok {
		result.value, result.err = a.apply(analyzer)
		a.done[analyzer] = result
	}
	return result
}

func (a *analyses) apply(analyzer *analysis.Analyzer) (value any, err error) {
	defer contain(analyzer.Name, &err)
	pass := &analysis.Pass{
		Analyzer:          analyzer,
		Fset:              a.run.fset,
		Files:             a.unit.files,
		Pkg:               a.unit.types,
		TypesInfo:         a.unit.info,
		TypesSizes:        a.run.sizes,
		ResultOf:          map[*analysis.Analyzer]any{},
		Report:            func(analysis.Diagnostic) {},
		ReadFile:          a.readFile,
		ImportPackageFact: a.importFact,
		ExportPackageFact: a.exportFact,
		AllPackageFacts:   a.allFacts,
	}
	if m := a.node.Module; m != nil {
		pass.Module = &analysis.Module{Path: m.Path, Version: m.Version, GoVersion: m.GoVersion}
		if m.Replace != nil {
			pass.Module.Replace = &analysis.Module{Path: m.Replace.Path, Version: m.Replace.Version}
		}
	}
	if a.node.linted() && slices.Contains(a.run.cfg.Analyzers, analyzer) {
		var diagnostics []analysis.Diagnostic
		pass.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
		defer func() { a.keep(analyzer.Name, diagnostics, value) }()
	}
	for _, required := range analyzer.Requires {
		result := a.result(required)
		if result.err != nil {
			return nil, result.err
		}
		pass.ResultOf[required] = result.value
	}
	if value, err = analyzer.Run(pass); err != nil {
		return nil, fmt.Errorf("%s: %w", analyzer.Name, err)
	}
	return value, nil
}

// readFile serves only the package's own Go files, as the cache would miss a change in any other.
func (a *analyses) readFile(path string) ([]byte, error) {
	for _, s := range a.unit.sources {
		if s.path == path {
			return slices.Clone(s.text), nil
		}
	}
	return nil, fmt.Errorf("%s is not a Go file of package %s", path, a.node.ImportPath)
}

func (a *analyses) exportFact(fact analysis.Fact) {
	a.outcome.fact = fact.(*facts.Fact).Entries
	a.outcome.FactHash = a.run.hasher.ofFact(a.outcome.fact)
}

// importFact knows the package itself and its direct imports, as go vet and gopls do.
func (a *analyses) importFact(pkg *types.Package, fact analysis.Fact) bool {
	from := &a.outcome
	if pkg != a.unit.types {
		imported := a.run.byPath[pkg.Path()]
		if !slices.Contains(a.node.imports, imported) {
			return false
		}
		from = imported.outcome
	}
	fact.(*facts.Fact).Entries = from.fact
	return from.fact != nil
}

func (a *analyses) allFacts() []analysis.PackageFact {
	var all []analysis.PackageFact
	for _, pkg := range append(slices.Clone(a.unit.types.Imports()), a.unit.types) {
		if fact := new(facts.Fact); a.importFact(pkg, fact) {
			all = append(all, analysis.PackageFact{Package: pkg, Fact: fact})
		}
	}
	return all
}
