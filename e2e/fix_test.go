//go:build e2e

package e2e

import (
	"strings"
	"testing"
)

// TestFixedCodeStillWorks runs a program before and after -fix. A fix that hangs it ends in Go's deadlock error.
func TestFixedCodeStillWorks(t *testing.T) {
	dir := copyModuleFiles(t)
	original := readFile(t, "testdata", "fixable", "main.go")
	writeFile(t, dir, "main.go", original)
	before, _ := run(t, 0, dir, "go", "run", ".")
	_, summary := run(t, 1, dir, kubevet, "-fix") // the optional channel has no safe fix
	if strings.Count(summary, "fixed main.go:") != 4 {
		t.Errorf("want four fixes:\n%s", summary)
	}
	if after, _ := run(t, 0, dir, "go", "run", "."); after != before {
		t.Errorf("before the fixes it printed\n%s\nand after them\n%s", before, after)
	}
}

// copyModuleFiles makes an empty module with the example's requirements.
func copyModuleFiles(t *testing.T) string {
	dir := tempDir(t)
	for _, name := range []string{"go.mod", "go.sum"} {
		writeFile(t, dir, name, readFile(t, root, "examples", "operator", name))
	}
	return dir
}
