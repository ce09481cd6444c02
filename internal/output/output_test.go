package output

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/report"
)

func sample(dir string) *Report {
	at := func(file string, line, column int) report.Position {
		return report.Position{File: filepath.Join(dir, file), Line: line, Column: column}
	}
	return &Report{Dir: dir, Findings: []Finding{{
		Fingerprint: "0123456789abcdef:1",
		Finding: driver.Finding{
			Rule: "triggerchan", Severity: "error", Position: at("a/a.go", 12, 8),
			Message: "nobody sends (triggerchan)",
			Source:  "\tch := make(chan T)",
			Trace:   []driver.Hop{{Position: at("a/a.go", 12, 8), Message: "made"}, {Position: at("../b.go", 3, 0), Message: "watched"}},
			Fixes:   []driver.Fix{{Message: "Add it to the list"}},
		},
	}}}
}

func written(t *testing.T, write func(io.Writer, *Report) error, r *Report) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b, r); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func plain(w io.Writer, r *Report) error    { return Text(w, r, false) }
func coloured(w io.Writer, r *Report) error { return Text(w, r, true) }

func TestText(t *testing.T) {
	want := `a/a.go:12:8: nobody sends (triggerchan)
  12 | ch := make(chan T)
     |       ^ error
     1. made (a/a.go:12:8)
     2. watched (/src/b.go:3)
     fix: Add it to the list
`
	r := sample("/src/m")
	if got := written(t, plain, r); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := written(t, coloured, r); !strings.Contains(got, "\x1b[1;31m^ error\x1b[0m") {
		t.Errorf("no red caret in %q", got)
	}
}

func TestTextSurvivesColumnsOutsideTheLine(t *testing.T) {
	for _, column := range []int{0, 1, 500} {
		r := sample("/src/m")
		r.Findings[0].Column = column
		if got := written(t, plain, r); !strings.Contains(got, "^ error") {
			t.Errorf("column %d: no caret in %q", column, got)
		}
	}
}

func TestTextFromCodeStaysText(t *testing.T) {
	const odd = "x\x1b[2J\r\n::warning::y\u202e\xff"
	r := sample("/src/m")
	f := &r.Findings[0]
	f.File, f.Message, f.Source, f.Trace[0].Message, f.Fixes[0].Message = odd, odd, odd, odd, odd
	for name, test := range map[string]struct {
		write func(io.Writer, *Report) error
		lines int
	}{"text": {plain, 6}, "github": {GitHub, 1}} {
		got := written(t, test.write, r)
		if strings.ContainsAny(got, "\x1b\r\u202e") || !utf8.ValidString(got) || strings.Count(got, "\n") != test.lines {
			t.Errorf("%s: %q", name, got)
		}
	}
	var decoded jsonReport
	if err := json.Unmarshal([]byte(written(t, JSON, r)), &decoded); err != nil {
		t.Fatal(err)
	}
	if got, want := decoded.Findings[0].Message, strings.ToValidUTF8(odd, "\ufffd"); got != want {
		t.Errorf("JSON message is %q, want %q", got, want)
	}
}

