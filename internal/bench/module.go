package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// copyModule copies the repository that holds dir, since a module may be replaced by its neighbours,
// and returns the copy of dir.
func copyModule(dir, to string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err == nil {
		_, err = os.Stat(filepath.Join(dir, "go.mod"))
	}
	if err != nil {
		return "", fmt.Errorf("-dir must name a module: %w", err)
	}
	root := dir
	for up := dir; up != filepath.Dir(up); up = filepath.Dir(up) {
		if _, err := os.Stat(filepath.Join(up, ".git")); err == nil {
			root = up
			break
		}
	}
	target := func(path string) string { return filepath.Join(to, strings.TrimPrefix(path, root)) }
	return target(dir), filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return filepath.SkipDir
		case entry.IsDir():
			return os.MkdirAll(target(path), 0o777)
		}
		// A link to a file becomes a file, so that no edit reaches the original.
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return nil
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(target(path), data, 0o666)
	})
}

// An editor adds a statement to the first function of one file, which moves all that follows it.
type editor struct {
	path      string
	offset    int
	importers int
	edits     int
}

// newEditor picks a file in the package that most of the module depends on if core is set, and else
// in the package of median rank by that measure.
func (b *bench) newEditor(core bool) (*editor, error) {
	out, err := b.goCommand(b.module, "list", "-json=ImportPath,Dir,GoFiles,Deps", "./...")
	if err != nil {
		return nil, err
	}
	editors, importers := map[string]*editor{}, map[string]int{}
	for decoder := json.NewDecoder(strings.NewReader(out)); decoder.More(); {
		var p struct {
			ImportPath, Dir string
			GoFiles, Deps   []string
		}
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		for _, dep := range p.Deps {
			importers[dep]++
		}
		for _, name := range p.GoFiles {
			if e := editorOf(filepath.Join(p.Dir, name)); e != nil {
				editors[p.ImportPath] = e
				break
			}
		}
	}
	var ranked []*editor
	for path, e := range editors {
		e.importers = importers[path]
		ranked = append(ranked, e)
	}
	if len(ranked) == 0 {
		return nil, errors.New("the module has no function to edit")
	}
	slices.SortFunc(ranked, func(a, b *editor) int {
		return cmp.Or(cmp.Compare(b.importers, a.importers), cmp.Compare(a.path, b.path))
	})
	if core {
		return ranked[0], nil
	}
	return ranked[len(ranked)/2], nil
}

// editorOf returns nil for a file that is generated or has no function.
func editorOf(path string) *editor {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil || ast.IsGenerated(file) {
		return nil
	}
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil {
			return &editor{path: path, offset: fset.Position(f.Body.Lbrace).Offset + 1}
		}
	}
	return nil
}

func (e *editor) describe(module string) string {
	return fmt.Sprintf("One file edited (%s; %d packages depend on it)",
		strings.TrimPrefix(e.path, module+string(filepath.Separator)), e.importers)
}

// edit makes contents that no tool has seen before.
func (e *editor) edit() error {
	text, err := os.ReadFile(e.path)
	if err != nil {
		return err
	}
	e.edits++
	return os.WriteFile(e.path, slices.Insert(text, e.offset, fmt.Appendf(nil, "\n_ = %d;", e.edits)...), 0o666)
}
