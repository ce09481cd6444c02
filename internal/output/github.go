package output

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

var (
	escapeData     = strings.NewReplacer("%", "%25", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub writes one workflow command for each finding, error, unchecked install and doubt, which GitHub Actions shows as an
// annotation. The report's Dir must be the root of the repository.
func GitHub(w io.Writer, r *Report) error {
	var b strings.Builder
	files := sources{}
	for _, f := range r.Findings {
		// GitHub shows only ten annotations of each level, and its log prints no properties.
		lines := []string{Printable(fmt.Sprintf("%s:%d: %s", filepath.ToSlash(Relative(r.Dir, f.File)), f.Line, f.Message))}
		for i, hop := range f.Trace {
			line := fmt.Sprintf("%d. %s", i+1, hop.Message)
			if hop.File != "" {
				line += " (" + place(r.Dir, hop.Position) + ")"
			}
			lines = append(lines, Printable(line))
		}
		fmt.Fprintf(&b, "::%s file=%s,line=%d", f.Severity, property(filepath.ToSlash(Relative(r.Dir, f.File))), f.Line)
		if f.Column > 0 {
			fmt.Fprintf(&b, ",col=%d", files.column(f.Position))
		}
		fmt.Fprintf(&b, ",title=%s::%s\n", property("kubevet "+f.Rule), escapeData.Replace(strings.Join(lines, "\n")))
	}
	for _, e := range r.Errors {
		fmt.Fprintf(&b, "::error title=kubevet::%s\n", escapeData.Replace(PrintableLines(NotAnalysed(e))))
	}
	for _, u := range r.Unchecked {
		at := ""
		if u.File != "" {
			at = fmt.Sprintf("file=%s,line=%d,", property(filepath.ToSlash(Relative(r.Dir, u.File))), u.Line)
		}
		fmt.Fprintf(&b, "::notice %stitle=kubevet::%s\n", at, escapeData.Replace(u.Remark(u.Subject())))
	}
	// Doubts share one notice, so that they never crowd out the others.
	var doubts []string
	for _, d := range r.Doubts {
		doubts = append(doubts, d.Remark())
	}
	if doubts != nil {
		fmt.Fprintf(&b, "::notice title=kubevet::%s\n", escapeData.Replace(strings.Join(doubts, "\n")))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func property(s string) string { return escapeProperty.Replace(Printable(s)) }
