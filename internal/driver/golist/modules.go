package golist

import (
	"cmp"
	"errors"
	"fmt"
	"go/version"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
	"golang.org/x/mod/sumdb/dirhash"
)

// A buildList is the main module and its requirements. From Go 1.17 on, a tidy go.mod names every
// module that provides a package, at the version that is selected.
type buildList struct {
	main    *Module
	modules map[string]*requirement
	sums    map[module.Version]string // the hashes in go.sum
	cache   string
}

type requirement struct {
	Module
	// source is where its files come from. A directory has no version.
	source module.Version
	// Each of these runs once. A module need only be present unless it provides a package.
	present, consistent func() error
}

func readBuildList(goMod, cache string) (*buildList, error) {
	file, err := readGoMod(goMod, modfile.Parse)
	if err != nil {
		return nil, err
	}
	root := filepath.Dir(goMod)
	switch {
	case file.Module == nil || file.Go == nil || version.Compare("go"+file.Go.Version, "go1.17") < 0:
		return nil, errors.New("go.mod need not name all modules")
	case len(file.Exclude)+len(file.Ignore) > 0:
		return nil, errors.New("go.mod excludes versions or ignores directories")
	case slices.Contains([]string{"all", "cmd", "std", "tool", "work"}, file.Module.Mod.Path):
		return nil, errors.New("the module has the name of a pattern")
	case exists(filepath.Join(root, "vendor")):
		return nil, errors.New("the module is vendored")
	}
	list := &buildList{modules: map[string]*requirement{}, cache: cache}
	if list.sums, err = readSums(filepath.Join(root, "go.sum")); err != nil {
		return nil, err
	}
	own := &requirement{Module: Module{Path: file.Module.Mod.Path, Dir: root, GoVersion: file.Go.Version}}
	own.present = func() error { return nil }
	own.consistent = own.present
	list.main, list.modules[own.Path] = &own.Module, own

	replacements := map[module.Version]module.Version{}
	for _, r := range file.Replace {
		if _, repeated := replacements[r.Old]; repeated {
			return nil, fmt.Errorf("%s is replaced twice", r.Old)
		}
		replacements[r.Old] = r.New
	}
	for _, r := range file.Require {
		if list.modules[r.Mod.Path] != nil {
			return nil, fmt.Errorf("%s is required twice", r.Mod.Path)
		}
		m := &requirement{Module: Module{Path: r.Mod.Path, Version: r.Mod.Version}}
		m.source = cmp.Or(replacements[r.Mod], replacements[module.Version{Path: m.Path}], r.Mod)
		if m.source != r.Mod {
			m.Replace = &Replacement{m.source.Path, m.source.Version}
		}
		if m.Dir = filepath.Clean(m.source.Path); m.source.Version != "" {
			m.Dir = filepath.Join(cache, escaped(m.source, "@"))
		} else if !filepath.IsAbs(m.Dir) {
			m.Dir = filepath.Join(root, m.Dir)
		}
		m.present = sync.OnceValue(func() error { return list.present(m) })
		m.consistent = sync.OnceValue(func() error { return list.consistent(m) })
		list.modules[m.Path] = m
	}
	return list, nil
}

func readGoMod(path string, parse func(string, []byte, modfile.VersionFixer) (*modfile.File, error)) (*modfile.File, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parse(path, text, nil)
}

func readSums(path string) (map[module.Version]string, error) {
	text, _ := os.ReadFile(path) // present notices what is missing
	sums := map[module.Version]string{}
	for line := range strings.Lines(string(text)) {
		switch f := strings.Fields(line); {
		case len(f) == 0:
		case len(f) != 3 || sums[module.Version{Path: f[0], Version: f[1]}] != "":
			return nil, fmt.Errorf("go.sum has a malformed or repeated line: %q", line)
		default:
			sums[module.Version{Path: f[0], Version: f[1]}] = f[2]
		}
	}
	return sums, nil
}

// escaped returns a module's path and version as the module cache spells them. An invalid one is
// spelled as nothing, and so is not found there.
func escaped(m module.Version, separator string) string {
	path, _ := module.EscapePath(m.Path)
	number, _ := module.EscapeVersion(m.Version)
	return filepath.FromSlash(path + separator + number)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !os.IsNotExist(err)
}

// download returns the path of one of the files that the module cache keeps beside a module.
func (l *buildList) download(m module.Version, extension string) string {
	return filepath.Join(l.cache, "cache", "download", escaped(m, "/@v/")+extension)
}

// present makes sure that m is there whole, and is what go.sum says.
func (l *buildList) present(m *requirement) error {
	if !exists(m.Dir) {
		return fmt.Errorf("%s is missing", m.source)
	}
	if m.source.Version == "" {
		return nil
	}
	hash, _ := os.ReadFile(l.download(m.source, ".ziphash"))
	if len(hash) == 0 || l.sums[m.source] != strings.TrimSpace(string(hash)) || exists(l.download(m.source, ".partial")) {
		return fmt.Errorf("%s is incomplete, or not in go.sum", m.source)
	}
	return nil
}

// consistent makes sure that m asks for nothing newer than go.mod has. It sets m's GoVersion.
func (l *buildList) consistent(m *requirement) error {
	goMod := filepath.Join(m.Dir, "go.mod")
	if m.source.Version != "" {
		goMod = l.download(m.source, ".mod")
		hash, err := dirhash.Hash1([]string{"go.mod"}, func(string) (io.ReadCloser, error) { return os.Open(goMod) })
		if err != nil || hash != l.sums[module.Version{Path: m.source.Path, Version: m.source.Version + "/go.mod"}] {
			return fmt.Errorf("the go.mod of %s is not in go.sum", m.source)
		}
	}
	file, err := readGoMod(goMod, modfile.ParseLax)
	if err != nil {
		return err
	}
	if file.Module == nil || file.Module.Mod.Path != m.Path && file.Module.Mod.Path != m.source.Path {
		return fmt.Errorf("%s calls itself by another name", m.Path)
	}
	if file.Go != nil {
		m.GoVersion = file.Go.Version
	}
	// Before Go 1.21, the go line was only advice.
	if needed := "go" + m.GoVersion; version.Compare(needed, "go1.21") >= 0 && version.Compare(needed, "go"+l.main.GoVersion) > 0 {
		return fmt.Errorf("%s needs a newer Go than go.mod names", m.Path)
	}
	for _, r := range file.Require {
		if have := l.modules[r.Mod.Path]; have != nil && have.Version != "" && semver.Compare(r.Mod.Version, have.Version) > 0 {
			return fmt.Errorf("%s needs a newer %s than go.mod names", m.Path, r.Mod.Path)
		}
	}
	return nil
}

// A place is a directory in which a module may have a package.
type place struct {
	dir    string
	module *requirement // nil in the standard library
}

// places returns a place in each module whose path is a prefix of an import path.
func (l *buildList) places(path string) ([]place, error) {
	var places []place
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '/') {
		m := l.modules[path[:end]]
		if m == nil {
			continue
		}
		if err := m.present(); err != nil {
			return nil, err
		}
		// A download holds no other module, but a directory may.
		if dir := filepath.Join(m.Dir, filepath.FromSlash(path[end:])); m.source.Version != "" || !inNestedModule(m.Dir, dir) {
			places = append(places, place{dir, m})
		}
	}
	return places, nil
}

func inNestedModule(root, dir string) bool {
	for ; len(dir) > len(root); dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil && !info.IsDir() {
			return true
		}
	}
	return false
}
