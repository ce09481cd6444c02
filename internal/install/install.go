// Package install finds and renders the ways in which a project is installed, and checks its binaries against each.
package install

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/manifest"
)

// An Install is a chart, a kustomization, an OLM bundle, or a file or directory of plain YAML.
type Install struct {
	// Path is absolute, or Stdin.
	Path string
	// Values and Set are for a chart: absolute files, and single values by their dotted keys.
	Values []string
	Set    map[string]any
	// Namespace takes the objects that name none. If it is empty, it is not known.
	Namespace string
	// Containers has the absolute directory of a container's main package, or NoBinary. A key is the container's
	// name, alone or after its workload's and a slash.
	Containers map[string]string
	// Named says that the user asked for it, so that it is an error if it cannot be rendered.
	Named bool
	// Trusted says that it was named on the command line, so that it may take in files from anywhere.
	Trusted bool

	// OnlyRoles says that it was found with bindings and no workload, so that it matters only to the others.
	OnlyRoles bool
	// HasCRDs says that it was found with some, and OnlyCRDs that it has neither a workload nor a binding.
	HasCRDs, OnlyCRDs bool
	// files are set for a directory of which only these CRDs are read. isLeftOver says that a kustomization takes in its others.
	files      []string
	isLeftOver bool

	// Err says why it was not rendered.
	Err     *Failure
	objects []*manifest.Object
	crds    definitions
	// isRebuilt tells the files that a release makes anew, if hasRebuiltCRDs.
	isRebuilt      func(file string) bool
	hasRebuiltCRDs bool
	isChart        bool
	release        *release // nil unless it is a chart
	// variants is filled on demand, and variantOf is the install that a variant was made from.
	variants  []*Variant
	variantOf *Install
	counted   int // see containers
	// edited has the texts that take the place of some files.
	edited edits
}

// Stdin is the Path of YAML on the standard input.
const Stdin = "-"

// NoBinary, in Containers, says that a container runs another project's program.
const NoBinary = "none"

// defaultNamespace is where kubectl and helm put an object unless they are told otherwise.
const defaultNamespace = "default"

// Render reads all the installs that have no Err yet. Nothing outside the repository is read for one that is not Trusted.
func (r *Renderer) Render(installs []*Install) {
	var all sync.WaitGroup
	slots := make(chan struct{}, cap(r.slots))
	for _, in := range installs {
		if in.Err != nil {
			continue
		}
		all.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			if err := r.render(in); err != nil {
				in.Err, in.objects = asFailure(err), nil
				in.Err.Broken = in.Err.Broken && !in.OnlyCRDs // it may be a part that only a script completes
			}
			r.leaveOutRebuilt(in)
			in.apply()
		})
	}
	all.Wait()
	if slices.ContainsFunc(installs, func(in *Install) bool { return in.Err != nil || in.hasWorkload() }) {
		// One that holds the roles for another's workload needs none of its own.
		installs = slices.DeleteFunc(slices.Clone(installs), func(in *Install) bool { return len(in.objects) > 0 })
	}
	for _, in := range installs {
		if in.Named && in.Err == nil && in.crds.all() == nil {
			in.Err = unrendered("it has no workload", "name one that has") // as when what was piped in has failed
		}
	}
}

// boundaryOf returns the directory outside which nothing is read for an install, or "" if there is none.
func (r *Renderer) boundaryOf(in *Install) boundary.Dir {
	if in.Trusted {
		return ""
	}
	return r.repository
}

func (r *Renderer) render(in *Install) error {
	within := r.boundaryOf(in)
	if in.Path == Stdin {
		return r.readPlain(in, Stdin, "", new(budget))
	}
	if in.files != nil {
		return r.readCRDFiles(in, within)
	}
	info, err := os.Stat(in.Path)
	if err != nil {
		return err
	}
	if name := info.Name(); !info.IsDir() && (slices.Contains(chartFiles, name) || slices.Contains(kustomizationFiles, name)) {
		in.Path = filepath.Dir(in.Path)
		return r.render(in)
	}
	if in.isChart = firstIn(in.Path, chartFiles) != ""; !in.isChart && len(in.Values)+len(in.Set) > 0 {
		return errors.New("it has values, and is no chart")
	}
	switch {
	case in.isChart:
		return r.renderChart(in, within)
	case firstIn(in.Path, kustomizationFiles) != "":
		return r.renderKustomization(in, within)
	case info.IsDir():
		return r.readDirectory(in, within)
	}
	var spent budget
	if err := r.readPlain(in, in.Path, within, &spent); err != nil || in.operator() == nil {
		return err
	}
	return r.readBundle(in, within, &spent)
}

func (in *Install) hasWorkload() bool {
	return slices.ContainsFunc(in.objects, (*manifest.Object).IsWorkload)
}

// apply gives each object its namespace, and each container its ConfigMaps. An install whose namespace is not known
// goes where its first workload is.
func (in *Install) apply() {
	namespace := in.Namespace
	for _, o := range in.objects {
		if o.IsWorkload() && !in.isChart {
			namespace = cmp.Or(namespace, o.Metadata.Namespace)
		}
	}
	// A workload that names none must go where its bindings expect its account.
	for _, o := range in.objects {
		for _, subject := range o.Subjects {
			if subject.Kind == "ServiceAccount" && !in.isChart {
				namespace = cmp.Or(namespace, subject.Namespace)
			}
		}
	}
	for _, o := range in.objects {
		o.Metadata.Namespace = cmp.Or(o.Metadata.Namespace, namespace, defaultNamespace)
		if o.Operator != nil && o.Subjects != nil {
			o.Subjects[0].Namespace = cmp.Or(namespace, defaultNamespace) // OLM makes the account where the operator goes
		}
	}
	in.objects = manifest.AttachConfigMaps(in.objects)
}

var kindAndName = regexp.MustCompile(`(?m)^kind: *["']?(\w+)|^ +name: *(?:.*\}\})?["']?([\w.:-]*)`)

// lineOf finds a rendered object in the file that it is made from, by its kind and the end of its name.
func lineOf(o *manifest.Object) int {
	if o.Line > 0 {
		return o.Line
	}
	data, _ := readText("", o.File) // the first line will do
	text, start, best, longest := string(data), -1, 0, -1
	for _, match := range kindAndName.FindAllStringSubmatchIndex(text, -1) {
		if match[2] >= 0 {
			if start = -1; text[match[2]:match[3]] == o.Kind {
				start = match[0]
			}
		} else if start >= 0 {
			if name := text[match[4]:match[5]]; len(name) > longest && strings.HasSuffix(o.Metadata.Name, name) {
				best, longest = start, len(name)
			}
			start = -1
		}
	}
	return 1 + strings.Count(text[:best], "\n")
}
