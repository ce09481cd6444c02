package main

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/kubevet/kubevet/internal/driver"
)

// A target is one run of the driver.
type target struct {
	dir      string
	patterns []string
	env      []string
}

// findTargets returns one target for the patterns, or with none, one for each module at or below dir.
func findTargets(dir string, patterns []string) ([]target, error) {
	if len(patterns) > 0 {
		return []target{{dir: dir, patterns: patterns}}, nil
	}
	modules, err := driver.Modules(dir)
	if err != nil {
		err = fmt.Errorf("looking for modules: %w", err) // the others are still linted
	}
	if !slices.Contains(modules, dir) && findAbove(dir, "go.mod") != "" {
		modules = slices.Insert(modules, 0, dir) // the part of a module that lies below dir
	}
	if len(modules) == 0 && err == nil {
		return nil, fmt.Errorf("no Go module: there is no go.mod in %s, above it or below it", dir)
	}
	var targets []target
	for _, module := range modules {
		t := target{dir: module, patterns: []string{"./..."}}
		if outsideWorkspace(module) {
			t.env = []string{"GOWORK=off"}
		}
		targets = append(targets, t)
	}
	return targets, err
}

// outsideWorkspace reports whether a go.work applies in dir and does not list dir's module, which
// the go command then refuses to load. A damaged go.work is left for the go command to describe.
func outsideWorkspace(dir string) bool {
	file := os.Getenv("GOWORK")
	if file == "" || file == "auto" {
		file = findAbove(dir, "go.work")
	}
	if !filepath.IsAbs(file) {
		return false
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return false
	}
	work, err := modfile.ParseWork(file, data, nil)
	if err != nil {
		return false
	}
	module := filepath.Dir(findAbove(dir, "go.mod"))
	return !slices.ContainsFunc(work.Use, func(use *modfile.Use) bool {
		return absolute(filepath.Dir(file), use.Path) == module
	})
}

// leftOut returns the modules that lie within a pattern such as ./... and have no package in linted.
func leftOut(dir string, patterns, linted []string) []string {
	var modules []string
	for _, pattern := range patterns {
		if root, ok := strings.CutSuffix(filepath.ToSlash(pattern), "/..."); ok && (build.IsLocalImport(root) || filepath.IsAbs(root)) {
			found, _ := driver.Modules(absolute(dir, root)) // the go command reports a bad directory
			modules = append(modules, found...)
		}
	}
	slices.Sort(modules)
	own := filepath.Dir(findAbove(dir, "go.mod"))
	return slices.DeleteFunc(slices.Compact(modules), func(module string) bool {
		return module == own || holdsAny(module, linted)
	})
}

// holdsAny reports whether one of the packages belongs to the module, as it may in a workspace.
func holdsAny(module string, packages []string) bool {
	data, err := os.ReadFile(filepath.Join(module, "go.mod"))
	if err != nil {
		return false
	}
	prefix := modfile.ModulePath(data) + "/"
	return slices.ContainsFunc(packages, func(pkg string) bool {
		rest, ok := strings.CutPrefix(pkg+"/", prefix)
		return ok && hasGoFiles(filepath.Join(module, rest))
	})
}

func hasGoFiles(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasSuffix(e.Name(), ".go") })
}

// findAbove returns the nearest file of that name in dir or above it, or "".
func findAbove(dir, name string) string {
	for {
		file := filepath.Join(dir, name)
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			return file
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
