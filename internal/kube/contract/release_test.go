package contract

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/kubevet/kubevet/internal/driver/skeleton"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// A release is the libraries that one module selects. Its packages are type-checked on demand,
// from source and without function bodies.
type release struct {
	dir      string
	fset     *token.FileSet
	packages map[string]*packages.Package
	// implemented remembers the results of implementers.
	implemented map[types.Type][]types.Type
}

// load lists the given packages and all that they import. Those that the module lacks are left out.
func load(dir string, paths []string) (*release, error) {
	// The test cache sees this, and not what go list reads. So a change of versions runs the tests again.
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err != nil {
		return nil, err
	}
	roots, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		Dir:  dir,
		Env:  append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-mod=readonly"),
	}, paths...)
	if err != nil {
		return nil, err
	}
	r := &release{dir: dir, fset: token.NewFileSet(), packages: map[string]*packages.Package{}, implemented: map[types.Type][]types.Type{}}
	for pkg := range packages.Postorder(roots) {
		if len(pkg.GoFiles) > 0 {
			r.packages[pkg.PkgPath] = pkg
		}
	}
	return r, nil
}

// version returns the version of the module that a name is from, or "" if no listed package is from it.
func (r *release) version(name string) string {
	path, _ := split(name)
	var module packages.Module
	for _, pkg := range r.packages {
		if m := pkg.Module; m != nil && len(m.Path) > len(module.Path) && strings.HasPrefix(path+"/", m.Path+"/") {
			module = *m
		}
	}
	return module.Version
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func (r *release) importer(pkg *packages.Package) types.Importer {
	return importerFunc(func(path string) (*types.Package, error) { return r.check(pkg.Imports[path]) })
}

func (r *release) check(pkg *packages.Package) (*types.Package, error) {
	if pkg.PkgPath == "unsafe" {
		return types.Unsafe, nil
	}
	if pkg.Types != nil {
		return pkg.Types, nil
	}
	if len(pkg.Errors) > 0 {
		return nil, fmt.Errorf("%s: %w", r.dir, pkg.Errors[0])
	}
	sources := make([][]byte, len(pkg.GoFiles))
	for i, name := range pkg.GoFiles {
		var err error
		if sources[i], err = os.ReadFile(name); err != nil {
			return nil, err
		}
	}
	packageName := func(path string) string { return pkg.Imports[path].Name }
	var files []*ast.File
	for i, source := range skeleton.Index(sources).Cut(skeleton.Demand{Exported: true}, packageName).Sources {
		if source == nil {
			continue
		}
		file, err := parser.ParseFile(r.fset, pkg.GoFiles[i], source, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	config := types.Config{IgnoreFuncBodies: true, Importer: r.importer(pkg)}
	checked, err := config.Check(pkg.PkgPath, r.fset, files, nil)
	if err != nil {
		return nil, err
	}
	pkg.Types = checked
	return checked, nil
}

// split divides "import/path.Type.Member" into the path and the names.
func split(name string) (path string, members []string) {
	slash := strings.LastIndexByte(name, '/') + 1
	parts := strings.Split(name[slash:], ".")
	first := slices.IndexFunc(parts[1:], func(part string) bool { return !isVersion(part) }) + 1
	if first == 0 {
		return name, nil
	}
	return name[:slash] + strings.Join(parts[:first], "."), parts[first:]
}

// isVersion matches the end of a path such as gopkg.in/alecthomas/kingpin.v2.
func isVersion(part string) bool { return len(part) > 1 && strings.Trim(part, "0123456789") == "v" }

// lookup finds a package's member, or a field or method that a type declares itself.
// The object is nil if there is none. The owner is nil for a package's member.
func (r *release) lookup(name string) (object types.Object, owner types.Type, err error) {
	path, members := split(name)
	if r.packages[path] == nil || len(members) == 0 {
		return nil, nil, nil
	}
	pkg, err := r.check(r.packages[path])
	if err != nil {
		return nil, nil, err
	}
	object = pkg.Scope().Lookup(members[0])
	if typeName, ok := object.(*types.TypeName); ok && typeName.IsAlias() {
		return nil, nil, nil // the engine sees only the type behind it
	}
	if object == nil || len(members) == 1 {
		return object, nil, nil
	}
	declared, owner := membersOf(object)
	if i := slices.IndexFunc(declared, func(member types.Object) bool { return member.Name() == members[1] }); i >= 0 {
		return declared[i], owner, nil
	}
	return nil, nil, nil
}

// membersOf returns the methods and fields that a type declares itself, and their receiver. The engine names a member
// after that type, and never after an alias or an embedder.
func membersOf(object types.Object) ([]types.Object, types.Type) {
	named, isNamed := object.Type().(*types.Named)
	if _, isType := object.(*types.TypeName); !isType || !isNamed {
		return nil, nil
	}
	switch underlying := named.Underlying().(type) {
	case *types.Interface:
		return asObjects(underlying.ExplicitMethods()), named
	case *types.Struct:
		return append(asObjects(named.Methods()), asObjects(underlying.Fields())...), types.NewPointer(named)
	}
	return asObjects(named.Methods()), named
}

func asObjects[T types.Object](all iter.Seq[T]) (objects []types.Object) {
	for object := range all {
		objects = append(objects, object)
	}
	return objects
}

// callee describes a call of a function, a method or a function variable. It reports false for any other object.
func callee(name string, object types.Object, owner types.Type) (model.Callee, bool) {
	if _, isType := object.(*types.TypeName); isType || object == nil {
		return model.Callee{}, false
	}
	signature, ok := object.Type().Underlying().(*types.Signature)
	if ok && signature.Recv() != nil && !types.IsInterface(owner) {
		owner = signature.Recv().Type()
	}
	return model.Callee{Name: name, Package: object.Pkg().Path(), Signature: signature, Receiver: owner}, ok
}

// callees returns the exported functions, methods and function variables of the packages that pass a test.
func (r *release) callees(wanted func(path string) bool) ([]model.Callee, error) {
	var all []model.Callee
	add := func(qualifier string, object types.Object, owner types.Type) {
		if c, ok := callee(qualifier+"."+object.Name(), object, owner); ok && object.Exported() {
			all = append(all, c)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(r.packages)) {
		if !wanted(path) {
			continue
		}
		pkg, err := r.check(r.packages[path])
		if err != nil {
			return nil, err
		}
		for _, name := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(name)
			add(path, object, nil)
			members, owner := membersOf(object)
			for _, member := range members {
				if _, isMethod := member.(*types.Func); isMethod && object.Exported() {
					add(path+"."+name, member, owner)
				}
			}
		}
	}
	return all, nil
}

// implementers returns the structs that implement an interface, from its own package and from the core API.
func (r *release) implementers(iface types.Type) (structs []types.Type) {
	if known, ok := r.implemented[iface]; ok {
		return known
	}
	home, _ := split(model.TypeName(iface))
	for _, path := range []string{home, "k8s.io/api/core/v1"} {
		if r.packages[path] == nil || iface.Underlying().(*types.Interface).Empty() {
			continue
		}
		pkg, err := r.check(r.packages[path])
		if err != nil {
			continue // lookup reports it
		}
		for _, name := range pkg.Scope().Names() {
			named, ok := pkg.Scope().Lookup(name).Type().(*types.Named)
			if ok && named.TypeParams() == nil && fieldsOf(named) != nil && types.AssignableTo(types.NewPointer(named), iface) {
				structs = append(structs, named)
			}
		}
	}
	r.implemented[iface] = structs
	return structs
}
