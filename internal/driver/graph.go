package driver

import (
	"errors"
	"fmt"
	"go/types"
	"go/version"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/kubevet/kubevet/internal/driver/golist"
	"github.com/kubevet/kubevet/internal/driver/skeleton"
	"github.com/kubevet/kubevet/internal/driver/store"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// A node is a package in the import graph, with all that a run learns of it.
type node struct {
	*golist.Package
	imports, importers []*node
	// stub has the package's name and imports, and declares nothing.
	stub *types.Package

	// Set by plan.
	content       store.Key // of its own files
	exported      store.Key // of what importers see of those, if that was worked out
	api           store.Key // of all that it and its dependencies declare
	pending       bool      // its outcome is not known yet
	detail        facts.Detail
	reachesClient bool     // see facts.Dependency
	files         []source // until it is analysed, if the engine reads them
	size          int      // of its files in bytes, if they are to be analysed with bodies

	// Set by cut.
	demandMu sync.Mutex
	demand   skeleton.Demand
	cutFiles []source
	cutUses  []*node
	cutErr   error

	// Set by rank: the most work that lies on any chain of imports from here up.
	urgency int

	// Set by the first call of types, unless the package was checked with its bodies before.
	typesOnce sync.Once
	types     *types.Package
	typesErr  error

	// Set by plan or execute: one or the other.
	outcome *outcome
	err     error
}

// A brokenDependency is the error of a package that was left out because of another.
type brokenDependency struct {
	cause *node
	err   error
}

func (b *brokenDependency) Error() string {
	return "not analysed, because its dependency " + b.cause.ImportPath + " has errors"
}

// blame returns the error for an importer of n, which failed with err.
func blame(n *node, err error) error {
	if broken := new(brokenDependency); errors.As(err, &broken) {
		return broken
	}
	return &brokenDependency{n, err}
}

// link builds the graph from packages that are listed after their imports.
func link(packages []*golist.Package) (nodes []*node, byPath map[string]*node) {
	byPath = make(map[string]*node, len(packages))
	for _, p := range packages {
		n := &node{Package: p, stub: types.NewPackage(p.ImportPath, p.Name), err: listError(p)}
		paths := p.Imports
		if len(p.CgoFiles) > 0 {
			paths = slices.Concat(paths, []string{"runtime/cgo", "syscall", "unsafe"}) // for cgo's output
		}
		var stubs []*types.Package
		for i, path := range paths {
			written := i < len(p.Imports)
			switch imported := byPath[path]; {
			case imported == nil && written && path != "C" && n.err == nil:
				n.err = fmt.Errorf("import cycle through %s", path)
			case imported != nil && !slices.Contains(n.imports, imported):
				n.imports = append(n.imports, imported)
				imported.importers = append(imported.importers, n)
				stubs = append(stubs, imported.stub)
			}
		}
		n.stub.SetImports(stubs)
		n.stub.MarkComplete()
		byPath[p.ImportPath] = n
		nodes = append(nodes, n)
	}
	return nodes, byPath
}

// listError returns what is wrong with a package before its files are read.
func listError(p *golist.Package) error {
	if p.Error != nil {
		message := strings.TrimSpace(p.Error.Err)
		if p.Error.Pos != "" {
			message = p.Error.Pos + ": " + message
		}
		return errors.New(message)
	}
	if p.Module != nil && newerThanBuild("go"+p.Module.GoVersion) {
		return CheckGo("go" + p.Module.GoVersion)
	}
	return nil
}

// CheckGo returns an error with the command to run, if code for that version of Go may be beyond this program.
func CheckGo(goVersion string) error {
	if !newerThanBuild(goVersion) {
		return nil
	}
	toolchain, _, _ := strings.Cut(goVersion, " ")
	if toolchain == language(toolchain) {
		toolchain += ".0"
	}
	return fmt.Errorf("this needs %s, and kubevet was built with %s; in its clone, run: make install TOOLCHAIN=%s",
		language(goVersion), runtime.Version(), toolchain)
}

// newerThanBuild reports whether goVersion may have a language that this program cannot type-check.
func newerThanBuild(goVersion string) bool {
	built := language(runtime.Version())
	return built != "" && version.Compare(language(goVersion), built) > 0
}

func language(goVersion string) string {
	goVersion, _, _ = strings.Cut(goVersion, " ") // as in "go1.26.0 X:experiment"
	return version.Lang(goVersion)
}

func (n *node) linted() bool { return !n.DepOnly }
