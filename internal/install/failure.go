package install

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/manifest"
)

// A Failure says why an install was not rendered.
type Failure struct {
	// Cause is one line, with no secret in it. Cure says what would have the install checked.
	Cause, Cure string
	// Broken says that the fault is the install's own, so that nobody can render it.
	Broken bool
	// File and Line say where the fault is, if that is known.
	File string
	Line int
}

func (f *Failure) Error() string { return f.Cause }

// The cures that several causes share.
const (
	cureByPipe   = "render it yourself, and pipe the output to -manifests -"
	cureByValues = `give it "values" or "set" under "installs" in .kubevet.yaml`
	cureByRepair = "correct it"
)

func unrendered(cause, cure string) *Failure { return &Failure{Cause: oneLine(cause), Cure: cure} }

func broken(file, cause string) *Failure {
	return &Failure{Cause: oneLine(cause), Cure: cureByRepair, Broken: true, File: file}
}

// asFailure gives any error a cure.
func asFailure(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	if errors.As(err, new(boundary.Error)) {
		return unrendered(err.Error(), "to allow that, name the install with -manifests")
	}
	return unrendered(err.Error(), `correct that, or list the installs to check under "installs" in .kubevet.yaml`)
}

var (
	// placeholder matches what a release's script or a template engine fills in.
	placeholder = regexp.MustCompile(`\{\{|\{%|\$\{|<%|: [@%]`)
	lineNumber  = regexp.MustCompile(`line (\d+)`)
	// quotedValue matches the start of a value, as the YAML library quotes it. A password that starts with a star is an anchor to it.
	quotedValue = regexp.MustCompile(" `[^`]*`| '.*'")
)

// undecodable describes a file that could not be decoded. One with placeholders is not meant to be read as it is.
func undecodable(file string, data []byte, err error) *Failure {
	cause := filepath.Base(file) + ": " + quotedValue.ReplaceAllString(strings.TrimPrefix(err.Error(), "yaml: "), "")
	switch {
	case !errors.As(err, new(manifest.SyntaxError)):
		return asFailure(errors.New(cause))
	case placeholder.Match(data):
		return unrendered(cause, "if it is a template, "+cureByPipe)
	}
	failure := broken(file, cause)
	if match := lineNumber.FindStringSubmatch(err.Error()); match != nil {
		failure.Line, _ = strconv.Atoi(match[1]) // 0 stands for a line that is not known
	}
	return failure
}

// unreadable describes a path that the file from names. One that git ignores is made by the build, and so is no fault.
func unreadable(within boundary.Dir, from, path string, err error) *Failure {
	if !errors.Is(err, fs.ErrNotExist) {
		return asFailure(err)
	}
	name, _ := filepath.Rel(filepath.Dir(from), path)
	cause := from + " takes in " + name + ", which is not in the checkout"
	if isMadeLater(cmp.Or(within, boundary.Of(filepath.Dir(from))), path) {
		return unrendered(cause, "generate or check out that file before kubevet runs")
	}
	return broken(from, cause)
}

// isMadeLater reports whether a .gitignore or .gitmodules above a path names it.
func isMadeLater(repository boundary.Dir, path string) bool {
	for dir := filepath.Dir(path); isBelow(string(repository), dir) && filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		name, _ := filepath.Rel(dir, path)
		ignored, _ := readText(repository, filepath.Join(dir, ".gitignore")) // most directories have none
		modules, _ := readText(repository, filepath.Join(dir, ".gitmodules"))
		for line := range strings.Lines(string(ignored) + "\n" + string(modules)) {
			glob := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "path = "), "/")
			if !strings.Contains(glob, "/") {
				glob = "**/" + glob
			}
			if doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "/")+"/**", filepath.ToSlash(name)+"/x") {
				return true
			}
		}
	}
	return false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
