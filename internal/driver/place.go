package driver

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/report"
)

// An analyzer can report only in its own package, so a finding on a whole binary comes out in main. This file moves it
// to its cause, which is the line that a change touches, and places the findings that are made after the analysis.

// A placer reads each file that it needs once.
type placer struct {
	overlay map[string][]byte
	// packages has the import path of each directory that is linted.
	packages map[string]string
	fset     *token.FileSet
	files    map[string]parsedFile
}

type parsedFile struct {
	text   []byte
	syntax *ast.File
}

// Place moves each finding that has Causes to the first of them where findings are shown, and adds it to the result unless a
// directive silences it there. overlay is that of the run.
func (r *Result) Place(findings []Finding, overlay map[string][]byte) error {
	p := &placer{overlay: overlay, packages: map[string]string{}, fset: token.NewFileSet(), files: map[string]parsedFile{}}
	for _, pkg := range r.Packages {
		p.packages[r.Sources[pkg].Dir] = pkg
	}
	for _, f := range findings {
		switch silencers, err := p.place(&f); {
		case err != nil:
			return err
		case len(silencers) > 0:
			r.Muted, r.Silenced = append(r.Muted, f), append(r.Silenced, silencers...)
		case f.File != "":
			r.Findings = append(r.Findings, f)
		}
	}
	return nil
}

// place also makes a Fix of a Remote one. It returns the directives for the finding's line, or for the first hop of its trace.
func (p *placer) place(f *Finding) (silencers []report.Ignore, err error) {
	if f.Causes == nil {
		return nil, nil
	}
	for _, cause := range f.Causes {
		if !p.isLinted(cause) {
			continue
		}
		file, err := p.parse(cause.File)
		if err != nil {
			return nil, err
		}
		files := []*ast.File{file.syntax}
		if pos := cause.In(p.fset, files); pos.IsValid() && report.Reportable(p.fset, file.syntax) {
			f.Package, f.Position = p.packages[filepath.Dir(cause.File)], report.PositionOf(p.fset.Position(code.StartOf(p.fset, files, pos)))
			f.Declaration, f.Source = declarationAt(files, pos), line(file.text, f.Line)
			break
		}
	}
	if fix, ok := p.fixOf(f.Remote); ok {
		f.Fixes = []Fix{fix}
	}
	lines := []report.Position{f.Position}
	if len(f.Trace) > 0 {
		lines = append(lines, f.Trace[0].Position)
	}
	for _, at := range lines {
		silencers = append(silencers, p.silencersAt(at, f.Rule)...)
	}
	return silencers, nil
}

func (p *placer) isLinted(at report.Position) bool {
	return p.packages[filepath.Dir(at.File)] != "" && filepath.Ext(at.File) == ".go"
}

func (p *placer) parse(name string) (file parsedFile, err error) {
	if file, isKnown := p.files[name]; isKnown {
		return file, nil
	}
	if file.text = p.overlay[name]; file.text == nil {
		if file.text, err = os.ReadFile(name); err != nil {
			return file, err
		}
	}
	if file.syntax, err = parser.ParseFile(p.fset, name, file.text, parser.ParseComments|parser.SkipObjectResolution); err == nil {
		p.files[name] = file
	}
	return file, err
}

// silencersAt returns nothing for a file that is no Go, such as a manifest.
func (p *placer) silencersAt(at report.Position, rule string) (found []report.Ignore) {
	if file, err := p.parse(at.File); err == nil {
		for _, d := range report.Directives(p.fset, file.syntax) {
			if d.Err == nil && d.Silences(rule, at.Token()) {
				found = append(found, d.Ignore)
			}
		}
	}
	return found
}

// fixOf fails if an edit lies in a file that is not linted or is generated, or if the text there is not what it expects.
func (p *placer) fixOf(remote *report.RemoteFix) (Fix, bool) {
	if remote == nil {
		return Fix{}, false
	}
	fix := Fix{Message: remote.Message}
	for _, edit := range remote.Edits {
		file, err := p.parse(edit.At.File)
		if err != nil || !p.isLinted(edit.At) || ast.IsGenerated(file.syntax) {
			return Fix{}, false
		}
		start := int(edit.At.In(p.fset, []*ast.File{file.syntax}) - file.syntax.FileStart)
		if start < 0 || start > len(file.text) || !bytes.HasPrefix(file.text[start:], []byte(edit.Old)) {
			return Fix{}, false
		}
		fix.Edits = append(fix.Edits, Edit{edit.At.File, start, start + len(edit.Old), edit.New, hashOf(file.text)})
	}
	return fix, true
}
