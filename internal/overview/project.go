// Package overview prints the inventories of a project's binaries: as roles, and as maps of their wiring.
package overview

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
)

// A Project is the outcome of a run.
type Project struct {
	Dir      string // file names are relative to it
	Binaries []*inventory.Binary
	Findings []driver.Finding
	Notes    []driver.Note
	Tallies  []driver.Tally
	Errors   []driver.PackageError
	Rules    []analyzers.Rule // those that ran
	Installs []install.Status
}

// inModuleCache matches the directories above a dependency's own.
var inModuleCache = regexp.MustCompile(`^(?:\w:)?/.*/([^/]+@v\d[^/]*/)`)

func (p *Project) where(place report.Position) string {
	name := filepath.ToSlash(output.Relative(p.Dir, place.File))
	return fmt.Sprintf("%s:%d", inModuleCache.ReplaceAllString(name, "$1"), place.Line)
}

// findingsOf returns the findings in a binary's packages.
func (p *Project) findingsOf(b *inventory.Binary) []driver.Finding {
	return slices.DeleteFunc(slices.Clone(p.Findings), func(f driver.Finding) bool { return !slices.Contains(b.Packages, f.Package) })
}

// gaps names the code that was not analysed.
func (p *Project) gaps() []string {
	gaps := []string{}
	for _, e := range p.Errors {
		gaps = append(gaps, output.NotAnalysed(e))
	}
	return gaps
}

// lines gathers text in which nothing from the user's code can start a line, or steer a terminal.
type lines struct{ strings.Builder }

// lineBreaks end a line in YAML, and are no control characters.
var lineBreaks = strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`)

func (l *lines) add(format string, args ...any) {
	l.WriteString(lineBreaks.Replace(output.Printable(fmt.Sprintf(format, args...))) + "\n")
}

func (l *lines) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, l.String())
	return err
}

func writeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}
