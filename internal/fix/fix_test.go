package fix

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/output"
)

// A replacement is a toy rule: it reports its first text, and suggests the second.
type replacement [2]string

// plan writes source to a file and plans its fixes. The toy linter takes "undefined" for a type error.
func plan(t *testing.T, source string, rules ...replacement) (*Plan, string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(file, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	lint := func(overlay map[string][]byte) Outcome {
		text := source
		if data, ok := overlay[file]; ok {
			text = string(data)
		}
		if strings.Contains(text, "undefined") {
			return Outcome{Errors: []driver.PackageError{{Package: "a", Message: "undefined"}}}
		}
		var findings []driver.Finding
		for _, rule := range rules {
			if at := strings.Index(text, rule[0]); at >= 0 {
				edit := driver.Edit{
					File: file, Start: at, End: at + len(rule[0]), NewText: rule[1],
					FileHash: fmt.Sprintf("%x", sha256.Sum256([]byte(text))),
				}
				findings = append(findings, driver.Finding{Rule: rule[0], Fixes: []driver.Fix{{Edits: []driver.Edit{edit}}}})
			}
		}
		return Outcome{Findings: output.Identify(findings)}
	}
	return NewPlan(lint(nil), lint), file
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestPlan(t *testing.T) {
	const (
		source = "package a\n\n// F stays.\nfunc F() {\n\tone(two) // so does this\n}\n"
		added  = "package a\n\n// F stays.\nfunc F() {\n\tfirst()\n\tuno(two) // so does this\n}\n"
	)
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	mixed := strings.NewReplacer("a\n", "a\r\n").Replace
	insert := replacement{"one", "first()\nuno"}
	for name, test := range map[string]struct {
		source, want string
		rules        []replacement
		failure      string
	}{
		"formats":         {source: source, want: added, rules: []replacement{insert}},
		"CRLF":            {source: crlf(source), want: crlf(added), rules: []replacement{insert}},
		"mixed endings":   {source: mixed(source), want: mixed(added), rules: []replacement{insert}},
		"byte order mark": {source: "\ufeff" + crlf(source), want: "\ufeff" + crlf(added), rules: []replacement{insert}},
		"overlapping": {
			source: source, want: strings.Replace(source, "one(two)", "uno(dos)", 1),
			rules: []replacement{{"one(two)", "uno(two)"}, {"two", "dos"}},
		},
		"one of two does not compile": {
			source: source, want: added, rules: []replacement{{"two", "undefined"}, insert}, failure: "would not compile",
		},
		"does not parse": {source: source, want: source, rules: []replacement{{"two", "("}}, failure: "would not parse"},
		"does not help":  {source: source, want: source, rules: []replacement{{"two", "two, 2"}}, failure: "still be reported"},
	} {
		p, file := plan(t, test.source, test.rules...)
		if got := read(t, file); got != test.source {
			t.Errorf("%s: planning changed the file to %q", name, got)
		}
		if err := p.Write(); err != nil {
			t.Fatal(err)
		}
		if got := read(t, file); got != test.want {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, test.want)
		}
		if got := fmt.Sprint(p.Failures); (len(p.Failures) > 0) != (test.failure != "") || !strings.Contains(got, test.failure) {
			t.Errorf("%s: failures are %s, want %q", name, got, test.failure)
		}
	}
}

func TestFixesThatUndoEachOtherEnd(t *testing.T) {
	p, _ := plan(t, "package a\n\nvar one int\n", replacement{"one", "two"}, replacement{"two", "one"})
	if len(p.Fixed) != maxRounds {
		t.Errorf("stopped after %d rounds", len(p.Fixed))
	}
}

func TestAFileEditedMeanwhileIsKept(t *testing.T) {
	p, file := plan(t, "package a\n\nvar one int\n", replacement{"one", "two"})
	const edited = "package a // edited\n"
	if err := os.WriteFile(file, []byte(edited), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := p.Write(); !errors.Is(err, errChanged) || read(t, file) != edited {
		t.Errorf("got %v, and %q", err, read(t, file))
	}
	if _, err := rewrite([]byte(edited), []driver.Edit{{FileHash: "of other contents"}}); !errors.Is(err, errChanged) {
		t.Errorf("edits for other contents gave %v", err)
	}
}

func TestDiff(t *testing.T) {
	p, file := plan(t, "package a\n\nvar one int\n", replacement{"one", "two"})
	const want = "--- a/a.go\n+++ b/a.go\n@@ -1,3 +1,3 @@\n package a\n \n-var one int\n+var two int\n"
	if got := p.Diff(filepath.Dir(file)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
