package facts

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/report"
)

const (
	graphFact = "graph "
	// clientFact is there once a package, or one below it, imports the package through which all requests are sent.
	clientFact = "client"
)

func (r *Result) buildGraph(pass *analysis.Pass, files []*ast.File) *graph.Package {
	isRead := func(path string) bool { return r.Imports.PackageFact(graphFact+path) != nil }
	return graph.Build(graph.Source{SSA: r.ssa(), Files: files, IsDependency: !isDeveloped(pass, files), IsRead: isRead})
}

// Inventory returns that of a main package, and nil for any other.
func (r *Result) Inventory() *inventory.Inventory {
	if r.inventory == nil && r.graphs != nil {
		r.inventory = inventory.Build(r.path, r.graphs(), r)
		r.inventory.Main = report.PositionOf(r.main)
		r.inventory.SetRuntime(r.ModuleVersion(kube.Runtime))
	}
	return r.inventory
}

// Binary returns the plain data of the Inventory, or nil.
func (r *Result) Binary() *inventory.Binary {
	if r.Inventory() == nil {
		return nil
	}
	return r.inventory.Binary
}

// graphsOf returns the graphs of a main package and of all below it.
func (r *Result) graphsOf(pass *analysis.Pass, files []*ast.File) (all []*graph.Package) {
	for _, data := range r.Imports.PackageFacts(graphFact) {
		all = append(all, graph.Decode(data))
	}
	return append(all, r.buildGraph(pass, files))
}

// LinkedBinary is Binary for all the code that is linked in, whether main leads to it or not.
func (r *Result) LinkedBinary() *inventory.Binary {
	if r.graphs == nil {
		return nil
	}
	linked := inventory.BuildLinked(r.path, r.graphs(), r)
	linked.SetRuntime(r.ModuleVersion(kube.Runtime))
	return linked
}
