package driver

import (
	"errors"
	"os"
	"slices"

	"github.com/kubevet/kubevet/internal/driver/skeleton"
	"github.com/kubevet/kubevet/internal/driver/store"
)

// A source is a file with its contents, which are never changed.
type source struct {
	path string
	text []byte
}

func texts(files []source) [][]byte {
	result := make([][]byte, len(files))
	for i, f := range files {
		result[i] = f.text
	}
	return result
}

func (c *Config) readFile(path string) ([]byte, error) {
	if text, ok := c.Overlay[path]; ok {
		return text, nil
	}
	return os.ReadFile(path)
}

func (c *Config) readFiles(paths []string) ([]source, error) {
	files := make([]source, len(paths))
	for i, path := range paths {
		text, err := c.readFile(path)
		if err != nil {
			return nil, err
		}
		files[i] = source{path, text}
	}
	return files, nil
}

func (n *node) goFiles() []string { return inDir(n.Dir, slices.Concat(n.GoFiles, n.CgoFiles)) }

func hashFiles(files []source) store.Key {
	h := newHasher()
	for _, f := range files {
		h.strings(f.path).bytes(f.text)
	}
	return h.sum()
}

// sources reads n's Go files again. Keeping them from the planning on would hold all of a vendor
// directory in memory.
func (r *run) sources(n *node) ([]source, error) {
	files, err := r.cfg.readFiles(n.goFiles())
	if err == nil && !r.goCmd.immutable(n.listed) && hashFiles(files) != n.content {
		return nil, errors.New("its files changed during the run")
	}
	return files, err
}

// cgoSources returns n's files as cgo rewrites them. It is slow, as it runs the C compiler.
func (r *run) cgoSources(n *node) ([]source, error) {
	paths, err := r.goCmd.cgo(r.ctx, n.listed)
	if err != nil {
		return nil, err
	}
	return r.cfg.readFiles(paths)
}

// imported returns the package that an import in one of n's files means, or nil.
func (r *run) imported(n *node, path string) *node {
	if mapped, ok := n.ImportMap[path]; ok {
		path = mapped
	}
	return r.byPath[path]
}

// packageNames returns the function that names the packages which n imports.
func (r *run) packageNames(n *node) func(path string) string {
	return func(path string) string {
		if imported := r.imported(n, path); imported != nil {
			return imported.Name
		}
		return path // "C"
	}
}

// skeleton returns the part of n's files that meets demand, and what that needs of n's imports.
func (r *run) skeleton(n *node, files []source, demand skeleton.Demand) ([]source, map[string]*skeleton.Demand) {
	cut := skeleton.Index(texts(files)).Cut(demand, r.packageNames(n))
	var kept []source
	for i, text := range cut.Sources {
		if text != nil {
			kept = append(kept, source{files[i].path, text})
		}
	}
	return kept, cut.Imports
}
