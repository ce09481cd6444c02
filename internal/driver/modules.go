package driver

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/kubevet/kubevet/internal/driver/golist"
)

// Modules returns the sorted absolute directories, dir included, at or below dir that hold a go.mod.
// Like the go command it skips vendor, testdata, and names that begin with a dot or an underscore.
func Modules(dir string) ([]string, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	var modules []string
	// The trailing separator makes the walk follow a root that is a symbolic link.
	start := root + string(filepath.Separator)
	err = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != start && (golist.Ignored(entry.Name()) || entry.Name() == "vendor"):
			return filepath.SkipDir
		case !entry.IsDir() && entry.Name() == "go.mod":
			modules = append(modules, filepath.Dir(path))
		}
		return nil
	})
	slices.Sort(modules)
	return modules, err
}
