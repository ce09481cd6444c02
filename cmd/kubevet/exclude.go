package main

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/output"
)

// excludes reports whether a finding lies in a file that is excluded, or holds only for binaries that are.
func (l *linter) excludes(f driver.Finding) bool {
	isKept := func(binary driver.Entrance) bool { return !excluded(l.exclude, l.dir, binary.File) }
	return excluded(l.exclude, l.dir, f.File) || len(f.Binaries) > 0 && !slices.ContainsFunc(f.Binaries, isKept)
}

// excluded reports whether a glob matches file or a directory above it. As in .gitignore, a glob
// with a slash before its end starts at dir, and any other matches a name at any depth.
func excluded(globs []string, dir, file string) bool {
	for _, glob := range globs {
		name := output.Relative(dir, file)
		glob = strings.TrimSuffix(strings.TrimSuffix(glob, "..."), "/")
		switch {
		case filepath.IsAbs(glob):
			name = file
		case strings.HasPrefix(glob, "../"):
			name, _ = filepath.Rel(dir, file)
		case glob == ".":
			glob = "**"
		case !strings.Contains(glob, "/"):
			glob = "**/" + glob
		}
		glob, name = path.Clean(glob), filepath.ToSlash(name)
		if doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name) {
			return true
		}
	}
	return false
}
