package output

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/report"
)

// Terminal styles, as the parameters of an SGR escape sequence.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	yellow = "1;33"
	green  = "32"
	cyan   = "36"
)

// Text writes the findings for people. Each starts with a line "file:line:col: message", and no other
// line has that form, so an editor's error list gets one entry for each.
func Text(w io.Writer, r *Report, colour bool) error {
	t := textWriter{out: bufio.NewWriter(w), dir: r.Dir, colour: colour}
	for i, f := range r.Findings {
		if i > 0 {
			t.printf("\n")
		}
		t.finding(f)
	}
	return t.out.Flush()
}

type textWriter struct {
	out    *bufio.Writer
	dir    string
	colour bool
}

func (t textWriter) finding(f Finding) {
	t.printf("%s %s\n", t.paint(bold, t.place(f.Position)+":"), Printable(f.Message))

	number := strconv.Itoa(f.Line)
	margin := "  " + strings.Repeat(" ", len(number))
	style := red
	if f.Severity == string(report.Warning) {
		style = yellow
	}
	if code := strings.TrimLeft(f.Source, " \t"); code != "" {
		indent := len(f.Source) - len(code)
		before := code[:min(max(f.Column-1-indent, 0), len(code))]
		t.printf("  %s %s\n", t.paint(faint, number+" |"), Printable(code))
		t.printf("%s %s %s%s\n", margin, t.paint(faint, "|"), blank(Printable(before)), t.paint(style, "^ "+f.Severity))
	} else {
		t.printf("%s %s\n", margin, t.paint(style, f.Severity))
	}
	for i, hop := range f.Trace {
		t.printf("%s %d. %s", margin, i+1, Printable(hop.Message))
		if hop.File != "" {
			t.printf(" (%s)", t.paint(cyan, t.place(hop.Position)))
		}
		t.printf("\n")
	}
	if len(f.Fixes) > 0 {
		t.printf("%s %s %s\n", margin, t.paint(green, "fix:"), Printable(f.Fixes[0].Message))
	}
}

func (t textWriter) place(p report.Position) string {
	return Printable(place(t.dir, p))
}

func (t textWriter) paint(style, s string) string {
	if !t.colour {
		return s
	}
	return "\x1b[" + style + "m" + s + "\x1b[0m"
}

func (t textWriter) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(t.out, format, args...) // Flush returns the first error
}

// place returns "file:line:col", or "file:line" where the column is not known.
func place(dir string, p report.Position) string {
	s := fmt.Sprintf("%s:%d", Relative(dir, p.File), p.Line)
	if p.Column > 0 {
		s += fmt.Sprintf(":%d", p.Column)
	}
	return s
}

// blank returns white space as wide as s.
func blank(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, s)
}
