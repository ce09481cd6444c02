package openqueue

import (
	"os"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/fixture"
)

func TestFixtures(t *testing.T) { fixture.Run(t, New(), "current") }

func TestThePageShowsThisRule(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	_, code, found := strings.Cut(read("openqueue.go"), "\n)\n\n")
	if !found || !strings.Contains(read("../../../docs/architecture.md"), "```go\n"+code+"```") {
		t.Error("docs/architecture.md does not show openqueue.go from its imports on")
	}
}
