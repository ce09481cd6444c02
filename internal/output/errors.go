package output

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/kubevet/kubevet/internal/driver"
)

// NotAnalysed describes an error, with its package if it has one.
func NotAnalysed(e driver.PackageError) string {
	if e.Package == "" {
		return e.Message
	}
	return e.Package + ": " + e.Message
}

// particulars matches what differs between the errors that one missing module or one newer Go gives.
var particulars = regexp.MustCompile(`\S*[/\\]\S*|\S+\.go:\S*|\(imported by [^)]*\)`)

// Causes describes errors for a terminal, with paths from dir. Unless all are wanted, it gives the start of
// one of each sort, and counts the others and those that only follow.
func Causes(errs []driver.PackageError, dir string, all bool) (lines []string) {
	const shownLines = 2
	var alike, following, cut int
	seen := map[string]bool{}
	for _, e := range errs {
		e.Message = strings.ReplaceAll(e.Message, dir+string(filepath.Separator), "")
		text := strings.Split(NotAnalysed(e), "\n")
		sort, _, _ := strings.Cut(particulars.ReplaceAllString(e.Message, ""), "\n")
		switch {
		case all:
			lines = append(lines, NotAnalysed(e))
		case e.Follows:
			following++
		case seen[sort] && e.Package != "":
			alike++
		default:
			shown := min(len(text), shownLines)
			if e.Package == "" { // a whole module, or a renderer's own words
				shown = len(text)
			}
			seen[sort], lines, cut = true, append(lines, strings.Join(text[:shown], "\n")), cut+len(text)-shown
		}
	}
	var rest []string
	if cut > 0 {
		rest = append(rest, Count(cut, "more line", "more lines"))
	}
	if alike > 0 {
		rest = append(rest, Count(alike, "package", "packages")+" with an error like that")
	}
	if following > 0 {
		rest = append(rest, Count(following, "package that depends", "packages that depend")+" on those")
	}
	if rest != nil {
		lines = append(lines, "-v also lists "+strings.Join(rest, ", and "))
	}
	return lines
}
