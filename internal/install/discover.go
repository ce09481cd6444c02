package install

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// MaxFound is how many of the installs that it finds a run renders.
const MaxFound = 20

// notShipped matches the directories whose manifests are no install of the present code: those of tests,
// samples, other projects and past releases.
var notShipped = regexp.MustCompile(`(?i)^([._].*|vendor|node_modules|third.?party|external|(.*[-_])?(tests?|testing|e2e|examples?|samples?|demos?)|test(data|s?[-_].*)|` +
	`assets|bindata|embed.*|ci|fixtures|docs?|(web)?site|bundles?|olm.*|releases?|archived?)$`)

var versioned = regexp.MustCompile(`\d+\.\d+`)

// Discover returns the installs in and below root that have a workload, the shallowest first.
func Discover(root string) []*Install {
	var charts, kustomizations, others []string
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch path = filepath.Clean(path); {
		case err != nil || !entry.IsDir(): // what cannot be read has no install
		case path != root && (notShipped.MatchString(entry.Name()) || versioned.MatchString(entry.Name())):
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
	paths := slices.DeleteFunc(charts, func(chart string) bool { return !templatesWorkload(chart) })
	top, taken := topKustomizations(kustomizations, boundaryOf(root))
	paths = append(paths, top...)
	for _, dir := range others {
		paths = append(paths, plainInstalls(dir, taken)...)
	}
	slices.SortStableFunc(paths, func(a, b string) int { return rank(a) - rank(b) })
	var installs []*Install
	for _, path := range paths {
		installs = append(installs, &Install{Path: path})
	}
	return installs
}

func isDefault(dir string) bool { return strings.HasPrefix(filepath.Base(dir), "default") }

// rank puts charts and kubebuilder's default before overlays and copies.
func rank(path string) int {
	depth := strings.Count(path, string(filepath.Separator))
	if firstIn(path, chartFiles) != "" || isDefault(path) {
		return depth
	}
	return depth + 100
}

var (
	workloadKind = regexp.MustCompile(`^kind["']?: *["']?((Deployment|StatefulSet|DaemonSet|CronJob)\b|\{\{)`)
	bindingKind  = regexp.MustCompile(`^kind["']?: *["']?(Cluster)?RoleBinding\b`)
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

func hasWorkload(file string) bool {
	data, _ := readFile(file)
	return bytes.Contains(data, []byte("containers")) && declares(data, workloadKind)
}

func templatesWorkload(chart string) (found bool) {
	_ = filepath.WalkDir(filepath.Join(chart, "templates"), func(path string, entry fs.DirEntry, err error) error {
		if found = found || err == nil && entry.Type().IsRegular() && hasWorkload(path); found {
			return filepath.SkipAll
		}
		return nil
	})
	return found
}

// topKustomizations returns those that no other takes in, and all that any does.
func topKustomizations(dirs []string, within boundary) (top []string, taken map[string]bool) {
	trees, taken, workloads := map[string]*tree{}, map[string]bool{}, map[string]bool{}
	for _, dir := range dirs {
		trees[dir] = readTree(dir, within)
		maps.Copy(taken, trees[dir].parts)
	}
	for part := range taken {
		workloads[part] = firstIn(filepath.Dir(part), []string{filepath.Base(part)}) != "" && hasWorkload(part)
	}
	for _, dir := range dirs {
		real, _ := filepath.EvalSymlinks(dir)
		// The Operator SDK's config/manifests takes in the default only to describe it.
		isTop := !taken[real] && !strings.Contains(filepath.ToSlash(filepath.Join(filepath.Base(filepath.Dir(dir)), filepath.Base(dir))), "config/manifests") || isDefault(dir)
		if isTop && !trees[dir].isComponent && slices.ContainsFunc(slices.Collect(maps.Keys(trees[dir].parts)), func(part string) bool { return workloads[part] }) {
			top = append(top, dir)
		}
	}
	return top, taken
}

// plainInstalls returns the files of a directory that have both a workload and a binding, or else the directory if it has.
func plainInstalls(dir string, taken map[string]bool) (whole []string) {
	var workloads, bindings, templates bool
	for _, file := range yamlFilesIn(dir) {
		real, _ := filepath.EvalSymlinks(file)
		if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || taken[real] || versioned.MatchString(filepath.Base(file)) {
			continue
		}
		data, _ := readFile(file)
		if !bytes.Contains(data, []byte("apiVersion")) {
			continue
		} else if bytes.Contains(data, []byte("{{")) && isTemplate.Match(data[:min(len(data), 1<<16)]) {
			templates = true
			continue
		}
		runs, binds := bytes.Contains(data, []byte("containers")) && declares(data, workloadKind), declares(data, bindingKind)
		if workloads, bindings = workloads || runs, bindings || binds; runs && binds {
			whole = append(whole, file)
		}
	}
	if whole == nil && workloads && bindings && !templates && firstIn(dir, kustomizationFiles) == "" {
		return []string{dir}
	}
	return whole
}

var isTemplate = regexp.MustCompile(`(?m)^\{\{|^ *[\w-]+: \{\{`)
