package facts

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/kube/models"
)

// Detail is how much of a dependency Analyzer reads.
type Detail int

const (
	// Imports marks a package that only forwards facts: Analyzer needs Pkg, and no files.
	Imports Detail = iota
	// Declarations needs files with comments, but neither function bodies nor TypesInfo.
	Declarations
	// Bodies needs whole files and a full TypesInfo.
	Bodies
)

// ClientPackage is the one through which all requests are sent.
const ClientPackage = api.REST

// A Dependency is what a driver knows of a package before it parses it.
type Dependency struct {
	Path      string
	Imports   []string
	Versioned bool // its module has a version: it is no main module, and no directory replaces it
	// ReachesClient says that it imports client-go's package rest, however indirectly.
	ReachesClient bool
	Sources       [][]byte // its Go files
}

// Needs says how much of a package that is not itself linted must be loaded for its fact to be the
// same as with all of it. A linted package always needs Bodies, and the standard library has no facts.
func Needs(dep Dependency) Detail {
	library := models.Load()
	has := func(test func([]byte) bool) bool { return slices.ContainsFunc(dep.Sources, test) }
	mayWire := func() bool { return slices.ContainsFunc(dep.Imports, library.IsTriggerImport) || has(hasTriggerWord) }
	if !library.IsModelled(dep.Path) && (!dep.Versioned || mayWire()) {
		return Bodies
	}
	if dep.ReachesClient && !api.IsLibrary(dep.Path) && has(func(source []byte) bool { return !isGenerated(source) }) {
		return Bodies
	}
	switch hasKinds := declaresKinds(dep.Path) && has(kinds.MayDeclareKinds); {
	case hasKinds && has(kinds.MayRenameKinds):
		return Bodies
	case hasKinds || has(func(source []byte) bool { return bytes.Contains(source, []byte("kubevet:ignore")) }):
		return Declarations
	}
	return Imports
}

// hasTriggerWord reports whether a file has such a word as a name or a string, not just in a comment.
func hasTriggerWord(source []byte) bool {
	words := models.Load().TriggerWords()
	if !slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(source, []byte(word)) }) {
		return false
	}
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for {
		if _, kind, text := tokens.Scan(); kind == token.EOF || slices.Contains(words, unquoted(text)) {
			return kind != token.EOF
		}
	}
}

func isStandard(pass *analysis.Pass) bool {
	return (pass.Module == nil || pass.Module.Path == "") && kube.IsStandard(pass.Pkg.Path())
}

// isDeveloped reports whether a package is of a main module, or of one that a directory replaces. Not every host tells of that.
func isDeveloped(pass *analysis.Pass, files []*ast.File) bool {
	if pass.Module == nil || pass.Module.Version == "" {
		return true
	}
	return len(files) > 0 && !slices.ContainsFunc(files, func(file *ast.File) bool { return IsReleased(pass.Fset.Position(file.Package).Filename) })
}

// IsReleased reports whether a file lies in the module cache or a vendor folder, where nobody edits it.
func IsReleased(file string) bool {
	file = filepath.ToSlash(file)
	return cachedVersion.MatchString(file) || strings.Contains(file, "/vendor/")
}

// isGenerated reports whether the bodies of a file are left out. It reads no further than the imports.
func isGenerated(source []byte) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly|parser.ParseComments)
	return err == nil && (models.Load().SkipsFile(file) || len(file.Imports) == 0)
}

// exportsGraph reports whether the inventory reads a package: a project's own, or a dependency that could make a request.
// One that is all generated is known by the signatures of its functions.
func exportsGraph(pass *analysis.Pass, files []*ast.File, reachesClient bool) bool {
	isWritten := func(file *ast.File) bool { return !models.Load().SkipsFile(file) && len(file.Imports) > 0 }
	if pass.Pkg.Name() == "main" || api.IsLibrary(pass.Pkg.Path()) {
		return false
	}
	if isDeveloped(pass, files) && !models.Load().IsModelled(pass.Pkg.Path()) {
		return slices.ContainsFunc(files, func(file *ast.File) bool { return !models.Load().SkipsFile(file) })
	}
	return reachesClient && slices.ContainsFunc(files, isWritten)
}

// exportsSummaries is the cheap test of whether importers are told what a package's functions do.
// Needs gives Bodies wherever it holds. It looks at nothing that differs between hosts.
func exportsSummaries(pass *analysis.Pass, files []*ast.File) bool {
	library := models.Load()
	if library.IsModelled(pass.Pkg.Path()) || pass.Pkg.Name() == "main" {
		return false
	}
	if isDeveloped(pass, files) {
		return true
	}
	words := library.TriggerWords()
	for _, file := range files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.ImportSpec:
				if library.IsTriggerImport(unquoted(node.Path.Value)) {
					return true
				}
			case *ast.Ident:
				if slices.Contains(words, node.Name) {
					return true
				}
			case *ast.BasicLit:
				if slices.Contains(words, unquoted(node.Value)) {
					return true
				}
			}
		}
	}
	return false
}

func unquoted(literal string) string { return strings.Trim(literal, "\"`") }
