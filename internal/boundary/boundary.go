// Package boundary keeps reads inside a repository. Settings and installs may come with a pull request, and a
// message may quote what was read.
package boundary

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Dir is the real path of a directory outside which nothing is read. The empty one allows all.
type Dir string

// Of returns the repository that a project lies in, or with none the project itself.
func Of(project string) Dir {
	for dir := project; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			project = dir
			break
		}
	}
	real, _ := filepath.EvalSymlinks(project)
	return Dir(cmp.Or(real, project))
}

// An Error names a path that leads out of the repository, or into .git, where CI keeps its token.
type Error struct {
	Path    string
	IntoGit bool
}

func (e Error) Error() string {
	if e.IntoGit {
		return fmt.Sprintf("%s leads into .git", filepath.Base(e.Path))
	}
	return fmt.Sprintf("%s leads out of the repository", filepath.Base(e.Path))
}

// Resolve returns a path without its links. One that leads outside gives an Error whether it exists or not, so
// that no message tells which files the machine has.
func (d Dir) Resolve(path string) (string, error) {
	real, err := resolve(path)
	if d == "" {
		return real, err
	}
	rest, _ := filepath.Rel(string(d), real)
	if !filepath.IsLocal(rest) {
		return "", Error{Path: path}
	}
	if slices.ContainsFunc(strings.Split(rest, string(filepath.Separator)), IsGit) {
		return "", Error{Path: path, IntoGit: true}
	}
	return real, err
}

// resolve follows the links of as much of a path as exists.
func resolve(path string) (string, error) {
	real, err := filepath.EvalSymlinks(path)
	if parent := filepath.Dir(path); err != nil && parent != path {
		real, _ = resolve(parent)
		return filepath.Join(real, filepath.Base(path)), err
	}
	return real, err
}

// IsGit reports whether a name is that of git's own directory, also where the file system ignores case.
func IsGit(name string) bool { return strings.EqualFold(name, ".git") }
