// Package driver runs analyzers on a module without compiling it. It type-checks from source, reads
// function bodies only where they can matter, and keeps what it learns in a cache on disk.
package driver

import (
	"errors"
	"slices"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/kube/shape"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// ErrNoPackages is wrapped by the error of a run whose patterns match nothing.
var ErrNoPackages = errors.New("no Go packages match")

// Config says what to lint.
type Config struct {
	// Dir is where the go command runs; empty means the working directory.
	Dir string
	// Patterns name the packages to lint, as for go list; none means "./...".
	Patterns []string
	// Tags are build tags.
	Tags []string
	// Env holds "NAME=value" entries that the go command sees on top of the process's own.
	Env []string
	// Analyzers are those whose diagnostics are wanted. What they require runs too, unreported.
	Analyzers []*analysis.Analyzer
	// CacheDir holds the cache; empty means no cache. See DefaultCacheDir.
	CacheDir string
	// Overlay replaces or adds Go files, by absolute path.
	Overlay map[string][]byte
	// Served, if set, returns what the project's CRDs say. It is called at most once, when a linted package needs it, and may wait.
	Served func() kinds.Served
	// Progress, if set, is called after each package. Calls do not overlap.
	Progress func(done, total int)
}

// Result is the outcome of a run. Apart from Stats, it is the same with and without a cache.
type Result struct {
	// Packages are the sorted import paths that the patterns matched.
	Packages []string
	// Findings are sorted by position, rule and message.
	Findings []Finding
	// Muted are the findings on whole binaries that directives silence. They have no position.
	Muted []Finding
	// Errors are sorted by package. If there is one, some code was not analysed.
	Errors []PackageError
	// Notes say where a tracked value was lost from sight or a bound was reached.
	Notes   []Note
	Tallies []Tally
	// Binaries are the inventories of the main packages.
	Binaries []*inventory.Binary
	// Shapes have the JSON of the types in the modules that are being developed.
	Shapes []*shape.Package
	// Ignores are the directives of the linted packages, and Silenced all that kept a finding quiet.
	Ignores, Silenced []report.Ignore
	// Sources has every package that was listed, by import path, but for the standard library.
	Sources map[string]Source
	Stats   Stats
}

// A Source says where a package lies.
type Source struct {
	Dir     string
	Files   []string // its Go files, in Dir
	Imports []string
	Module  string
}

// A Finding is a diagnostic that no longer depends on a file set.
type Finding struct {
	Rule     string // the analyzer's name
	Severity string // "error" or "warning"
	Package  string // import path
	report.Position
	End     report.Position // zero if the diagnostic has no range
	Message string
	Trace   []Hop
	Fixes   []Fix
	// Declaration names the enclosing top-level declaration: "F", "T.M", "T" or a variable.
	// It is empty outside any.
	Declaration string
	// Source is the text of the finding's line, without its line ending.
	Source string
	// Claims, Causes, Remote and Absence are as in report.Finding.
	Claims  []report.Claim
	Causes  []report.Position
	Remote  *report.RemoteFix
	Absence *report.Absence
	// Binaries are those that a finding with Causes holds for.
	Binaries []Entrance
}

// An Entrance is a main package, and its statement that leads to a finding.
type Entrance struct {
	Package string
	report.Position
}

// IsOf reports whether a finding is one on that whole binary.
func (f Finding) IsOf(binary string) bool {
	return slices.ContainsFunc(f.Binaries, func(e Entrance) bool { return e.Package == binary })
}

// A Hop is one step of a trace.
type Hop struct {
	report.Position
	Message string
}

// A Fix is a set of edits that belong together.
type Fix struct {
	Message string
	Edits   []Edit
}

// An Edit replaces the bytes from Start up to End of File with NewText.
type Edit struct {
	File       string
	Start, End int
	NewText    string
	// FileHash is the hexadecimal SHA-256 of the contents that the offsets refer to.
	FileHash string
}

// A PackageError says why a package, or a part of it, was not analysed.
type PackageError struct {
	Package string
	Message string
	// Follows says that the package is left out only because one that it imports is.
	Follows bool
}

// A Note is a remark of the engine about a linted package.
type Note struct {
	Package string
	facts.Note
}

// A Tally says how many things of one sort a rule has looked at in a linted package.
type Tally struct {
	Package string
	facts.Tally
}

// Stats say where a run's time went.
type Stats struct {
	List     time.Duration // finding the packages
	Analysis time.Duration // everything after that
	// ListCached says that the packages were known without go list.
	ListCached bool
	Packages   int // with dependencies
	Checked    int // type-checked from source in this run
	Analysed   int // given to the engine in this run
	// CacheError is the first failure to write to the cache, if any. It costs only speed.
	CacheError string
}
