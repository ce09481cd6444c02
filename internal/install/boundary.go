package install

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A boundary is the real path of a directory outside which nothing is read. An install may come with a pull request,
// and a renderer's message may quote what it reads. The empty boundary allows all.
type boundary string

// boundaryOf returns the repository that a project lies in, or with none the project itself.
func boundaryOf(project string) boundary {
	for dir := project; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			project = dir
			break
		}
	}
	real, _ := filepath.EvalSymlinks(project)
	return boundary(cmp.Or(real, project))
}

// check refuses a path that leads outside. One that does not exist is left for its reader to describe.
func (b boundary) check(path string) error {
	if real, err := filepath.EvalSymlinks(path); b != "" && err == nil && !isBelow(string(b), real) {
		return fmt.Errorf("%s leads out of the repository; to allow that, name the install with -manifests", filepath.Base(path))
	}
	return nil
}

func (b boundary) read(path string) ([]byte, error) {
	if err := b.check(path); err != nil {
		return nil, err
	}
	return readFile(path)
}

// checkLinks checks every link in and below a directory, and below those that links lead to.
func (b boundary) checkLinks(dir string) error {
	if b == "" {
		return nil
	}
	seen := map[string]bool{}
	var visit fs.WalkDirFunc
	visit = func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink == 0 {
			return err
		}
		target, err := filepath.EvalSymlinks(path)
		if err != nil || seen[target] {
			return nil // helm says so itself
		}
		seen[target] = true
		if err := b.check(path); err != nil {
			return err
		}
		return filepath.WalkDir(target, visit)
	}
	return filepath.WalkDir(dir, visit)
}

func isBelow(dir, path string) bool {
	rest, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rest)
}
