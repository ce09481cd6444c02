package ruledoc

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/analyzers"
)

func TestPagesAreCurrent(t *testing.T) {
	const dir = "../../docs/rules"
	pages := Pages(analyzers.All())
	for name, want := range pages {
		got, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf(`docs/rules/%s is missing or out of date; run "go generate ./internal/ruledoc"`, name)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if _, ok := pages[entry.Name()]; !ok {
			t.Errorf("docs/rules/%s belongs to no rule; remove it", entry.Name())
		}
	}
}

func TestMarkdown(t *testing.T) {
	a := &analysis.Analyzer{Name: "demo", Doc: "reports a\n*T.\n\n# Example\n\nWrong:\n\n\tx := 1\n\n# Reported\n\n  - this\n"}
	a.Flags.Bool("strict", true, "a|b")
	rule := analyzers.Rule{Analyzer: a, Severity: "warning"}
	want := "# demo\n\ndemo reports a \\*T.\n\nDefault: off. Highest severity: warning.\n\n" +
		"## Example\n\nWrong:\n\n```go\nx := 1\n```\n\n## Reported\n\n  - this\n\n" +
		"## Flags\n\n| Flag | Default | Meaning |\n|---|---|---|\n| `-demo.strict` | `true` | a\\|b |\n"
	if got := Markdown(rule); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got, want := Synopsis(rule), "Reports a *T."; got != want {
		t.Errorf("the synopsis is %q, want %q", got, want)
	}
}

func TestEveryRuleIsInOneGroup(t *testing.T) {
	index := Pages(analyzers.All())["README.md"]
	for _, rule := range analyzers.All() {
		if n := strings.Count(index, "| ["+rule.Analyzer.Name+"]"); n != 1 {
			t.Errorf("the index lists %s %d times", rule.Analyzer.Name, n)
		}
	}
}
