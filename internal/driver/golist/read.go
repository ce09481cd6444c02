package golist

import (
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/module"
)

// read finds the package with an import path, and describes it.
func (s *scanner) read(path string, matched bool) (*Package, error) {
	at, entries, err := s.locate(path)
	if err != nil {
		return nil, err
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if matched || !strings.HasSuffix(entry.Name(), "_test.go") {
			files = append(files, entryInfo{entry})
		}
	}
	context := s.context
	context.ReadDir = func(string) ([]fs.FileInfo, error) { return files, nil }
	found, err := context.ImportDir(at.dir, 0)
	if err != nil {
		return nil, err
	}
	foreign := len(found.CFiles) + len(found.CXXFiles) + len(found.MFiles) + len(found.FFiles)
	if len(found.SwigFiles)+len(found.SwigCXXFiles) > 0 || foreign > 0 && len(found.CgoFiles) == 0 && context.CgoEnabled {
		return nil, fmt.Errorf("%s has files in another language, and does not use cgo", path)
	}
	if matched && !hasPlainNames(entries) {
		return nil, fmt.Errorf("the go command may refuse the name of a file in %s", path)
	}
	p := &Package{
		ImportPath: path, Name: found.Name, Dir: at.dir, Standard: at.module == nil, DepOnly: !matched,
		GoFiles: found.GoFiles, CgoFiles: found.CgoFiles, HFiles: found.HFiles,
	}
	if !p.Standard {
		if err := at.module.consistent(); err != nil {
			return nil, err
		}
		p.Module = &at.module.Module
	}
	for _, imported := range found.Imports {
		if p.Standard && !isStandard(imported) {
			if p.ImportMap == nil {
				p.ImportMap = map[string]string{}
			}
			p.ImportMap[imported] = "vendor/" + imported
			imported = p.ImportMap[imported]
		}
		p.Imports = append(p.Imports, imported)
	}
	return p, nil
}

var plainName = regexp.MustCompile(`^[\w.]`)

// hasPlainNames reports whether no name looks like a flag, or differs from another only by case.
func hasPlainNames(entries []fs.DirEntry) bool {
	names := map[string]bool{}
	for _, entry := range entries {
		if plainName.MatchString(entry.Name()) {
			names[strings.ToLower(entry.Name())] = true
		}
	}
	return len(names) == len(entries)
}

// isStandard reports whether an import path could be in the standard library.
func isStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}

// locate returns the one place that has Go files for an import path, and all that lies there.
func (s *scanner) locate(path string) (at place, entries []fs.DirEntry, err error) {
	if err := module.CheckImportPath(path); err != nil {
		return at, nil, err
	}
	places, err := s.modules.places(path)
	if err != nil {
		return at, nil, err
	}
	if isStandard(path) && !strings.HasPrefix(path, "cmd/") {
		places = append(places, place{dir: filepath.Join(s.goroot, "src", filepath.FromSlash(path))})
	}
	count := 0
	for _, candidate := range places {
		inside, err := os.ReadDir(candidate.dir)
		if err != nil && !os.IsNotExist(err) {
			return at, nil, err
		}
		if slices.ContainsFunc(inside, isGoFile) {
			at, entries, count = candidate, inside, count+1
		}
	}
	if count != 1 {
		return at, nil, fmt.Errorf("%d modules provide %s", count, path)
	}
	return at, entries, nil
}

func isGoFile(entry fs.DirEntry) bool { return !entry.IsDir() && filepath.Ext(entry.Name()) == ".go" }

// hasNoFiles reports whether read failed because build constraints leave nothing of a package.
func hasNoFiles(err error) bool { return errors.As(err, new(*build.NoGoError)) }

// An entryInfo gives go/build the name and type of a file, which is all that it reads, without a system call.
type entryInfo struct{ fs.DirEntry }

func (e entryInfo) Mode() fs.FileMode { return e.Type() }
func (entryInfo) Size() int64         { return 0 }
func (entryInfo) ModTime() time.Time  { return time.Time{} }
func (entryInfo) Sys() any            { return nil }
