// Package overview holds a run's outcome for the packages below it, which print each binary's role and a map of its wiring.
package overview

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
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
	// Verbose asks for what is of use only to check kubevet, or changes with every edit.
	Verbose bool
}

// inModuleCache matches the directories above a dependency's own.
var inModuleCache = regexp.MustCompile(`^(?:\w:)?/.*/([^/]+@v\d[^/]*/)`)

// FileOf names the file of a position as a reader looks for it.
func (p *Project) FileOf(place report.Position) string {
	return inModuleCache.ReplaceAllString(filepath.ToSlash(output.Relative(p.Dir, place.File)), "$1")
}

// Where is FileOf with the line.
func (p *Project) Where(place report.Position) string {
	return fmt.Sprintf("%s:%d", p.FileOf(place), place.Line)
}

// Gaps names the code that was not analysed.
func (p *Project) Gaps() []string {
	gaps := []string{}
	for _, e := range p.Errors {
		gaps = append(gaps, output.NotAnalysed(e))
	}
	return gaps
}

// Lines gathers text in which nothing from the user's code can start a line, or steer a terminal.
type Lines struct{ strings.Builder }

// lineBreaks end a line in YAML, and are no control characters.
var lineBreaks = strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`)

// Add adds one line.
func (l *Lines) Add(format string, args ...any) {
	l.WriteString(lineBreaks.Replace(output.Printable(fmt.Sprintf(format, args...))) + "\n")
}

// Print writes all that was added.
func (l *Lines) Print(w io.Writer) error {
	_, err := io.WriteString(w, l.String())
	return err
}

// WriteJSON writes an indented value.
func WriteJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

// An Unresolved is an inventory.Unresolved as JSON has it.
type Unresolved struct {
	Call   string `json:"call"`
	At     string `json:"at"`
	Reason string `json:"reason"`
	// Verbs are none if it may have any.
	Verbs []string `json:"verbs,omitempty"`
}

// UnresolvedOf is never nil.
func (p *Project) UnresolvedOf(b *inventory.Binary) []Unresolved {
	list := []Unresolved{}
	for _, u := range b.Unresolved {
		list = append(list, Unresolved{u.Call, p.Where(u.Place), u.Reason, u.Verbs})
	}
	return list
}
