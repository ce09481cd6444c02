package install

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/crd"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/manifest"
)

// This file reads the CRDs of installs. They are most of an install's text, so each is parsed once, apart from the other objects.

// definitions are the CRDs of one install.
type definitions struct {
	// shipped are installed as it stands, and optional only with another value of its chart.
	shipped, optional []*crd.Definition
	// unpatched are those of a kustomization as they are written, if it patches a schema.
	unpatched []*crd.Definition
	// faults has a cause for each document that may be a CRD and cannot be read.
	faults []*Failure
	// listedIn has, by a file of a kustomization, the kustomization that takes it in.
	listedIn map[string]string
}

func (d *definitions) all() []*crd.Definition { return slices.Concat(d.shipped, d.optional) }

var (
	crdKind = regexp.MustCompile(`^kind["']?: *["']?` + crd.Kind + `\b`)
	// crdDocument matches the line that makes a whole document a CRD.
	crdDocument = regexp.MustCompile(`^kind: *["']?` + crd.Kind + `["']?\s*$`)
)

// declaresCRD passes over most patches, which have no names.
func declaresCRD(text []byte) bool {
	return crd.MayBeIn(text) && bytes.Contains(text, []byte("plural")) && declares(text, crdKind)
}

func hasLine(document []byte, kind *regexp.Regexp) bool {
	for line := range bytes.Lines(document) {
		if line[0] == 'k' && kind.Match(line) {
			return true
		}
	}
	return false
}

// takeCRDs adds the CRDs of a text to those that are shipped, and returns the text with blank lines in their place.
// fileOf says where a document, or a CRD of it, is written. The CRD is nil for a document that cannot be read.
func (r *Renderer) takeCRDs(into *definitions, text []byte, fileOf func(document []byte, d *crd.Definition) string) (rest []byte) {
	if !crd.MayBeIn(text) {
		return text
	}
	for document := range manifest.Split(text) {
		found, err := r.decodeCRDs(document)
		if err != nil {
			failure := undecodable(fileOf(document, nil), document, err)
			failure.File, failure.Line = fileOf(document, nil), 0
			into.faults = append(into.faults, failure)
		}
		for _, d := range found {
			d.File, into.shipped = fileOf(document, d), append(into.shipped, d)
		}
		if found != nil && hasLine(document, crdDocument) {
			document = append([]byte("---"), bytes.Repeat([]byte("\n"), bytes.Count(document, []byte("\n")))...)
		}
		rest = append(rest, document...)
	}
	return rest
}

func (r *Renderer) takeCRDsOfFile(into *definitions, text []byte, file string) (rest []byte) {
	return r.takeCRDs(into, text, func([]byte, *crd.Definition) string { return file })
}

// minCached is the size from which a document is slower to parse than to look up.
const minCached = 16 << 10

func (r *Renderer) decodeCRDs(document []byte) ([]*crd.Definition, error) {
	if !declaresCRD(document) {
		return nil, nil
	}
	return cached(r, "definitions", document, crd.Decode)
}

