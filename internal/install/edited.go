package install

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
)

// This file renders installs as they would be after an edit, which has not reached the disk.

// edits has the new texts of some files, by their real paths.
type edits map[string][]byte

func realPath(file string) string {
	real, _ := filepath.EvalSymlinks(file)
	return cmp.Or(real, file)
}

// of returns what a file would hold, given what it does.
func (e edits) of(file string, data []byte) []byte {
	if len(e) == 0 {
		return data
	} else if text, isEdited := e[realPath(file)]; isEdited {
		return text
	}
	return data
}

func (e edits) applyToChart(top *chart) {
	top.each("", func(_ string, c *chart) {
		for name, file := range c.files {
			c.files[name] = chartFile{e.of(file.origin, file.data), file.origin}
		}
	})
}

func (e edits) applyToTree(t *tree) {
	for name, data := range t.files {
		if origin := t.origins[path.Base(name)]; t.parts[origin] || t.patches[origin] {
			t.files[name] = e.of(origin, data)
		}
	}
}

// renderEdited returns the installs as they would be. One from the standard input, or with only CRDs, stays as it is.
func (r *Renderer) renderEdited(installs []*Install, edited edits) []*Install {
	var all, fresh []*Install
	for _, in := range installs {
		if in.Path != Stdin && !in.OnlyCRDs {
			again := *in
			again.objects, again.release, again.variants, again.counted = nil, nil, nil, 0
			again.crds, again.edited = definitions{}, edited
			in, fresh = &again, append(fresh, &again)
		}
		all = append(all, in)
	}
	if fresh != nil { // with no install there is no renderer
		r.Render(fresh)
	}
	return all
}

// sources returns the real paths of the files that the rules of an install may be written in. An archive is none of them.
func (r *Renderer) sources(in *Install) (files []string) {
	switch {
	case in.Path == Stdin:
	case in.isChart:
		in.release.chart.each("", func(_ string, c *chart) {
			for _, file := range c.files {
				files = append(files, file.origin)
			}
		})
	case firstIn(in.Path, kustomizationFiles) != "":
		t := readTree(in.Path, r.boundaryOf(in))
		files = slices.Concat(slices.Collect(maps.Keys(t.parts)), slices.Collect(maps.Keys(t.patches)))
	default:
		for _, o := range in.objects {
			files = append(files, o.File)
		}
	}
	for i, file := range files {
		files[i] = realPath(file)
	}
	return slices.DeleteFunc(files, func(file string) bool { return !isRegular(file) || filepath.Ext(file) == ".tgz" })
}
