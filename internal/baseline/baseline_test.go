package baseline

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
)

const (
	entry = `{"rule": "r", "package": "m/a", "fingerprint": "0123456789abcdef:1"}`
	valid = "{\"version\": 1,\n\"findings\": [" + entry + "]}\n"
)

var damagedFiles = map[string]string{
	"":                                    "is empty",
	valid[:40]:                            "line 2: unexpected end",
	valid + valid:                         "line 3: invalid character",
	"[]":                                  "unexpected array for the whole file",
	"null":                                `no "version"`,
	`{"findings": [], "errors": []}`:      `no "version"`,
	`{"version": 2, "findings": {}}`:      "version 2 is newer",
	`{"version": 0, "findings": []}`:      "no version 0",
	`{"version": "1"}`:                    "unexpected string for version",
	`{"version": 1}`:                      `no "findings"`,
	`{"version": 1, "findings": [null]}`:  "entry 1: malformed fingerprint",
	"\xff\xfe{\x00}\x00":                  "UTF-16",
	"{\n<<<<<<< HEAD\n=======\n>>>>>>> x": "line 2: unresolved merge conflict",

	strings.Replace(valid, `"rule"`, `"rul"`, 1):      `entry 1: "rule" or "package" is missing`,
	strings.Replace(valid, entry, entry+","+entry, 1): "entry 2: fingerprint 0123456789abcdef:1 is listed twice",
}

func TestDamagedFilesNameTheCause(t *testing.T) {
	for text, want := range damagedFiles {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestFilesSavedOnWindows(t *testing.T) {
	b, err := parse([]byte("\ufeff" + strings.ReplaceAll(valid, "\n", "\r\n")))
	if err != nil || len(b.Findings) != 1 {
		t.Errorf("got %v, %v", b, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(valid))
	for text := range damagedFiles {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := parse(data)
		if err != nil {
			return
		}
		encoded, err := b.encode()
		if err != nil {
			t.Fatal(err)
		}
		if again, err := parse(encoded); err != nil || !reflect.DeepEqual(b, again) {
			t.Errorf("%+v came back as %+v, %v", b, again, err)
		}
		if _, unmatched := b.Match(nil); len(unmatched) != len(b.Findings) {
			t.Errorf("%d of %d entries match no finding", len(unmatched), len(b.Findings))
		}
	})
}

// findings makes findings in one function from "source|message".
func findings(dir string, specs ...string) []output.Finding {
	var list []driver.Finding
	for i, spec := range specs {
		source, message, _ := strings.Cut(spec, "|")
		list = append(list, driver.Finding{
			Rule: "r", Package: "m/a", Declaration: "F", Source: source, Message: message + " (r)",
			Position: report.Position{File: filepath.Join(dir, "a", "a.go"), Line: i + 1, Column: 1},
		})
	}
	return output.Identify(list)
}

func TestMatch(t *testing.T) {
	for name, test := range map[string]struct{ old, now, fresh, unmatched []string }{
		"reworded":         {old: []string{"f()|a"}, now: []string{"f()|b"}},
		"new in function":  {old: []string{"f()|a"}, now: []string{"g()|b", "f()|a"}, fresh: []string{"b"}},
		"one for another":  {old: []string{"f()|a"}, now: []string{"g()|b"}, fresh: []string{"b"}, unmatched: []string{"a"}},
		"twin added above": {old: []string{"f()|a.go:3 x"}, now: []string{"f()|a.go:3 y", "f()|a.go:4 x"}, fresh: []string{"a.go:3 y"}},
		"exact twin":       {old: []string{"f()|a"}, now: []string{"f()|a", "f()|a"}, fresh: []string{"a"}},
		"first twin fixed": {old: []string{"f()|a", "f()|b"}, now: []string{"f()|b"}, unmatched: []string{"a"}},
	} {
		dir := t.TempDir()
		file := filepath.Join(dir, "baseline.json")
		if err := Write(file, findings(dir, test.old...)); err != nil {
			t.Fatal(err)
		}
		b, err := Read(file)
		if err != nil {
			t.Fatal(err)
		}
		var fresh, unmatched []string
		left, entries := b.Match(findings(dir, test.now...))
		for _, f := range left {
			fresh = append(fresh, f.Statement())
		}
		for _, e := range entries {
			unmatched = append(unmatched, e.Message)
		}
		if !slices.Equal(fresh, test.fresh) || !slices.Equal(unmatched, test.unmatched) {
			t.Errorf("%s: fresh %q, unmatched %q", name, fresh, unmatched)
		}
	}
}

func TestFileIsTheSameWhereverLinesAndCheckoutsAre(t *testing.T) {
	var texts []string
	for _, specs := range [][]string{{"f()|a", "g()|b"}, {"g()|b", "f()|a"}} {
		dir := t.TempDir()
		file := filepath.Join(dir, "baseline.json")
		if err := Write(file, findings(dir, specs...)); err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(data))
	}
	if texts[0] != texts[1] || !strings.Contains(texts[0], `"file": "a/a.go"`) {
		t.Errorf("got\n%s\nand\n%s", texts[0], texts[1])
	}
}
