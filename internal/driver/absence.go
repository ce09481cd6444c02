package driver

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/driver/golist"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// settleAbsences takes back the findings that another binary refutes. It also takes back the open ones, unless every
// binary that can refute them was analysed.
func (r *run) settleAbsences(result *Result) {
	var deeds []string
	for _, binary := range result.Binaries {
		deeds = append(deeds, binary.Deeds...)
	}
	isWhole := len(result.Errors) == 0 && !slices.ContainsFunc(result.Binaries, func(b *inventory.Binary) bool { return b.IsCutShort })
	unlinted := map[string]*unlintedFiles{}
	result.Findings = slices.DeleteFunc(result.Findings, func(f Finding) bool {
		switch {
		case f.Absence == nil:
			return false
		case !f.Absence.Holds(deeds):
			return true
		}
		if !f.Absence.IsOpen {
			return false
		}
		doubt := "not every binary was analysed whole"
		if isWhole {
			doubt = r.unseenUse(f, unlinted)
		}
		if doubt != "" {
			note := facts.Note{Position: f.Position, Rule: f.Rule, Text: "not reported, since " + doubt + ": " + f.Message}
			result.Notes = append(result.Notes, Note{f.Package, note})
		}
		return doubt != ""
	})
}

// unlintedFiles sums up the Go files of a module that were not linted.
type unlintedFiles struct {
	// uses has the directory and the imports of each that is no test.
	uses map[string]bool
	// testsOf has, for an import path, the directories whose tests import it.
	testsOf map[string][]string
}

// unseenUse says why code that was not linted may call into the package of a finding's cause, or returns "". The patterns
// may leave a file out, or its build tags, or it may be of a nested module. unlinted keeps what those import, by module.
func (r *run) unseenUse(f Finding, unlinted map[string]*unlintedFiles) string {
	cause := append(slices.Clip(f.Causes), f.Position)[0]
	i := slices.IndexFunc(r.nodes, func(n *node) bool { return n.Dir == filepath.Dir(cause.File) })
	if i < 0 || r.nodes[i].Module == nil || r.nodes[i].Module.Dir == "" {
		return "it lies outside the linted modules"
	}
	root := r.nodes[i].Module.Dir
	if unlinted[root] == nil {
		unlinted[root] = r.readUnlinted(root)
	}
	if r.servesOnlyTests(r.nodes[i], unlinted[root]) {
		return "only other packages' tests import it, as they would a fake"
	}
	above := map[*node]bool{r.nodes[i]: true}
	for _, n := range r.nodes[i:] {
		above[n] = above[n] || slices.ContainsFunc(n.imports, func(imported *node) bool { return above[imported] })
		if above[n] && (unlinted[root].uses[n.ImportPath] || unlinted[root].uses[n.Dir]) {
			return "a file that was not linted can use " + n.ImportPath
		}
	}
	return ""
}

// servesOnlyTests reports whether the tests of other packages import one, and nothing else does, as is so for a fake.
func (r *run) servesOnlyTests(pkg *node, unlinted *unlintedFiles) bool {
	isImported := slices.ContainsFunc(r.nodes, func(n *node) bool { return slices.Contains(n.imports, pkg) })
	return !isImported && slices.ContainsFunc(unlinted.testsOf[pkg.ImportPath], func(dir string) bool { return dir != pkg.Dir })
}

func (r *run) readUnlinted(root string) *unlintedFiles {
	linted, found := map[string]bool{}, &unlintedFiles{uses: map[string]bool{}, testsOf: map[string][]string{}}
	for _, n := range r.nodes {
		for _, name := range n.GoFiles {
			linted[filepath.Join(n.Dir, name)] = n.linted()
		}
	}
	// What cannot be read cannot be built either.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		name := entry.Name()
		isIgnored := name == "vendor" || golist.Ignored(name)
		if isIgnored && entry.IsDir() && path != root {
			return fs.SkipDir
		}
		if !entry.Type().IsRegular() || filepath.Ext(name) != ".go" || linted[path] {
			return nil
		}
		dir, isTest := filepath.Dir(path), strings.HasSuffix(name, "_test.go")
		found.uses[dir] = found.uses[dir] || !isTest
		if file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly); file != nil {
			for _, spec := range file.Imports {
				if imported, _ := strconv.Unquote(spec.Path.Value); isTest {
					found.testsOf[imported] = append(found.testsOf[imported], dir)
				} else {
					found.uses[imported] = true
				}
			}
		}
		return nil
	})
	return found
}
