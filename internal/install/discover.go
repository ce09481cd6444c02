package install

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/crd"
	"github.com/kubevet/kubevet/internal/manifest"
)

// MaxFound is how many of the installs that it finds a run renders.
const MaxFound = 20

var (
	// notShipped matches the directories whose manifests are no install of the present code: those of tests,
	// samples, other projects and past releases.
	notShipped = regexp.MustCompile(`(?i)^(vendor|node_modules|third.?party|external|tests?|testing|testdata|e2e|examples?|samples?|demos?|` +
		`assets|bindata|embed(ded)?|ci|fixtures|docs?|(web)?site|bundles?|olm|releases?|archived?)$`)
	// likelyNotShipped matches those that are too, unless they are a chart, which has its product's name.
	likelyNotShipped = regexp.MustCompile(`(?i)^([._].*|.*[-_](tests?|testing|e2e|examples?|samples?|demos?)|(tests?|olm|embedded)[-_].*)$`)
	versioned        = regexp.MustCompile(`\d+\.\d+`)
)

func isPassedOver(dir string) bool {
	name := filepath.Base(dir)
	isSample := likelyNotShipped.MatchString(name) && firstIn(dir, chartFiles) == ""
	return notShipped.MatchString(name) || versioned.MatchString(name) || isSample
}

// A finder looks for installs by the text of their files, which is cheaper than rendering.
type finder struct {
	root   string
	within boundary.Dir
	found  []*Install
	// taken has the real paths of all that is part of a kustomization or has been found.
	taken map[string]bool
	// kustomized has those of them that a kustomization takes in.
	kustomized map[string]bool
}

// Discover returns the installs in and below root, the shallowest first. Those beyond MaxFound have an Err.
func Discover(root string) []*Install {
	f := &finder{root: root, within: boundary.Of(root), taken: map[string]bool{}, kustomized: map[string]bool{}}
	charts, kustomizations, others := f.directories()
	for _, dir := range charts {
		f.addChart(dir)
	}
	f.addKustomizations(kustomizations)
	f.addBundles()
	for _, dir := range others {
		f.addPlain(dir)
	}
	slices.SortStableFunc(f.found, func(a, b *Install) int { return rank(a) - rank(b) })
	counts := map[bool]int{} // those with only CRDs have a limit of their own, so that they crowd out no other
	for _, in := range f.found {
		if counts[in.OnlyCRDs]++; counts[in.OnlyCRDs] > MaxFound && in.files == nil {
			in.Err = unrendered(fmt.Sprintf("only the first %d installs are rendered", MaxFound), `list those that matter under "installs" in .kubevet.yaml`)
		}
	}
	return f.found
}

func (f *finder) directories() (charts, kustomizations, others []string) {
	var links []string
	_ = filepath.WalkDir(f.root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch path = filepath.Clean(path); {
		case err != nil: // what cannot be read has no install
		case entry.Type()&fs.ModeSymlink != 0 && firstIn(path, chartFiles) != "" && !isPassedOver(path):
			links = append(links, path)
		case !entry.IsDir():
		case path != f.root && isPassedOver(path):
			return filepath.SkipDir
		case firstIn(path, chartFiles) != "":
			charts = append(charts, path)
			return filepath.SkipDir
		case firstIn(path, kustomizationFiles) != "":
			kustomizations = append(kustomizations, path)
			fallthrough
		case filepath.Base(path) != "hack":
			others = append(others, path)
		}
		return nil
	})
	return append(charts, links...), kustomizations, others // a chart that is found twice goes by its real name
}

// take reports whether a path is met for the first time.
func (f *finder) take(path string) bool {
	real, _ := filepath.EvalSymlinks(path)
	isNew := !f.taken[real]
	f.taken[real] = true
	return isNew
}

func isDefault(dir string) bool { return strings.HasPrefix(filepath.Base(dir), "default") }

// isOptionalPart reports whether a kustomization lies beside a default one. Scaffolds leave parts there that nothing takes in.
func isOptionalPart(dir string) bool {
	return firstIn(filepath.Join(filepath.Dir(dir), "default"), kustomizationFiles) != ""
}

