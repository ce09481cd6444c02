package flow

import (
	"bytes"
	"encoding/binary"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// A package's fact is a list of named entries, sorted, in two sections. The shared section is small,
// and every importer passes it on. The other holds summaries, with all those that they refer to,
// so that a package needs the facts of its direct imports only.
//
//	fact    = length(shared) entry... entry...
//	entry   = length(name) name length(data) data
const (
	sharedPrefix = "*"
	remarkPrefix = sharedPrefix + "remark "
)

// Imports are the facts of a package's direct imports.
type Imports struct {
	facts     [][]byte
	shared    map[string][]byte
	summaries map[string][]byte // read on first use
	inits     []string          // see initialisers
}

// NewImports reads the facts of a package's direct imports, given in a fixed order.
func NewImports(facts [][]byte) *Imports {
	imports := &Imports{facts: facts, shared: map[string][]byte{}}
	var previous []byte
	for _, fact := range facts {
		if shared, _ := cut(fact); !bytes.Equal(shared, previous) {
			readEntries(shared, imports.shared)
			previous = shared
		}
	}
	return imports
}

func cut(data []byte) (chunk, rest []byte) {
	length, n := binary.Uvarint(data)
	return data[n : n+int(length)], data[n+int(length):]
}

func appendChunk(data, chunk []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(chunk))), chunk...)
}

// readEntries adds a section's entries to a map. Of two with one name, the fuller wins.
func readEntries(section []byte, entries map[string][]byte) {
	for len(section) > 0 {
		var name, data []byte
		name, section = cut(section)
		data, section = cut(section)
		if len(data) > len(entries[string(name)]) {
			entries[string(name)] = data
		}
	}
}

func writeEntries(entries map[string][]byte) []byte {
	var section []byte
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		section = appendChunk(appendChunk(section, []byte(name)), entries[name])
	}
	return section
}

func (i *Imports) all() map[string][]byte {
	if i.summaries == nil {
		i.summaries = map[string][]byte{}
		for _, fact := range i.facts {
			_, summaries := cut(fact)
			readEntries(summaries, i.summaries)
		}
	}
	return i.summaries
}

func (i *Imports) find(name string) []byte {
	if strings.HasPrefix(name, sharedPrefix) {
		return i.shared[name]
	}
	return i.all()[name]
}

func (i *Imports) hasShared(test func(name string) bool) bool {
	for name := range i.shared {
		if test(name) {
			return true
		}
	}
	return false
}

// AddRemark attaches data of the client's own to the fact, for all that import the package, however indirectly.
func (i *Imports) AddRemark(name string, data []byte) { i.shared[remarkPrefix+name] = data }

// Remark returns the data that was attached under a name, or nil.
func (i *Imports) Remark(name string) []byte { return i.shared[remarkPrefix+name] }

// Remarks returns the data of all remarks whose names start with prefix, in the order of the names.
func (i *Imports) Remarks(prefix string) [][]byte {
	var remarks [][]byte
	for _, name := range slices.Sorted(maps.Keys(i.shared)) {
		if strings.HasPrefix(name, remarkPrefix+prefix) {
			remarks = append(remarks, i.shared[name])
		}
	}
	return remarks
}

// Forward returns the fact of a package that has no summaries to export. It may be empty.
func (i *Imports) Forward() []byte {
	if len(i.shared) == 0 {
		return nil
	}
	return appendChunk(nil, writeEntries(i.shared))
}

// Fact returns what the package tells its importers.
func (r *Result) Fact() []byte {
	a := r.analyzer
	x := exporter{analyzer: a, entries: map[string][]byte{}, methods: map[string][]string{}, seen: map[string]bool{}}
	a.contain(nil, x.exportPackage)
	r.Failures = a.result().Failures
	return append(appendChunk(nil, writeEntries(a.imported.shared)), writeEntries(x.entries)...)
}

// An exporter gathers the summaries that importers can come to call.
type exporter struct {
	analyzer *analyzer
	entries  map[string][]byte
	methods  map[string][]string // the names of summaries, by what stands before their last dot
	seen     map[string]bool
}

func (x *exporter) exportPackage() {
	for name, s := range x.analyzer.variables {
		if strings.HasPrefix(name, sharedPrefix) {
			x.analyzer.imported.shared[name] = x.analyzer.codec().encode(s)
		}
	}
	for name := range x.analyzer.imported.all() {
		x.methods[packageOf(name)] = append(x.methods[packageOf(name)], name)
	}
	for name, fn := range x.analyzer.functions {
		if fn.Parent() == nil {
			x.methods[packageOf(name)] = append(x.methods[packageOf(name)], name)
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
			x.export(variablePrefix + x.analyzer.path + "." + name)
			x.exportType(object.Type())
		}
	}
}

func (a *analyzer) declares(object types.Object) bool {
	return (&Result{analyzer: a}).Local(Pos(object.Pos())).IsValid()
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
	data := x.analyzer.imported.find(name)
	if x.analyzer.functions[name] != nil || x.analyzer.variables[name] != nil {
		if s := x.analyzer.summaryNamed(name); s != nil {
			data = x.analyzer.codec().encode(s)
		}
	}
	if data != nil {
		x.entries[name] = data
		for _, referred := range references(data) {
			x.export(referred)
		}
	}
}

// exportType adds the methods of the types that importers can reach from t without importing them.
func (x *exporter) exportType(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		name := x.analyzer.types.typeName(t)
		if name == "" || x.seen["type "+name] || x.analyzer.library.IsClosed(packagePath(t.Obj())) {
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
