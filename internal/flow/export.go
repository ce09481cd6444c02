package flow

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// Fact returns what the package tells its importers.
func (r *Result) Fact() []byte {
	a := r.analyzer
	x := exporter{analyzer: a, entries: map[string][]byte{}, methods: map[string][]string{}, seen: map[string]bool{}}
	a.contain(nil, x.exportPackage)
	r.Failures = a.result().Failures
	return a.imported.Fact(x.entries)
}

// An exporter gathers the summaries that importers can come to call.
type exporter struct {
	analyzer *analyzer
	entries  map[string][]byte
	methods  map[string][]string // the names of summaries, by what stands before their last dot
	seen     map[string]bool
}

func (x *exporter) exportPackage() {
	for name := range x.analyzer.imported.All() {
		x.methods[model.Qualifier(name)] = append(x.methods[model.Qualifier(name)], name)
	}
	for name, fn := range x.analyzer.functions {
		if fn.Parent() == nil {
			x.methods[model.Qualifier(name)] = append(x.methods[model.Qualifier(name)], name)
		}
	}
	for _, names := range x.methods {
		slices.Sort(names)
	}
	x.exportInitialisers()
	scope := x.analyzer.source.Types.Scope()
	for _, name := range scope.Names() {
		if object := scope.Lookup(name); token.IsExported(name) && x.analyzer.declares(object) {
			x.export(x.analyzer.path + "." + name)
			x.export(summary.VariablePrefix + x.analyzer.path + "." + name)
			x.exportType(object.Type())
		}
	}
}

func (a *analyzer) declares(object types.Object) bool {
	return (&Result{analyzer: a}).Local(domain.Pos(object.Pos())).IsValid()
}

// export adds the summary of that name, or the methods of the type of that name, with all they refer to.
func (x *exporter) export(name string) {
	if x.seen[name] {
		return
	}
	x.seen[name] = true
	for _, method := range x.methods[name] {
		x.export(method)
	}
	data := x.analyzer.imported.Find(name)
	if x.analyzer.functions[name] != nil || x.analyzer.variables[name] != nil {
		if s := x.analyzer.summaryNamed(name); s != nil {
			data = x.analyzer.codec().Encode(s)
		}
	}
	if data != nil {
		x.entries[name] = data
		for _, referred := range summary.References(data) {
			x.export(referred)
		}
	}
}

// exportType adds the methods of the types that importers can reach from t without importing them.
func (x *exporter) exportType(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		name := x.analyzer.types.typeName(t)
		if name == "" || x.seen["type "+name] || x.analyzer.library.IsModelled(model.PackagePath(t.Obj())) {
			return
		}
		x.seen["type "+name] = true
		x.export(name)
		x.exportType(t.Underlying())
		for method := range t.Methods() {
			if method.Exported() {
				x.exportType(method.Type())
			}
		}
	case *types.Signature:
		for result := range t.Results().Variables() {
			x.exportType(result.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				x.exportType(field.Type())
			}
		}
	case interface{ Elem() types.Type }:
		x.exportType(t.Elem())
	}
}