// isTooling reports whether a path lies among the scripts of those who develop the project.
func (f *finder) isTooling(path string) bool {
	rest, _ := filepath.Rel(f.root, path)
	return slices.Contains(strings.Split(filepath.ToSlash(rest), "/"), "hack")
}

// rank puts charts and kubebuilder's default before overlays and copies, and all of those before roles or CRDs alone.
func rank(in *Install) int {
	depth := strings.Count(in.Path, string(filepath.Separator))
	switch {
	case in.files != nil:
		return depth + 400
	case in.OnlyCRDs:
		return depth + 300
	case in.OnlyRoles:
		return depth + 200
	case firstIn(in.Path, chartFiles) != "" || isDefault(in.Path):
		return depth
	}
	return depth + 100
}

var (
	workloadKind = regexp.MustCompile(`^kind["']?: *["']?((Deployment|StatefulSet|DaemonSet|CronJob|Job)\b|\{\{)`)
	bindingKind  = regexp.MustCompile(`^kind["']?: *["']?(Cluster)?RoleBinding\b`)
	roleKind     = regexp.MustCompile(`^kind["']?: *(["']?(Cluster)?Role|\{\{.*(?i:role|rbac))`)
)

// declares is a cheap test for an object of a kind, also in a template.
func declares(data []byte, kind *regexp.Regexp) bool {
	for at := 0; ; at++ {
		next := bytes.Index(data[at:], []byte("kind"))
		if next < 0 {
			return false
		}
		at += next
		line, _, _ := bytes.Cut(data[at:min(at+80, len(data))], []byte("\n"))
		if kind.Match(line) {
			return true
		}
	}
}

// contents say what some files seem to declare.
type contents struct{ workload, binding, crds bool }

func (c *contents) add(data []byte) {
	c.workload = c.workload || bytes.Contains(data, []byte("containers")) && declares(data, workloadKind)
	c.binding = c.binding || declares(data, bindingKind)
	c.crds = c.crds || declaresCRD(data)
}

// add reports whether the path is an install.
func (f *finder) add(path string, has contents) bool {
	isPart := has.binding || has.crds
	if !has.workload && (!isPart || f.isTooling(path)) {
		return false
	}
	in := &Install{Path: path, HasCRDs: has.crds}
	if !has.workload {
		in.OnlyRoles, in.OnlyCRDs = has.binding, !has.binding
	}
	f.found = append(f.found, in)
	return true
}

// addChart looks in its subcharts and libraries too. One that cannot be read is added, so that the cause is told.
func (f *finder) addChart(dir string) {
	if !f.take(dir) {
		return
	}
	top, err := (&chartReader{within: f.within}).readChart(dir, 0)
	if err != nil || top.count(maxCharts) > maxCharts {
		f.add(dir, contents{workload: true})
		return
	}
	if top.description["type"] == "library" {
		return
	}
	var templates []byte // a workload's kind and its containers may lie in different files
	var has contents
	top.each("", func(_ string, c *chart) {
		for _, file := range c.files {
			has.crds = has.crds || crd.MayBeIn(manifest.UTF8(file.data))
		}
		for _, name := range c.templates() {
			data := c.files[name].data
			// A library that is yet to be downloaded may make the workload.
			onlyIncludes := c.missing != nil && inclusion.Match(data) && !bytes.Contains(data, []byte("kind:"))
			has.workload = has.workload || onlyIncludes
			templates = append(append(templates, data...), '\n')
		}
	})
	has.add(templates)
	f.add(dir, has)
}

