package program

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// Fact returns what the package tells its importers.
func (p *Package) Fact() summary.Fact {
	x := exporter{program: p, entries: map[string][]byte{}, methods: map[string][]string{}, seen: map[string]bool{}}
	p.Contain(nil, x.exportPackage)
	return p.Imported.Fact(x.entries)
}

// An exporter gathers the summaries that importers can come to call.
type exporter struct {
	program *Package
	entries map[string][]byte
	methods map[string][]string // the names of summaries, by what stands before their last dot
	seen    map[string]bool
}

func (x *exporter) exportPackage() {
	for name := range x.program.Imported.Names() {
		x.methods[model.Qualifier(name)] = append(x.methods[model.Qualifier(name)], name)
	}
	for name, fn := range x.program.Functions {
		if fn.Parent() == nil {
			x.methods[model.Qualifier(name)] = append(x.methods[model.Qualifier(name)], name)
		}
	}
	for _, names := range x.methods {
		slices.Sort(names)
	}
	x.exportInitialisers()
	scope := x.program.Source.Types.Scope()
	for _, name := range scope.Names() {
		if object := scope.Lookup(name); token.IsExported(name) && x.program.Local(domain.Pos(object.Pos())).IsValid() {
			x.export(x.program.Path + "." + name)
			x.export(summary.VariablePrefix + x.program.Path + "." + name)
			x.exportType(object.Type())
		}
	}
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
	data := x.program.Imported.Find(name)
	if x.program.Functions[name] != nil || x.program.variables[name] != nil {
		if s := x.program.SummaryNamed(name); s != nil {
			data = x.program.codec().Encode(s)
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
		name := x.program.Types.NameOf(t)
		if name == "" || x.seen["type "+name] || x.program.Library.IsModelled(model.PackagePath(t.Obj())) {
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

// exportInitialisers passes on the initialisers that do more than compute their own package's data.
func (x *exporter) exportInitialisers() {
	depth := 0
	for _, name := range x.program.Imported.Initialisers() {
		x.export(name)
		_, _ = fmt.Sscanf(name, summary.InitPrefix+"%d", &depth) // the last is the deepest
	}
	s := x.program.SummaryNamed(x.program.Path + ".init")
	if s == nil || len(s.Calls)+len(s.Events) == 0 && !slices.ContainsFunc(s.Stores, x.program.mattersToRoot) {
		return
	}
	name := fmt.Sprintf("%s%04d %s", summary.InitPrefix, depth+1, x.program.Path)
	x.program.variables[name] = s
	x.export(name)
}

func (p *Package) mattersToRoot(s summary.Stored) bool {
	matters := s.Object.Root.Kind == domain.Global && model.Qualifier(s.Object.Root.Name) != p.Path
	s.Content.Each(func(r domain.Ref) {
		isDescribed := r.Label != "" || r.IsClosure() || r.TypeName != ""
		isActive := r.Kind == domain.Func || r.Root.Kind == domain.Alloc && isDescribed
		matters = matters || isActive || p.IsWatchedRef(r)
	})
	return matters
}
