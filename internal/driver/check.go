package driver

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/types"
	"sync"

	"github.com/kubevet/kubevet/internal/driver/skeleton"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// maxErrors is how many of a package's syntax or type errors are shown.
const maxErrors = 10

// A unit is a package as its analyzers see it.
type unit struct {
	sources []source // as the user wrote them
	files   []*ast.File
	types   *types.Package
	info    *types.Info
}

// load reads as much of n as its detail says. For Bodies, n's imports must have their types.
func (r *run) load(n *node) (u *unit, err error) {
	u = &unit{sources: n.files, types: n.stub}
	if n.detail == facts.Imports {
		return u, nil
	}
	parsed := u.sources
	switch {
	case n.detail == facts.Declarations:
		parsed = keep(parsed)
		for _, f := range parsed {
			skeleton.BlankBodies(f.text)
		}
	case len(n.CgoFiles) > 0:
		if parsed, err = r.cgoSources(n); err != nil {
			return nil, err
		}
	}
	if u.files, err = r.parse(parsed, parser.ParseComments); err != nil || n.detail == facts.Declarations {
		return u, err
	}
	u.info = newInfo(parsed)
	config := types.Config{}
	if n.Module != nil && n.Module.GoVersion != "" {
		config.GoVersion = "go" + n.Module.GoVersion
	}
	if u.types, err = r.check(n, config, u.files, u.info); err != nil {
		return nil, err
	}
	n.typesOnce.Do(func() { n.types, n.cutFiles = u.types, nil })
	return u, nil
}

// newInfo sizes the large maps by the usual density of Go source, since growing them is costly.
func newInfo(files []source) *types.Info {
	size := 0
	for _, f := range files {
		size += len(f.text)
	}
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/24),
		Defs:         make(map[*ast.Ident]types.Object, size/160),
		Uses:         make(map[*ast.Ident]types.Object, size/32),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}

// ensureTypes gives each of the nodes its types, from its skeleton if it has none yet.
func (r *run) ensureTypes(nodes []*node) error {
	var group sync.WaitGroup
	for _, n := range nodes {
		group.Go(func() {
			n.typesOnce.Do(func() { n.types, n.typesErr = r.checkSkeleton(n) })
		})
	}
	group.Wait()
	for _, n := range nodes {
		if n.typesErr != nil {
			return blame(n, n.typesErr)
		}
	}
	return nil
}

func (r *run) checkSkeleton(n *node) (*types.Package, error) {
	if n.ImportPath == "unsafe" {
		return types.Unsafe, nil
	}
	if n.cutErr != nil {
		return nil, n.cutErr
	}
	if err := r.ensureTypes(n.cutUses); err != nil {
		return nil, err
	}
	defer r.occupy()()
	files, err := r.parse(n.cutFiles, 0)
	n.cutFiles = nil
	var pkg *types.Package
	if err == nil {
		pkg, err = r.check(n, types.Config{IgnoreFuncBodies: true}, files, nil)
	}
	if goVersion := r.goCmd.env["GOVERSION"]; err != nil && n.Standard && newerThanBuild(goVersion) {
		err = CheckGo(goVersion)
	}
	return pkg, err
}

func (r *run) parse(sources []source, mode parser.Mode) ([]*ast.File, error) {
	var (
		files []*ast.File
		errs  []error
	)
	for _, s := range sources {
		file, err := parser.ParseFile(r.fset, s.path, s.text, mode|parser.SkipObjectResolution)
		if list := (scanner.ErrorList{}); errors.As(err, &list) {
			for _, e := range list {
				errs = append(errs, e)
			}
		} else if err != nil {
			errs = append(errs, err)
		}
		files = append(files, file)
	}
	return files, firstErrors(errs)
}

func (r *run) check(n *node, config types.Config, files []*ast.File, info *types.Info) (pkg *types.Package, err error) {
	defer contain("the type checker", &err)
	r.checked.Add(1)
	var errs []error
	config.Sizes = r.sizes
	config.Error = func(err error) { errs = append(errs, err) }
	config.Importer = importerFunc(func(path string) (*types.Package, error) {
		if imported := r.imported(n, path); imported != nil && imported.types != nil {
			return imported.types, nil
		}
		return nil, errors.New("the go command did not list it")
	})
	pkg = types.NewPackage(n.ImportPath, n.Name)
	_ = types.NewChecker(&config, r.fset, pkg, info).Files(files) // config.Error has them all
	return pkg, firstErrors(errs)
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func firstErrors(errs []error) error {
	if more := len(errs) - maxErrors; more > 0 {
		errs = append(errs[:maxErrors], fmt.Errorf("and %d more", more))
	}
	return errors.Join(errs...)
}

// contain, when deferred, turns a panic into an error.
func contain(who string, err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("internal error: %s panicked: %v", who, value)
	}
}
