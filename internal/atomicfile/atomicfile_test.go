package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKeepsModeAndLink(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	must(t, os.WriteFile(file, []byte("old"), 0o600))
	must(t, os.Symlink(file, link))
	must(t, Write(map[string][]byte{link: []byte("new")}))

	data, err := os.ReadFile(file)
	must(t, err)
	info, err := os.Stat(file)
	must(t, err)
	if string(data) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("got %q with mode %v", data, info.Mode())
	}
}

func TestOneFailureChangesNothing(t *testing.T) {
	for second, want := range map[string]string{
		"readonly":     "readonly: the file is read-only",
		"directory":    "directory: not a regular file",
		"missing/file": "file: no such file",
	} {
		dir := t.TempDir()
		first := filepath.Join(dir, "a")
		must(t, os.WriteFile(first, []byte("old"), 0o666))
		must(t, os.WriteFile(filepath.Join(dir, "readonly"), nil, 0o444))
		must(t, os.Mkdir(filepath.Join(dir, "directory"), 0o777))

		err := Write(map[string][]byte{first: []byte("new"), filepath.Join(dir, second): []byte("new")})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		data, err := os.ReadFile(first)
		must(t, err)
		entries, err := os.ReadDir(dir)
		must(t, err)
		if string(data) != "old" || len(entries) != 3 {
			t.Errorf("%s: the first file holds %q, and the directory %v", second, data, entries)
		}
	}
}
