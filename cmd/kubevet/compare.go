package main

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/privilege"
)

// compare carries out "kubevet rbac -compare". What it prints does not change the exit code.
func (l *linter) compare(result *driver.Result, options privilege.Options) error {
	comparisons := append([]install.Comparison{}, l.surveyRoles(result, options).Compare()...)
	for _, comparison := range comparisons {
		for i, row := range comparison.Rows {
			if row.Place.File != "" {
				comparison.Rows[i].Place.File = filepath.ToSlash(output.Relative(l.dir, row.Place.File))
			}
		}
	}
	if len(comparisons) == 0 {
		l.say("there is nothing to compare: no binary has markers, and no install runs one")
	}
	if l.format != "json" {
		return writeComparisons(l.stdout, comparisons)
	}
	failures, unchecked := []string{}, []string{}
	for _, e := range result.Errors {
		failures = append(failures, strings.TrimPrefix(e.Package+": "+e.Message, ": "))
	}
	for _, u := range l.unchecked() {
		unchecked = append(unchecked, u.Remark(u.Subject()))
	}
	encoder := json.NewEncoder(l.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string]any{"comparisons": comparisons, "errors": failures, "unchecked": unchecked})
}

func writeComparisons(w io.Writer, comparisons []install.Comparison) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	line := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = output.Printable(cell)
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) // Flush reports a failure
	}
	for i, comparison := range comparisons {
		if i > 0 {
			line()
		}
		line(comparison.Title())
		for _, cause := range comparison.Incomplete {
			line("  incomplete: " + cause)
		}
		for _, row := range comparison.Rows {
			line("  "+string(row.Status), row.String(), strings.Join(row.Verbs, ", "), describeCause(row.Cause))
		}
	}
	return table.Flush()
}

func describeCause(c install.Cause) string {
	call, note, harm := c.Call, c.Note, c.Harm
	switch at := fmt.Sprintf(" at %s:%d", c.Place.File, c.Place.Line); {
	case c.Place.File == "":
	case call != "":
		call += at
	default:
		note += "," + at
	}
	if c.Condition != "" {
		call += ", if " + c.Condition
	}
	if harm != "" {
		harm = "DANGEROUS: it lets a stolen token " + harm
	}
	return strings.Join(slices.DeleteFunc([]string{c.Role, call, note, harm}, func(part string) bool { return part == "" }), "; ")
}