func TestTextIsNoCommandOfARunner(t *testing.T) {
	for text, want := range map[string]string{
		"::error::a":      `:\:error::a`,
		" \t::add-mask::": " \t:\\:add-mask::",
		"a ##[error]b":    `a ##\[error]b`,
		"##vso[task.x]":   `##\vso[task.x]`,
		"std::string ##1": "std::string ##1",
	} {
		if got := Printable(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestJSON(t *testing.T) {
	r := sample("/src/m")
	r.Errors = []driver.PackageError{{Package: "m/c", Message: "broken"}}
	r.Unchecked = []Unchecked{{Install: "chart", File: "/src/m/chart/Chart.yaml", Line: 1, Cause: "why", Cure: "how"}}
	r.Doubts = []Doubt{{Install: "chart", File: "/src/m/a/a.go", Line: 4, Message: "denied"}}
	for want, r := range map[string]*Report{
		`{"findings":[],"errors":[],"unchecked":[],"doubts":[]}`: {},
		`{"findings":[{"rule":"triggerchan","severity":"error","file":"a/a.go","line":12,"column":8,` +
			`"message":"nobodysends(triggerchan)","fingerprint":"0123456789abcdef:1","trace":[` +
			`{"file":"a/a.go","line":12,"column":8,"message":"made"},` +
			`{"file":"/src/b.go","line":3,"column":0,"message":"watched"}],"claims":[],"binaries":[]}],` +
			`"errors":[{"package":"m/c","message":"broken"}],` +
			`"unchecked":[{"install":"chart","workload":"","container":"","file":"chart/Chart.yaml","line":1,"cause":"why","cure":"how"}],` +
			`"doubts":[{"install":"chart","file":"a/a.go","line":4,"message":"denied"}]}`: r,
	} {
		if got := strings.Join(strings.Fields(written(t, JSON, r)), ""); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestGitHub(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "a,b.go")
	if err := os.WriteFile(file, []byte("package a\nvar é, x = 1, 2\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	at := report.Position{File: file, Line: 2, Column: 9}
	r := &Report{
		Dir: dir,
		Findings: []Finding{{Finding: driver.Finding{
			Rule: "r", Severity: "warning", Position: at, Message: "100% (r)", Trace: []driver.Hop{{Position: at, Message: "here"}},
		}}},
		Errors:    []driver.PackageError{{Package: "m/c", Message: "one\ntwo"}},
		Unchecked: []Unchecked{{Install: "chart", Workload: "Job j", Container: "c", File: file, Line: 2, Cause: "why\n::error::", Cure: "how"}},
		Doubts:    []Doubt{{Install: "chart", Message: "one\n::error::"}, {Install: "base", Message: "two"}},
	}
	want := "::warning file=a%2Cb.go,line=2,col=8,title=kubevet r::a,b.go:2: 100%25 (r)%0A1. here (a,b.go:2:9)\n" +
		"::error title=kubevet::m/c: one%0Atwo\n" +
		`::notice file=a%2Cb.go,line=2,title=kubevet::did not check container c of Job j in chart: why\n::error::; how` + "\n" +
		`::notice title=kubevet::in doubt: in chart, one\n::error::%0Ain doubt: in base, two` + "\n"
	if got := written(t, GitHub, r); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestWriteErrorsAreReturned(t *testing.T) {
	for i, write := range []func(io.Writer, *Report) error{plain, JSON, SARIF, GitHub} {
		if write(fullDisk{}, sample("/src/m")) == nil {
			t.Errorf("writer %d lost the error", i)
		}
	}
}

func TestSummary(t *testing.T) {
	found := sample("/m").Findings
	both := append([]Finding{{Finding: driver.Finding{Severity: "warning"}}}, found...)
	broken := []driver.PackageError{{Message: "broken"}}
	for want, test := range map[string]struct {
		r Report
		t Tally
	}{
		"no findings in 1 package":                                 {t: Tally{Packages: 1}},
		"no findings in 2 packages; 3 in the baseline; 4 excluded": {t: Tally{Packages: 2, Baselined: 3, Excluded: 4}},
		"1 error and 1 warning in 2 packages; 1 with a fix":        {Report{Findings: both}, Tally{Packages: 2}},
		"no findings in 1 package; 1 install unchecked; 2 containers compared, 1 of another project, 3 unchecked": {
			t: Tally{Packages: 1, UncheckedInstalls: 1, Compared: 2, Foreign: 1, Unchecked: 3},
		},
		"no findings in 1 package; 1 denial in doubt, which -v lists":   {Report{Doubts: []Doubt{{}}}, Tally{Packages: 1}},
		"incomplete: some code was not analysed":                        {r: Report{Errors: broken}},
		"incomplete: some code was not analysed; 1 warning in the rest": {r: Report{Findings: both[:1], Errors: broken}},
	} {
		if got := Summary(&test.r, test.t); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFingerprint(t *testing.T) {
	base := driver.Finding{
		Rule: "r", Package: "m/a", Declaration: "F", Message: "old",
		Position: report.Position{File: "/m/a/a.go", Line: 3, Column: 4}, Source: "\tf(a, b)",
	}
	want := Identify([]driver.Finding{base})[0].Fingerprint
	// Stored baselines depend on this value.
	if stored := "278101c4ceb36eab:1"; want != stored {
		t.Errorf("the fingerprint is %s, and was %s", want, stored)
	}
	for name, test := range map[string]struct {
		change func(*driver.Finding)
		same   bool
	}{
		"moved":             {func(f *driver.Finding) { f.Line, f.File = 90, "/elsewhere/b.go" }, true},
		"reworded":          {func(f *driver.Finding) { f.Message = "new" }, true},
		"spaced, commented": {func(f *driver.Finding) { f.Source, f.Column = "\t\tf( a,b ) // why", 6 }, true},
		"other argument":    {func(f *driver.Finding) { f.Column = 7 }, false},
		"other code":        {func(f *driver.Finding) { f.Source = "\tf(a, c)" }, false},
		"other function":    {func(f *driver.Finding) { f.Declaration = "G" }, false},
		"other package":     {func(f *driver.Finding) { f.Package = "m/b" }, false},
		"other rule":        {func(f *driver.Finding) { f.Rule = "s" }, false},
	} {
		changed := base
		test.change(&changed)
		if got := Identify([]driver.Finding{changed})[0].Fingerprint; (got == want) != test.same {
			t.Errorf("%s: %s against %s", name, got, want)
		}
	}
	if twins := Identify([]driver.Finding{base, base}); twins[0].Fingerprint != want || twins[1].Fingerprint == want {
		t.Errorf("identical lines got %s and %s", twins[0].Fingerprint, twins[1].Fingerprint)
	}
}

func TestProgress(t *testing.T) {
	for took, want := range map[time.Duration]string{
		900 * time.Millisecond:  "",
		1050 * time.Millisecond: eraseLine + "half" + eraseLine,
	} {
		synctest.Test(t, func(t *testing.T) { // the clock is a fake one
			var b strings.Builder
			p := StartProgress(&b, time.Second, "starting")
			p.Set("half")
			time.Sleep(took)
			p.Stop()
			time.Sleep(time.Minute)
			if b.String() != want {
				t.Errorf("after %v: got %q, want %q", took, b.String(), want)
			}
		})
	}
}

func TestColourNeedsATerminalAndConsent(t *testing.T) {
	device, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0) // a character device, as a terminal is
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = device.Close() })
	for _, test := range []struct {
		w             io.Writer
		term, noColor string
		want          bool
	}{
		{device, "xterm", "", true},
		{device, "xterm", "1", false},
		{device, "dumb", "", false},
		{new(strings.Builder), "xterm", "", false},
	} {
		t.Setenv("TERM", test.term)
		t.Setenv("NO_COLOR", test.noColor)
		if got := WantsColour(test.w); got != test.want {
			t.Errorf("%T, TERM=%s, NO_COLOR=%s: got %t", test.w, test.term, test.noColor, got)
		}
	}
}
