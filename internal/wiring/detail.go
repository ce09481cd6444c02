package wiring

import (
	"bytes"
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/kube"
)

// Detail is how much of a dependency Analyzer reads.
type Detail int

const (
	// Nothing marks a package that has no fact: a driver need not run Analyzer on it.
	Nothing Detail = iota
	// Imports marks a package that only forwards facts: Analyzer needs Pkg, and no files.
	Imports
	// Declarations needs files with comments, but neither function bodies nor TypesInfo.
	Declarations
	// Bodies needs whole files and a full TypesInfo.
	Bodies
)

// A Dependency is what a driver knows of a package before it parses it.
type Dependency struct {
	Path      string
	Imports   []string
	Standard  bool
	Versioned bool     // its module has a version: it is no main module
	Sources   [][]byte // its Go files
}

// Needs says how much of a package that is not itself linted must be loaded for its fact to be
// the same as with all of it. A linted package always needs Bodies.
func Needs(dep Dependency) Detail {
	library := kube.Load()
	has := func(test func([]byte) bool) bool { return slices.ContainsFunc(dep.Sources, test) }
	hasWord := func(word string) bool {
		return has(func(source []byte) bool { return bytes.Contains(source, []byte(word)) })
	}
	hasKinds := func() bool { return declaresKinds(dep.Path) && has(kube.MayDeclareKinds) }
	switch {
	case dep.Standard:
		return Nothing
	case !library.IsClosed(dep.Path) && (!dep.Versioned ||
		slices.ContainsFunc(dep.Imports, library.IsTelltaleImport) || slices.ContainsFunc(library.TelltaleWords(), hasWord)):
		return Bodies
	case hasKinds() && has(kube.MayRenameKinds):
		return Bodies
	case hasKinds() || hasWord("kubevet:ignore"):
		return Declarations
	}
	return Imports
}

func isStandard(pass *analysis.Pass) bool {
	return (pass.Module == nil || pass.Module.Path == "") && kube.IsStandard(pass.Pkg.Path())
}

// exportsSummaries is the cheap test of whether importers are told what a package's functions do.
// Needs gives Bodies wherever it holds. It looks at nothing that differs between hosts.
func exportsSummaries(pass *analysis.Pass, files []*ast.File) bool {
	library := kube.Load()
	if library.IsClosed(pass.Pkg.Path()) || pass.Pkg.Name() == "main" {
		return false
	}
	if pass.Module == nil || pass.Module.Version == "" {
		return true
	}
	words := library.TelltaleWords()
	for _, file := range files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.ImportSpec:
				if library.IsTelltaleImport(unquoted(node.Path)) {
					return true
				}
			case *ast.Ident:
				if slices.Contains(words, node.Name) {
					return true
				}
			case *ast.BasicLit:
				if slices.Contains(words, unquoted(node)) {
					return true
				}
			}
		}
	}
	return false
}

func unquoted(literal *ast.BasicLit) string { return strings.Trim(literal.Value, "\"`") }
