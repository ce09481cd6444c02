package facts

import (
	"encoding/json"
	"go/ast"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/kube/models"
	"github.com/kubevet/kubevet/internal/report"
)

// Package facts are what a package tells all its importers, however indirect, apart from value flow.
// Their names are these prefixes and its import path.
const (
	ignoresFact = "ignores "
	kindsFact   = "kinds "
	versionFact = "version "
)

func (r *Result) addPackageFacts(pass *analysis.Pass, files []*ast.File) {
	path, imports := pass.Pkg.Path(), r.Imports
	if models.TellsVersion(path) && pass.Module != nil && pass.Module.Version != "" {
		imports.AddPackageFact(versionFact+pass.Module.Path, []byte(versionInUse(pass, files)))
	}
	if len(r.Ignores) > 0 {
		imports.AddPackageFact(ignoresFact+path, Marshal(r.Ignores))
	}
	if !declaresKinds(path) {
		return
	}
	if kinds := kinds.DeclaredKinds(pass.Pkg, files); len(kinds) > 0 {
		imports.AddPackageFact(kindsFact+path, Marshal(kinds))
	}
}

// versionInUse returns the version of the module that a package was read from, which a replace directive
// may make another than the one required. It is empty for a directory.
func versionInUse(pass *analysis.Pass, files []*ast.File) string {
	if pass.Module.Replace != nil {
		return pass.Module.Replace.Version
	}
	// Not every host tells of a replacement, but the module cache has the version in its paths.
	if len(files) > 0 {
		if match := cachedVersion.FindStringSubmatch(filepath.ToSlash(pass.Fset.File(files[0].FileStart).Name())); match != nil {
			return match[1]
		}
	}
	return pass.Module.Version
}

var cachedVersion = regexp.MustCompile(`.*@(v\d+\.\d+\.\d+[^/]*)/`)

// declaresKinds leaves out the packages whose kinds are built in.
func declaresKinds(path string) bool { return !strings.HasPrefix(path, "k8s.io/api/") }

// AllIgnores returns the directives of the package and of all below it.
func (r *Result) AllIgnores() []report.Ignore {
	var all []report.Ignore
	for _, data := range r.Imports.PackageFacts(ignoresFact) {
		all = append(all, Unmarshal[[]report.Ignore](data)...)
	}
	return all
}

// Kind describes the API type called "import/path.Type", if it is built in or declared by this
// package or one below it.
func (r *Result) Kind(goType string) (kinds.Kind, bool) {
	if kind, ok := kinds.BuiltinKind(goType); ok {
		return kind, true
	}
	kind, ok := r.KindsOf(model.Qualifier(goType))[goType]
	return r.served.Correct(kind), ok
}

// Serve tells the rules what the project's CRDs say. Only the command reads those, and it calls this once the facts are exported.
func (r *Result) Serve(served kinds.Served) { r.served, r.allKinds = served, nil }

// Served returns what Serve was given.
func (r *Result) Served() kinds.Served { return r.served }

// KindsOf returns the API types that a package declares, if it is this one or one below it.
func (r *Result) KindsOf(path string) map[string]kinds.Kind {
	if data := r.Imports.PackageFact(kindsFact + path); data != nil && r.kinds[path] == nil {
		if r.kinds == nil {
			r.kinds = map[string]map[string]kinds.Kind{}
		}
		r.kinds[path] = Unmarshal[map[string]kinds.Kind](data)
	}
	return r.kinds[path]
}

// AllKinds returns the kinds that this package and those below it declare.
func (r *Result) AllKinds() []kinds.Kind {
	if r.allKinds == nil {
		r.allKinds = []kinds.Kind{}
		for _, data := range r.Imports.PackageFacts(kindsFact) {
			declared := Unmarshal[map[string]kinds.Kind](data)
			for _, name := range slices.Sorted(maps.Keys(declared)) {
				r.allKinds = append(r.allKinds, r.served.Correct(declared[name]))
			}
		}
	}
	return r.allKinds
}

// ModuleVersion returns the version of client-go or controller-runtime that the package is built
// on, or "" if that is not known.
func (r *Result) ModuleVersion(module string) string {
	return string(r.Imports.PackageFact(versionFact + module))
}

// Marshal encodes a package fact. It is given only plain structs, so a failure is a bug.
func Marshal(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

// Unmarshal decodes what Marshal wrote.
func Unmarshal[T any](data []byte) (v T) {
	if err := json.Unmarshal(data, &v); err != nil {
		panic(err)
	}
	return v
}
