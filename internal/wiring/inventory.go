package wiring

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/report"
)

const (
	graphFact = "graph "
	// clientFact is there once a package, or one below it, imports the package through which all requests are sent.
	clientFact = "client"
)

func (r *Result) buildGraph(pass *analysis.Pass, files []*ast.File) *graph.Package {
	return graph.Build(graph.Source{SSA: r.ssa(), Files: files, IsDependency: !isDeveloped(pass, files), IsRead: func(path string) bool { return r.imports.PackageFact(graphFact+path) != nil }})
}

// Binary returns the inventory of a main package, and nil for any other.
func (r *Result) Binary() *inventory.Binary {
	if r.binary == nil && r.graphs != nil {
		r.binary = inventory.Build(r.path, r.graphs(), r.kindIndex())
		r.binary.Main, r.binary.Runtime = placeAt(r.main), string(r.imports.PackageFact(versionFact+kube.Runtime))
	}
	return r.binary
}

// graphsOf returns the graphs of a main package and of all below it.
func (r *Result) graphsOf(pass *analysis.Pass, files []*ast.File) (all []*graph.Package) {
	for _, data := range r.imports.PackageFacts(graphFact) {
		all = append(all, graph.Decode(data))
	}
	return append(all, r.buildGraph(pass, files))
}

// Binary returns the inventory of the package, or nil if it is no main package.
func (p *Pass) Binary() *inventory.Binary { return p.result.Binary() }

// LinkedBinary is Binary for all the code that is linked in, whether main leads to it or not.
func (p *Pass) LinkedBinary() *inventory.Binary {
	if p.result.graphs == nil {
		return nil
	}
	return inventory.BuildLinked(p.result.path, p.result.graphs(), p.result.kindIndex())
}

// AllKinds returns the kinds that this package and those below it declare.
func (p *Pass) AllKinds() []kinds.Kind { return p.result.kindIndex().AllKinds() }

func (r *Result) kindIndex() *kindIndex {
	if r.index == nil {
		r.index = &kindIndex{result: r}
	}
	return r.index
}

// A kindIndex answers for the kinds of a package and of all below it.
type kindIndex struct {
	result *Result
	all    []kinds.Kind
}

func (k *kindIndex) Kind(goType string) (kinds.Kind, bool) { return k.result.kind(goType) }

func (k *kindIndex) KindsOf(path string) map[string]kinds.Kind { return k.result.kindsOf(path) }

func (k *kindIndex) AllKinds() []kinds.Kind {
	if k.all == nil {
		k.all = []kinds.Kind{}
		for _, data := range k.result.imports.PackageFacts(kindsFact) {
			kinds := mustUnmarshal[map[string]kinds.Kind](data)
			for _, name := range slices.Sorted(maps.Keys(kinds)) {
				k.all = append(k.all, kinds[name])
			}
		}
	}
	return k.all
}

// Pos returns a place as a position of this package, or token.NoPos if it lies in another.
func (p *Pass) Pos(place inventory.Place) token.Pos {
	for _, file := range p.Files {
		if f := p.Fset.File(file.FileStart); f.Name() == place.File && place.Line > 0 && place.Line <= f.LineCount() {
			return f.LineStart(place.Line) + token.Pos(place.Column-1)
		}
	}
	return token.NoPos
}

// ReportRequest reports a finding about a request, at the statement of this package that is
// nearest to it. Its trace starts at the request, so that a directive there silences it.
func (p *Pass) ReportRequest(request inventory.Request, finding report.Finding) {
	finding.Pos = p.Pkg.Scope().Lookup("main").Pos()
	for _, place := range append(slices.Clone(request.Path), request.Place) {
		if pos := p.Pos(place); pos.IsValid() {
			finding.Pos = p.startOf(pos)
		}
	}
	if finding.Trace == nil {
		finding.Trace = []report.Hop{p.Hop(request.Place, "the request is made")}
	}
	for _, place := range slices.Backward(request.Path) {
		finding.Trace = append(finding.Trace, p.Hop(place, "by way of this call"))
	}
	p.ReportOneOfMany(finding)
}

// ReportOneOfMany is Report for a statement that leads to many causes.
func (p *Pass) ReportOneOfMany(finding report.Finding) { p.findings = append(p.findings, finding) }

// Hop returns a step of a trace.
func (p *Pass) Hop(place inventory.Place, message string) report.Hop {
	if pos := p.Pos(place); pos.IsValid() {
		return report.Hop{Pos: pos, Message: message}
	}
	return report.Hop{Elsewhere: token.Position{Filename: place.File, Line: place.Line, Column: place.Column}, Message: message}
}

// WherePlace is Where for a place of the inventory.
func (p *Pass) WherePlace(place inventory.Place) string {
	return where(token.Position{Filename: place.File, Line: place.Line}, p.Pos(place).IsValid())
}
