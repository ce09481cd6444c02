// Package facts holds the one analyzer that has facts. For each package it runs the flow engine on the tables of the
// libraries, reduces the code to the inventory's graph, and passes both on to importers.
//
// go vet and gopls hand a package the facts of its direct imports alone, so each fact repeats all that lies below it. A fact
// never depends on which rules are on, or on anything that differs between hosts: that is what makes the hosts agree.
package facts

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/analyze"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/kube/models"
	"github.com/kubevet/kubevet/internal/report"
)

// Analyzer follows values through one package. It reports nothing itself.
var Analyzer = &analysis.Analyzer{
	Name:       "wiring",
	Doc:        "follow values through a package, for kubevet's rules",
	Run:        run,
	FactTypes:  []analysis.Fact{new(Fact)},
	ResultType: reflect.TypeFor[*Result](),
}

// Fact is all that a package tells its importers. It is never changed once exported.
type Fact struct{ Entries summary.Fact }

// AFact marks Fact as an analysis fact.
func (*Fact) AFact() {}

func (*Fact) String() string { return "wiring" }

// Result is what the rules read.
type Result struct {
	// Failures names the functions on which the engine or a rule panicked.
	Failures []string
	// Notes says, in order, where a rule could not tell what it needs to, and why.
	Notes   []Note
	Tallies []Tally
	// Ignores are the package's own directives.
	Ignores []report.Ignore
	// Grants are its own markers.
	Grants []inventory.Grant

	// Imports has the facts of the packages below, and takes those that this one adds.
	Imports *summary.Imports
	// IsDeveloped says that the package is of a main module, or of one that a directory replaces.
	IsDeveloped bool
	// Shared keeps what one rule has worked out for the others, by a name of its choice.
	Shared map[string]any

	// rules lets one rule at a time query the engine, and add to Failures.
	rules    sync.Mutex
	flow     *flow.Result
	kinds    map[string]map[string]kinds.Kind // see KindsOf
	allKinds []kinds.Kind
	served   kinds.Served
	// These are set for a main package.
	path      string
	main      token.Position
	graphs    func() []*graph.Package
	inventory *inventory.Inventory
	// ssa returns the package's SSA form: the engine's, if that runs.
	ssa func() *ssa.Package
	// analyze is set until a rule needs the bodies of a package that exports nothing of them.
	analyze func() *flow.Result
}

// An Exporter adds a rule's own facts to those of a package.
type Exporter func(*analysis.Pass, *Result)

var exporters []Exporter

// Register makes every package run an Exporter, whether or not its rule is on. It must be called as the program starts.
func Register(export Exporter) { exporters = append(exporters, export) }

func run(pass *analysis.Pass) (any, error) {
	result := &Result{Imports: summary.NewImports(importedFacts(pass)), Shared: map[string]any{}}
	if isStandard(pass) {
		return result, nil
	}
	var files, tests []*ast.File
	for _, file := range pass.Files {
		if report.IsTest(pass.Fset, file) {
			tests = append(tests, file)
		} else {
			files = append(files, file)
		}
	}
	result.Ignores = report.Ignores(pass)
	result.Grants = inventory.GrantsOf(graph.MarkersOf(pass.Fset, files))
	result.addPackageFacts(pass, files)
	if pass.TypesInfo != nil {
		pkg := ssabuild.Package{Fset: pass.Fset, Types: pass.Pkg, Files: files, Hidden: tests, Info: pass.TypesInfo}
		result.analyze = func() *flow.Result { return analyze.Package(pkg, models.Load(), result.Imports) }
		result.ssa = func() *ssa.Package {
			if result.flow == nil && !exportsSummaries(pass, files) {
				return (&ssabuild.Source{Package: pkg}).Build(models.Load())
			}
			return result.analysed().SSA()
		}
	}
	if pass.Pkg.Path() == ClientPackage {
		result.Imports.AddPackageFact(clientFact, []byte{1})
	}
	if result.ssa != nil && exportsGraph(pass, files, result.Imports.PackageFact(clientFact) != nil) {
		result.Imports.AddPackageFact(graphFact+pass.Pkg.Path(), result.buildGraph(pass, files).Encode())
	}
	if main, isBinary := pass.Pkg.Scope().Lookup("main").(*types.Func); isBinary && result.analyze != nil && pass.Pkg.Name() == "main" {
		result.path, result.main = pass.Pkg.Path(), pass.Fset.Position(main.Pos())
		result.graphs = sync.OnceValue(func() []*graph.Package { return result.graphsOf(pass, files) })
	}
	var data summary.Fact
	if result.ssa != nil && exportsSummaries(pass, files) {
		result.IsDeveloped = isDeveloped(pass, files)
		for _, export := range exporters {
			export(pass, result)
		}
		data = result.analysed().Fact()
		result.Failures = slices.Compact(slices.Sorted(slices.Values(slices.Concat(result.Failures, result.flow.Failures))))
	} else {
		data = result.Imports.Fact(nil)
	}
	if len(data) > 0 {
		pass.ExportPackageFact(&Fact{data})
	}
	return result, nil
}

// Query lends the engine's result to one rule, unless the package has no types. A panic becomes one of the Failures.
func (r *Result) Query(rule string, query func(*flow.Result)) {
	r.rules.Lock()
	defer r.rules.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			r.Failures = append(r.Failures, fmt.Sprintf("internal error in rule %s: %v", rule, cause))
		}
	}()
	if analysed := r.analysed(); analysed != nil {
		query(analysed)
	}
}

// Failed returns the Failures so far. It is safe while rules are running.
func (r *Result) Failed() []string {
	r.rules.Lock()
	defer r.rules.Unlock()
	return slices.Clone(r.Failures)
}

// analysed returns the engine's result, or nil if the package has no types to analyse.
func (r *Result) analysed() *flow.Result {
	if r.analyze != nil {
		r.flow, r.analyze = r.analyze(), nil
		r.Failures = r.flow.Failures
		for _, note := range r.flow.Notes() {
			r.AddNote(note.Pos, AllRules, note.Note())
		}
	}
	return r.flow
}

// importedFacts returns the facts of the direct imports, the only ones that every host passes on.
func importedFacts(pass *analysis.Pass) []summary.Fact {
	imports := slices.SortedFunc(slices.Values(pass.Pkg.Imports()), func(a, b *types.Package) int {
		return strings.Compare(a.Path(), b.Path())
	})
	var facts []summary.Fact
	for _, imported := range imports {
		var fact Fact
		if pass.ImportPackageFact(imported, &fact) {
			facts = append(facts, fact.Entries)
		}
	}
	return facts
}
