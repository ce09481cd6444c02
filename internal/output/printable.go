package output

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells out what a terminal would obey or hide: control characters other than the tab,
// changes of writing direction, and bytes that are no UTF-8. The result is one line, which no CI runner takes for a command.
func Printable(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			b.WriteRune(r)
		}
		s = s[size:]
	}
	return runnerCommand.ReplaceAllString(b.String(), `$1$3\$2$4`)
}

// runnerCommand matches how GitHub Actions and Azure Pipelines tell a command in a log, in two parts to put a backslash between.
var runnerCommand = regexp.MustCompile(`^([\s\p{Z}]*:)(:)|(##)((?:vso)?\[)`)

// PrintableLines is Printable for text of several lines.
func PrintableLines(s string) string {
	lines := strings.Split(strings.TrimRight(s, "\n"), "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}