// cached returns what decode makes of a text. name tells one decoder from another.
func cached[T any](r *Renderer, name string, text []byte, decode func([]byte) (T, error)) (value T, err error) {
	if r.cache == "" || len(text) < minCached {
		return decode(text)
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%s %s %x", crd.Format, name, sha256.Sum256(text)))
	if r.cache.Get(key, &value) {
		return value, nil
	}
	if value, err = decode(text); err == nil {
		_ = r.cache.Put(key, value) // a cache that cannot be written costs only speed
	}
	return value, err
}

// readCRDFiles reads the files of an install that has nothing else.
func (r *Renderer) readCRDFiles(in *Install, within boundary.Dir) error {
	var spent budget
	for _, file := range in.files {
		text, err := readText(within, file)
		if err = cmp.Or(err, spent.spend(len(text))); err != nil {
			return err
		}
		r.takeCRDsOfFile(&in.crds, text, file)
	}
	return nil
}

// readCRDFolders adds the files in crds/, which helm installs as they are. Those of a subchart that is off are optional.
func (r *Renderer) readCRDFolders(into *definitions, top *chart, values map[string]any) {
	isOff := map[string]bool{}
	top.each("", func(prefix string, c *chart) {
		for _, d := range c.dependencies {
			first, _, _ := strings.Cut(d.condition, ",")
			isOff[prefix+d.key+"."] = isOff[prefix] || first != "" && lookUp(values, prefix+first) == false
		}
		var own definitions
		for _, name := range slices.Sorted(maps.Keys(c.files)) {
			if strings.HasPrefix(name, "crds/") && slices.Contains(manifestExtensions, path.Ext(name)) {
				r.takeCRDsOfFile(&own, manifest.UTF8(c.files[name].data), c.files[name].origin)
			}
		}
		if into.faults = append(into.faults, own.faults...); isOff[prefix] {
			into.optional = append(into.optional, own.shipped...)
		} else {
			into.shipped = append(into.shipped, own.shipped...)
		}
	})
}

var (
	sourceComment = regexp.MustCompile(`(?m)^# Source: (.*\S)`)
	pluralLine    = regexp.MustCompile(`^plural["']?: *["']?([a-z0-9-]+)`)
)

// pluralsIn returns the line of each plural that a text gives to a CRD.
func pluralsIn(text []byte) map[string]int {
	lines, number := map[string]int{}, 0
	for line := range bytes.Lines(text) {
		number++
		if at := bytes.Index(line, []byte("plural")); at >= 0 {
			if match := pluralLine.FindSubmatch(line[at:]); match != nil && lines[string(match[1])] == 0 {
				lines[string(match[1])] = number
			}
		}
	}
	return lines
}

// takeCRDs is the renderer's for helm's output. A template that only prints another file of the chart is not the one to edit.
func (rel *release) takeCRDs(into *definitions, output []byte) (rest []byte) {
	if !crd.MayBeIn(output) {
		return output
	}
	filesOf := map[string][]string{}
	rel.chart.each("", func(_ string, c *chart) {
		for _, name := range slices.Sorted(maps.Keys(c.files)) {
			for plural := range pluralsIn(c.files[name].data) {
				filesOf[plural] = append(filesOf[plural], c.files[name].origin)
			}
		}
	})
	return rel.renderer.takeCRDs(into, output, func(document []byte, d *crd.Definition) (template string) {
		if source := sourceComment.FindSubmatch(document); source != nil {
			template = rel.chart.origin(string(source[1]))
		}
		if d != nil && len(filesOf[d.Plural]) == 1 {
			return filesOf[d.Plural][0]
		}
		return template
	})
}

// maxSwitches bounds the values that are tried for CRDs which a chart leaves out by default.
const maxSwitches = 8

// optionalCRDs returns those that the chart's templates make once one boolean is turned round, as installCRDs is.
func (rel *release) optionalCRDs() []*crd.Definition {
	switches := map[string]any{}
	rel.chart.each("", func(prefix string, c *chart) {
		for key, values := range usedValues(c.templatesOf(crdKind, rel.chart), prefix, rel.values, defaultNamespace, false) {
			if _, isSwitch := values[0].(bool); isSwitch {
				switches[key] = values[0]
			}
		}
	})
	keys := slices.Sorted(maps.Keys(switches))
	for _, key := range keys[:min(len(keys), maxSwitches)] {
		var found definitions
		if _, err := rel.render(map[string]any{key: switches[key]}, &found); err == nil && found.shipped != nil {
			return found.shipped
		}
	}
	return nil
}

// writtenIn returns the CRDs of a kustomization as they are written, without its patches.
func (r *Renderer) writtenIn(t *tree) []*crd.Definition {
	var found definitions
	for _, name := range slices.Sorted(maps.Keys(t.files)) {
		if origin := t.origins[path.Base(name)]; t.parts[origin] {
			r.takeCRDsOfFile(&found, manifest.UTF8(t.files[name]), origin)
		}
	}
	return found.shipped
}

// readWritten returns the CRDs that can be had of an install with no renderer. One that cannot be read has none.
func (r *Renderer) readWritten(found *Install) []*crd.Definition {
	in := &Install{Path: found.Path, files: found.files}
	switch {
	case in.files != nil:
		_ = r.readCRDFiles(in, r.repository)
	case firstIn(in.Path, chartFiles) != "":
		if top, err := (&chartReader{within: r.repository}).readChart(in.Path, 0); err == nil && top.count(maxCharts) <= maxCharts {
			r.readCRDFolders(&in.crds, top, nil)
		}
	case firstIn(in.Path, kustomizationFiles) != "":
		return r.writtenIn(readTree(in.Path, r.repository))
	default:
		_ = r.render(in)
	}
	return in.crds.all()
}

// Served returns what the CRDs of the rendered installs say of each kind. For the kinds that those lack, it asks the files
// of the installs that failed, and of others that were found and not rendered.
func (r *Renderer) Served(rendered, others []*Install) kinds.Served {
	var served []kinds.Kind
	isDefined := map[[2]string]bool{}
	add := func(all []*crd.Definition) {
		all = slices.DeleteFunc(all, func(d *crd.Definition) bool { return isDefined[[2]string{d.Group, d.Kind}] || r.isRebuilt(d.File) })
		for _, d := range all {
			served, isDefined[[2]string{d.Group, d.Kind}] = append(served, d.Kinds()...), true
		}
	}
	var certain, written []*crd.Definition
	for _, in := range rendered {
		if in.Err == nil {
			certain = append(certain, in.crds.all()...)
		} else {
			others = append(slices.Clip(others), in)
		}
	}
	for _, in := range others {
		if in.HasCRDs {
			written = append(written, r.readWritten(in)...)
		}
	}
	add(certain)
	add(written)
	return kinds.NewServed(served)
}

// isCRDFolder reports whether a directory is named as the one that holds all of a project's CRDs.
func isCRDFolder(dir string) bool {
	if filepath.Base(dir) == "bases" {
		dir = filepath.Dir(dir)
	}
	return filepath.Base(dir) == "crd" || filepath.Base(dir) == "crds"
}
