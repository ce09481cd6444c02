//go:build e2e

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/report"
)

// A finding is what all hosts must agree on. Its file is relative to the module, and its message
// lacks the rule's name.
type finding struct {
	file    string
	line    int
	rule    string
	message string
}

func (f finding) String() string {
	return fmt.Sprintf("%s:%d: [%s] %s", f.file, f.line, f.rule, f.message)
}

func newFinding(dir, file string, line int, rule, message string) finding {
	file = filepath.ToSlash(strings.TrimPrefix(file, dir+string(filepath.Separator)))
	return finding{file, line, rule, strings.TrimSuffix(message, " ("+rule+")")}
}

// TestHostsAgree runs every rule on every fixture of one module, so a new rule needs no code here.
// KUBEVET_E2E_MODULE names another module to compare the hosts on.
func TestHostsAgree(t *testing.T) {
	fixtures := filepath.Join(root, "testdata", "current")
	dir := cmp.Or(os.Getenv("KUBEVET_E2E_MODULE"), fixtures)
	want, widestTrace := fromCommand(t, kubevet, dir, "-enable=all")
	t.Logf("the command has %d findings; the widest trace spans %d packages", len(want), widestTrace)
	if dir == fixtures {
		for _, rule := range analyzers.All() {
			if !slices.Contains(rulesOf(want), rule.Analyzer.Name) && !report.IsOfInstalls(rule.Analyzer) {
				t.Errorf("no fixture draws a finding from %s", rule.Analyzer.Name)
			}
		}
		if widestTrace < 3 {
			t.Error("no fixture has a flow over three packages")
		}
	}

	t.Run("go vet", func(t *testing.T) { compare(t, fromVet(t, dir, "-enable=all"), want) })
	t.Run("golangci-lint", func(t *testing.T) {
		config := strings.Replace(shippedConfig(t), "enable: []", "enable: [all]", 1)
		compare(t, fromGolangci(t, dir, config), want)
	})
	t.Run("gopls", func(t *testing.T) { compare(t, fromGopls(t, dir), want) })
}

// compare counts duplicates too.
func compare(t *testing.T, got, want []finding) {
	t.Helper()
	extra := slices.Clone(got)
	for _, f := range want {
		if i := slices.Index(extra, f); i >= 0 {
			extra = slices.Delete(extra, i, i+1)
		} else {
			t.Errorf("missing: %v", f)
		}
	}
	for _, f := range extra {
		t.Errorf("extra: %v", f)
	}
}

func rulesOf(findings []finding) []string {
	var rules []string
	for _, f := range findings {
		rules = append(rules, f.rule)
	}
	slices.Sort(rules)
	return rules
}

// fromCommand also returns the most packages that one finding and its trace touch.
func fromCommand(t *testing.T, program, dir string, flags ...string) (findings []finding, widestTrace int) {
	t.Helper()
	stdout, _ := run(t, 1, dir, program, append(flags, "-format=json", "./...")...)
	type position struct {
		File string
		Line int
	}
	var result struct {
		Findings []struct {
			Rule, File, Message string
			Line                int
			Trace, Binaries     []position
		}
	}
	check(t, json.Unmarshal([]byte(stdout), &result))
	for _, f := range result.Findings {
		if len(f.Binaries) == 0 {
			f.Binaries = []position{{f.File, f.Line}}
		}
		for _, at := range f.Binaries { // the other hosts show a finding on whole binaries in each main package
			findings = append(findings, newFinding(dir, at.File, at.Line, f.Rule, f.Message))
		}
		packages := map[string]bool{filepath.Dir(f.File): true}
		for _, hop := range f.Trace {
			packages[filepath.Dir(hop.File)] = true
		}
		widestTrace = max(widestTrace, len(packages))
	}
	return findings, widestTrace
}

var (
	vetPosition = regexp.MustCompile(`^(.*):(\d+):\d+$`)
	ruleSuffix  = regexp.MustCompile(` \((\w+)\)$`)
)

func fromVet(t *testing.T, dir string, flags ...string) []finding {
	t.Helper()
	stdout, _ := run(t, 0, dir, "go", slices.Concat([]string{"vet", "-vettool=" + kubevet, "-json"}, flags, []string{"./..."})...)
	var findings []finding
	for decoder := json.NewDecoder(strings.NewReader(stdout)); decoder.More(); {
		var packages map[string]map[string]json.RawMessage
		check(t, decoder.Decode(&packages))
		for pkg, rules := range packages {
			for rule, result := range rules {
				var diagnostics []struct{ Posn, Message string }
				if json.Unmarshal(result, &diagnostics) != nil {
					t.Fatalf("%s failed on %s: %s", rule, pkg, result)
				}
				for _, d := range diagnostics {
					at := vetPosition.FindStringSubmatch(d.Posn)
					if at == nil {
						t.Fatalf("%q has the position %q", d.Message, d.Posn)
					}
					line, err := strconv.Atoi(at[2])
					check(t, err)
					findings = append(findings, newFinding(dir, at[1], line, rule, d.Message))
				}
			}
		}
	}
	return findings
}

func shippedConfig(t *testing.T) string {
	t.Helper()
	return readFile(t, root, "examples", "golangci-lint", ".golangci.yml")
}

func golangciArgs(t *testing.T, config string, flags ...string) []string {
	t.Helper()
	file := writeFile(t, tempDir(t), ".golangci.yml", config)
	return append([]string{"run", "--config=" + file, "--enable-only=kubevet", "--allow-parallel-runners"}, flags...)
}

func fromGolangci(t *testing.T, dir, config string, flags ...string) []finding {
	t.Helper()
	flags = append(flags, "--output.json.path=stdout", "--show-stats=false", "--path-mode=abs")
	stdout, _ := run(t, 1, dir, golangci, golangciArgs(t, config, flags...)...)
	var result struct {
		Issues []struct {
			FromLinter, Text string
			Pos              struct {
				Filename string
				Line     int
			}
		}
	}
	check(t, json.Unmarshal([]byte(stdout), &result))
	var findings []finding
	for _, issue := range result.Issues {
		rule := issue.FromLinter
		if suffix := ruleSuffix.FindStringSubmatch(issue.Text); suffix != nil {
			rule = suffix[1]
		}
		findings = append(findings, newFinding(dir, issue.Pos.Filename, issue.Pos.Line, rule, issue.Text))
	}
	return findings
}

func fromGopls(t *testing.T, dir string) []finding {
	t.Helper()
	ours := map[string]bool{analyzers.Incomplete(nil).Name: true}
	for _, rule := range analyzers.All() {
		ours[rule.Analyzer.Name] = true
	}
	editor := startEditor(t, dir, object{"analyses": ours, "pullDiagnostics": true})
	var findings []finding
	for _, file := range goFiles(t, dir) {
		for _, d := range editor.pull(file) {
			if ours[d.Source] {
				findings = append(findings, newFinding(dir, file, d.Range.Start.Line+1, d.Source, d.Message))
			}
		}
	}
	return findings
}
