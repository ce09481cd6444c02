package driver

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/driver/golist"
	"golang.org/x/mod/modfile"
)

// Modules returns the sorted absolute directories, dir included, at or below dir that hold a go.mod. Like the
// go command it skips vendor, testdata, names that begin with a dot or an underscore, and what a go.mod
// says to ignore. If a directory cannot be read, it returns the others with the error.
func Modules(dir string) (modules []string, err error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	var visit func(dir string, ignored []string)
	visit = func(dir string, ignored []string) {
		entries, readErr := os.ReadDir(dir)
		err = cmp.Or(err, readErr)
		if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == "go.mod" && !e.IsDir() }) {
			modules, ignored = append(modules, dir), ignoredBy(dir)
		}
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			isIgnored := slices.ContainsFunc(ignored, func(suffix string) bool { return strings.HasSuffix(path, suffix) })
			if entry.IsDir() && !isIgnored && !golist.Ignored(entry.Name()) && entry.Name() != "vendor" {
				visit(path, ignored)
			}
		}
	}
	visit(root, nil)
	slices.Sort(modules)
	return modules, err
}

// ignoredBy returns the ends of the paths that a module's ignore directives name. A damaged go.mod is left for the go command to describe.
func ignoredBy(dir string) (suffixes []string) {
	data, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	if file, err := modfile.Parse("go.mod", data, nil); err == nil {
		for _, ignore := range file.Ignore {
			if strings.HasPrefix(ignore.Path, "./") {
				suffixes = append(suffixes, filepath.Join(dir, ignore.Path))
			} else {
				suffixes = append(suffixes, string(filepath.Separator)+filepath.Clean(ignore.Path))
			}
		}
	}
	return suffixes
}
