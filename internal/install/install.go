// Package install finds and renders the ways in which a project is installed, and checks its binaries against each.
package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/kubevet/kubevet/internal/manifest"
)

// An Install is a chart, a kustomization, or a file or directory of plain YAML.
type Install struct {
	// Path is absolute, or Stdin.
	Path string
	// Values and Set are for a chart: absolute files, and single values by their dotted keys.
	Values []string
	Set    map[string]any
	// Namespace takes the objects that name none. If it is empty, it is not known.
	Namespace string
	// Containers has, by a container's name, the absolute directory of its main package.
	Containers map[string]string
	// Named says that the user asked for it, so that it is an error if it cannot be rendered.
	Named bool
	// Trusted says that it was named on the command line, so that it may take in files from anywhere.
	Trusted bool

	// Set by Render.
	Err     error
	objects []*manifest.Object
	isChart bool
	written map[string][]manifest.Rule // see writtenRules
	counted int                        // see containers
}

// Stdin is the Path of YAML on the standard input.
const Stdin = "-"

// defaultNamespace is where kubectl and helm put an object unless they are told otherwise.
const defaultNamespace = "default"

// Render reads all the installs. Nothing outside root's repository is read for one that is not Trusted.
func Render(ctx context.Context, root string, installs []*Install) {
	var all sync.WaitGroup
	repository := boundaryOf(root)
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, in := range installs {
		all.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			var within boundary
			if !in.Trusted {
				within = repository
			}
			if in.Err = in.render(ctx, within); in.Err == nil && in.Named && !slices.ContainsFunc(in.objects, (*manifest.Object).IsWorkload) {
				in.Err = errors.New("it has no workload") // as when what was piped in has failed
			}
			if in.Err == nil {
				in.fillNamespaces()
			}
		})
	}
	all.Wait()
}

func (in *Install) render(ctx context.Context, within boundary) error {
	if in.Path == Stdin {
		return in.readPlain(Stdin, "")
	}
	info, err := os.Stat(in.Path)
	if err != nil {
		return err
	}
	if name := info.Name(); !info.IsDir() && (slices.Contains(chartFiles, name) || slices.Contains(kustomizationFiles, name)) {
		in.Path = filepath.Dir(in.Path)
		return in.render(ctx, within)
	}
	if in.isChart = firstIn(in.Path, chartFiles) != ""; !in.isChart && len(in.Values)+len(in.Set) > 0 {
		return errors.New("it has values, and is no chart")
	}
	switch {
	case in.isChart:
		return in.renderChart(ctx, within)
	case firstIn(in.Path, kustomizationFiles) != "":
		return in.renderKustomization(ctx, within)
	case !info.IsDir():
		return in.readPlain(in.Path, within)
	}
	files := yamlFilesIn(in.Path)
	if len(files) == 0 {
		return errors.New("it holds no chart, no kustomization and no YAML")
	}
	for _, file := range files {
		if err := in.readPlain(file, within); err != nil {
			return fmt.Errorf("%s: %w", filepath.Base(file), err)
		}
	}
	if !in.Named {
		in.mergeVariants()
	}
	return nil
}

// mergeVariants gives a role the rules of those before it that have its name. A directory that was only found may hold
// several for users to choose from.
func (in *Install) mergeVariants() {
	earlier := map[[3]string][]manifest.Rule{}
	for _, o := range in.objects {
		key := [3]string{o.Kind, o.Metadata.Namespace, o.Metadata.Name}
		earlier[key] = append(earlier[key], o.Rules...)
		o.Rules = slices.Clip(earlier[key])
	}
}

func (in *Install) readPlain(path string, within boundary) error {
	data, err := within.read(path)
	if err != nil {
		return err
	}
	objects, err := manifest.Decode(data)
	for _, o := range objects {
		o.File = path
	}
	in.objects = append(in.objects, objects...)
	return err
}

func readFile(path string) ([]byte, error) {
	if path == Stdin {
		return manifest.Read(os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return manifest.Read(file)
}

// fillNamespaces takes it that an install whose namespace is not known is applied where its first workload is.
func (in *Install) fillNamespaces() {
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
	}
}

// firstIn returns the first of these files that a directory has, or "".
func firstIn(dir string, names []string) string {
	for _, name := range names {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

func yamlFilesIn(dir string) (files []string) {
	entries, _ := os.ReadDir(dir) // one that cannot be read has none
	for _, entry := range entries {
		if slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(entry.Name())) && firstIn(dir, []string{entry.Name()}) != "" {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

var kindAndName = regexp.MustCompile(`(?m)^kind: *["']?(\w+)|^ +name: *(?:.*\}\})?["']?([\w.:-]*)`)

// lineOf finds a rendered object in the file that it is made from, by its kind and the end of its name.
func lineOf(o *manifest.Object) int {
	if o.Line > 0 {
		return o.Line
	}
	data, _ := readFile(o.File) // the first line will do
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
