//go:build e2e

// Package e2e runs the built programs as users do. "make e2e" builds them into bin/ first.
package e2e

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var (
	root = func() string {
		dir, err := filepath.Abs("..")
		if err != nil {
			panic(err)
		}
		return dir
	}()
	kubevet  = filepath.Join(root, "bin", "kubevet")
	golangci = filepath.Join(root, "bin", "kubevet-golangci-lint")
	gopls    = filepath.Join(root, "bin", "kubevet-gopls")
)

// command keeps the tools' caches out of the user's own, and from one run to the next.
func command(t *testing.T, dir, name string, args ...string) *exec.Cmd {
	caches := filepath.Join(root, ".tools", "cache")
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(),
		"GOWORK=off",
		"KUBEVET_CACHE="+filepath.Join(caches, "kubevet"),
		"GOLANGCI_LINT_CACHE="+filepath.Join(caches, "golangci-lint"),
		"GOPLSCACHE="+filepath.Join(caches, "gopls"),
	)
	return cmd
}

// run runs a program, and fails the test unless it exits with the given status.
func run(t *testing.T, status int, dir, name string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errOut bytes.Buffer
	cmd := command(t, dir, name, args...)
	cmd.Stdout, cmd.Stderr = &out, &errOut
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatalf("%v (make e2e builds the programs)", err)
	}
	if got := cmd.ProcessState.ExitCode(); got != status {
		t.Fatalf("%s: exit status %d, want %d\n%s%s", cmd, got, status, &out, &errOut)
	}
	return out.String(), errOut.String()
}

// tempDir resolves links, as the tools do in the paths that they print.
func tempDir(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	return dir
}

// copyExample copies the example operator to a place outside the checkout.
func copyExample(t *testing.T) string {
	t.Helper()
	dir := tempDir(t)
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(root, "examples", "operator"))))
	return dir
}

// The file of the example that has a fix, and the entry that the fix adds to its list.
const (
	fixable      = "controller/setup.go"
	lastEntry    = "\t\t\tconfigMaps.trigger,\n"
	missingEntry = "\t\t\tsecrets.trigger,\n"
)

func fixed(source string) string {
	return strings.Replace(source, lastEntry, lastEntry+missingEntry, 1)
}

func goFiles(t *testing.T, dir string) []string {
	t.Helper()
	var files []string
	check(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") {
			files = append(files, path)
		}
		return err
	}))
	return files
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(data)
}

func writeFile(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	check(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
