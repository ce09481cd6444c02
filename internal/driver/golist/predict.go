package golist

import (
	"errors"
	"fmt"
	"go/build"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Setup is what the go command says of its surroundings. There must be no workspace.
type Setup struct {
	GoMod, GOROOT, GOMODCACHE string
	// Context has the platform and the tags.
	Context build.Context
}

// Predict returns what "go list -deps ./..." prints in dir. It is right only for a go command of the
// version that built this program, without flags that change where packages come from.
//
// It fails on all that is unusual or wrong, such as a module that is not downloaded. Its errors are
// not for users: the go command knows better what to do and what to say.
func Predict(setup Setup, dir string) ([]*Package, error) {
	modules, err := readBuildList(setup.GoMod, setup.GOMODCACHE)
	if err != nil {
		return nil, err
	}
	below, err := filepath.Rel(modules.main.Dir, dir)
	if err != nil || !filepath.IsLocal(below) {
		return nil, fmt.Errorf("%s is outside the module", dir)
	}
	matched, err := match(dir, path.Join(modules.main.Path, filepath.ToSlash(below)))
	if err != nil {
		return nil, err
	}
	s := &scanner{
		context: setup.Context, goroot: setup.GOROOT, modules: modules,
		turns: make(chan struct{}, runtime.GOMAXPROCS(0)), found: map[string]*result{},
	}
	s.start(matched, true)
	s.readers.Wait()
	if err := s.failure.Load(); err != nil {
		return nil, *err
	}
	for _, path := range matched {
		if r := s.found[path]; !hasNoFiles(r.err) {
			if err := s.list(r); err != nil {
				return nil, err
			}
		}
	}
	return s.listed, nil
}

// Ignored reports whether "..." in a package pattern never matches a directory of this name.
func Ignored(name string) bool {
	return name == "testdata" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}

// match returns the import paths of the directories with Go files at and below dir, in its module.
func match(dir, importPath string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(entries, isGoFile) {
		paths = append(paths, importPath)
	}
	for _, entry := range entries {
		if sub := filepath.Join(dir, entry.Name()); entry.IsDir() && !Ignored(entry.Name()) && !inNestedModule(dir, sub) {
			more, err := match(sub, importPath+"/"+entry.Name())
			if err != nil {
				return nil, err
			}
			paths = append(paths, more...)
		}
	}
	if slices.Contains(strings.Split(importPath, "/"), "vendor") {
		return nil, errors.New("patterns treat a directory called vendor specially")
	}
	return paths, nil
}

// A scanner reads packages in parallel, and then lists them.
type scanner struct {
	context build.Context
	goroot  string
	modules *buildList

	readers sync.WaitGroup
	turns   chan struct{}
	failure atomic.Pointer[error] // ends the reading, since go list will start afresh
	mu      sync.Mutex
	found   map[string]*result
	listed  []*Package
}

type result struct {
	pkg            *Package
	err            error
	entered, ended bool // by list
}

// start reads the packages that are new, and all that they depend on.
func (s *scanner) start(paths []string, matched bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, path := range paths {
		if s.found[path] != nil {
			continue
		}
		r := new(result)
		s.found[path] = r
		s.readers.Go(func() {
			s.turns <- struct{}{}
			defer func() { <-s.turns }()
			if s.failure.Load() != nil {
				return
			}
			if r.pkg, r.err = s.read(path, matched); r.err == nil {
				s.start(dependencies(r.pkg), false)
			} else if !hasNoFiles(r.err) {
				s.failure.Store(&r.err)
			}
		})
	}
}

// dependencies returns p's imports, and those that cgo and the linker add.
func dependencies(p *Package) []string {
	paths := slices.DeleteFunc(slices.Clone(p.Imports), func(path string) bool { return path == "C" })
	if len(p.CgoFiles) > 0 {
		if paths = append(paths, "unsafe"); !strings.HasPrefix(p.ImportPath, "runtime/") || !p.Standard {
			paths = append(paths, "runtime/cgo", "syscall")
		}
	}
	if p.Name == "main" {
		paths = append(paths, "runtime")
	}
	return paths
}

// list adds a package to the list, after its dependencies.
func (s *scanner) list(r *result) error {
	switch {
	case r.err != nil || r.ended:
		return r.err
	case r.entered:
		return fmt.Errorf("%s imports itself", r.pkg.ImportPath)
	}
	r.entered = true
	for _, path := range dependencies(r.pkg) {
		imported := s.found[path]
		if err := s.list(imported); err != nil {
			return err
		}
		if !mayImport(r.pkg, imported.pkg) {
			return fmt.Errorf("%s may not import %s", r.pkg.ImportPath, path)
		}
	}
	r.ended, s.listed = true, append(s.listed, r.pkg)
	return nil
}

func mayImport(p, imported *Package) bool {
	path := "/" + imported.ImportPath + "/"
	switch internal := strings.LastIndex(path, "/internal/"); {
	case imported.Name == "main":
		return false
	case p.Standard:
		return imported.Standard
	case strings.Contains(path, "/vendor/"):
		return false
	default:
		return internal < 0 || !imported.Standard && strings.HasPrefix("/"+p.ImportPath+"/", path[:internal+1])
	}
}