// addKustomizations adds those that no other takes in.
func (f *finder) addKustomizations(dirs []string) {
	type summary struct {
		contents
		isComponent bool
		parts       map[string]bool // nil if it cannot be rendered
	}
	summaries := map[string]summary{}
	for _, dir := range dirs {
		t := readTree(dir, f.within)
		maps.Copy(f.taken, t.parts)
		maps.Copy(f.taken, t.patches)
		maps.Copy(f.kustomized, t.parts)
		s := summary{isComponent: t.isComponent}
		if t.failure == nil {
			s.parts = t.parts
		}
		for name, data := range t.files {
			if t.parts[t.origins[filepath.Base(name)]] {
				s.add(manifest.UTF8(data))
			}
		}
		if t.failure != nil && !s.workload { // the fault may hide it
			s.workload = t.failure.Broken && !isOptionalPart(dir) || isDefault(dir)
		}
		summaries[dir] = s
	}
	isRendered := map[string]bool{}
	var others []string
	for _, dir := range dirs {
		// The Operator SDK's config/manifests takes in the default only to describe it.
		describesDefault := strings.Contains(filepath.Base(filepath.Dir(dir))+"/"+filepath.Base(dir), "config/manifests")
		isTop := f.take(dir) && !describesDefault || isDefault(dir)
		if isTop && !summaries[dir].isComponent && f.add(dir, summaries[dir].contents) {
			maps.Copy(isRendered, summaries[dir].parts)
		} else {
			others = append(others, dir)
		}
	}
	// config/crd is applied by itself too. It needs no rendering of its own where another install has it.
	for _, dir := range others {
		if real, _ := filepath.EvalSymlinks(dir); isCRDFolder(dir) && !isRendered[real] && !summaries[dir].isComponent {
			f.add(dir, contents{crds: summaries[dir].crds})
		}
	}
}

// addPlain adds the files of a directory that have both a workload and a binding, or else the directory if it has.
// The CRDs in its other files are an install of their own.
func (f *finder) addPlain(dir string) {
	var all contents
	loose := &Install{Path: dir, HasCRDs: true, OnlyCRDs: true}
	before, hasTemplates := len(f.found), false
	for _, file := range yamlFilesIn(dir) {
		has, isTemplate := f.scan(file)
		all = contents{all.workload || has.workload, all.binding || has.binding, all.crds || has.crds}
		hasTemplates = hasTemplates || isTemplate
		if has.workload && has.binding && f.take(file) {
			f.add(file, has)
		} else if has.crds {
			loose.files = append(loose.files, file)
		}
		real, _ := filepath.EvalSymlinks(file)
		loose.isLeftOver = loose.isLeftOver || f.kustomized[real]
	}
	isPlain := !hasTemplates && firstIn(dir, kustomizationFiles) == ""
	hasLooseWorkload := all.workload && len(f.found) == before
	hasRoles := func() bool { return all.binding || dir != f.root && f.hasRolesBelow(dir) }
	if isPlain && hasLooseWorkload && hasRoles() {
		f.add(dir, all)
	} else if loose.files != nil && !f.isTooling(dir) {
		f.found = append(f.found, loose)
	}
}

// hasRolesBelow reports whether a directory's folders hold bindings, and no workload that those could be for.
func (f *finder) hasRolesBelow(dir string) (found bool) {
	for _, folder := range plainFolders(dir) {
		for _, file := range yamlFilesIn(folder) {
			has, isTemplate := f.scan(file)
			if has.workload || isTemplate {
				return false
			}
			found = found || has.binding
		}
	}
	return found
}

var templateLine = regexp.MustCompile(`(?m)^\{\{|^ *[\w-]+: \{\{`)

func (f *finder) scan(file string) (has contents, isTemplate bool) {
	name := filepath.Base(file)
	real, _ := filepath.EvalSymlinks(file)
	if f.taken[real] || versioned.MatchString(name) || slices.Contains(kustomizationFiles, name) {
		return has, false
	}
	data, err := readText(f.within, file)
	if err != nil {
		// It is too large, locked or outside the repository. It may be an install, so rendering is left to say that.
		isYAML := filepath.Ext(name) != ".json"
		return contents{workload: isYAML, binding: isYAML}, false
	}
	if !bytes.Contains(data, []byte("apiVersion")) {
		return has, false
	}
	if bytes.Contains(data, []byte("{{")) && templateLine.Match(data[:min(len(data), 1<<16)]) {
		return has, true
	}
	has.add(data)
	return has, false
}
