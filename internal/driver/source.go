package driver

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"sync"
	"syscall"

	"github.com/kubevet/kubevet/internal/driver/skeleton"
	"github.com/kubevet/kubevet/internal/driver/store"
)

// A source is a file with its contents.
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

// A reader reads files into one buffer. Most files are only scanned, and fresh memory for each would
// cost more than the reading.
type reader struct {
	overlay map[string][]byte
	buffer  *bytes.Buffer
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func newReader(overlay map[string][]byte) reader {
	return reader{overlay, buffers.Get().(*bytes.Buffer)}
}

// release ends the life of all that was read, but for the copies that keep has made.
func (r reader) release() {
	r.buffer.Reset()
	buffers.Put(r.buffer)
}

func (r reader) read(paths []string) (files []source, err error) {
	files = make([]source, len(paths))
	for i, path := range paths {
		text, ok := r.overlay[path]
		if !ok {
			if text, err = r.readFile(path); err != nil {
				return nil, err
			}
		}
		files[i] = source{path, text}
	}
	return files, nil
}

func (r reader) readFile(path string) ([]byte, error) {
	// The flag means nothing to a regular file, but spares package os four system calls to set and clear it.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	start := r.buffer.Len()
	_, err = r.buffer.ReadFrom(file)
	return slices.Clip(r.buffer.Bytes()[start:]), err
}

// keep returns a copy of the files that outlives their reader.
func keep(files []source) []source {
	kept := make([]source, len(files))
	for i, f := range files {
		kept[i] = source{f.path, bytes.Clone(f.text)}
	}
	return kept
}

func (n *node) goFiles() []string { return inDir(n.Dir, slices.Concat(n.GoFiles, n.CgoFiles)) }

func hashFiles(files []source) store.Key {
	h := newHasher()
	for _, f := range files {
		h.strings(f.path).bytes(f.text)
	}
	return h.sum()
}

// reread reads n's Go files after identify, and makes sure that they are those it saw.
func (r *run) reread(n *node, in reader) ([]source, error) {
	files, err := in.read(n.goFiles())
	if err == nil && !r.goCmd.immutable(n.Package) && hashFiles(files) != n.content {
		return nil, errors.New("its files changed during the run")
	}
	return files, err
}

// cgoSources returns n's files as cgo rewrites them. It is slow, as it runs the C compiler.
func (r *run) cgoSources(n *node) ([]source, error) {
	paths, err := r.goCmd.cgo(r.ctx, n.Package)
	if err != nil {
		return nil, err
	}
	in := newReader(r.cfg.Overlay)
	defer in.release()
	if _, err := r.reread(n, in); err != nil {
		return nil, err
	}
	files, err := in.read(paths)
	return keep(files), err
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
