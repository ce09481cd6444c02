package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/manifest"
)

// readFile returns a file's bytes. Inside a boundary it reads no pipe or device, since that might never end.
func readFile(within boundary.Dir, path string) ([]byte, error) {
	if path == Stdin {
		return manifest.Read(os.Stdin)
	}
	if within != "" {
		real, err := within.Resolve(path)
		if err != nil {
			return nil, err
		}
		if !isRegular(real) {
			return nil, fmt.Errorf("%s is no regular file", filepath.Base(path))
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := manifest.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	return data, nil
}

func readText(within boundary.Dir, path string) ([]byte, error) {
	data, err := readFile(within, path)
	return manifest.UTF8(data), err
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isBelow(dir, path string) bool {
	rest, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rest)
}

// firstIn returns the first of these files that a directory has, or "".
func firstIn(dir string, names []string) string {
	for _, name := range names {
		if isRegular(filepath.Join(dir, name)) {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

var manifestExtensions = []string{".yaml", ".yml", ".json"}

func yamlFilesIn(dir string) (files []string) {
	entries, _ := os.ReadDir(dir) // one that cannot be read has none
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if slices.Contains(manifestExtensions, filepath.Ext(path)) && isRegular(path) {
			files = append(files, path)
		}
	}
	return files
}

// maxFiles bounds the files and directories of one install.
const maxFiles = 10_000

// A budget counts what one install has taken in, so that links and archives cannot multiply it without end.
type budget struct{ files, bytes int }

func (b *budget) spend(size int) error {
	b.files, b.bytes = b.files+1, b.bytes+size
	if b.files > maxFiles || b.bytes > manifest.MaxSize {
		return fmt.Errorf("it takes in more than %d files or %d MiB", maxFiles, manifest.MaxSize>>20)
	}
	return nil
}
