// Package output writes the findings of a run as text, JSON, SARIF or GitHub annotations.
package output

import (
	"path/filepath"
	"strings"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
)

// A Report is what a run has to show.
type Report struct {
	Findings []Finding
	// Errors say which code was not analysed. Package is empty where a whole module was not.
	Errors []driver.PackageError
	// Unchecked says which installs and containers were not checked, or not in full.
	Unchecked []Unchecked
	// Doubts are the denials that are too unsure for a finding.
	Doubts []Doubt
	// Rules are the rules that ran.
	Rules []analyzers.Rule
	// Version is kubevet's own.
	Version string
	// Dir is the absolute directory that the paths below it are made relative to.
	Dir string
}

// A Finding is a finding of the driver with the name that it keeps from run to run.
type Finding struct {
	driver.Finding
	Fingerprint string
}

// Relative returns file relative to dir if it lies below it, and unchanged otherwise.
func Relative(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return file
}

// Statement returns the message without the rule's name at its end.
func (f Finding) Statement() string {
	return strings.TrimSuffix(f.Message, " ("+f.Rule+")")
}
