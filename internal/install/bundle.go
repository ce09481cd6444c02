package install

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/manifest"
)

// This file finds and reads the bundles of the Operator Lifecycle Manager. A bundle goes by its ClusterServiceVersion's file.

var (
	// bundleFolder matches the directories that are passed over for other installs, and are where bundles lie.
	bundleFolder = regexp.MustCompile(`(?i)^(bundles?|olm([-_].*)?)$`)
	operatorFile = regexp.MustCompile(`(?i)cluster-?service-?version|csv`)
	operatorKind = regexp.MustCompile(`^kind["']?: *["']?` + manifest.OperatorKind + `\b`)
	version      = regexp.MustCompile(`\d+\.\d+(\.\d+(-(alpha|beta|rc)[.\d]*\d)?)?`)
)

// mayHoldBundle lets a hidden directory through, since a downstream's bundle often lies in one.
func mayHoldBundle(name string) bool {
	if bundleFolder.MatchString(name) {
		return true
	}
	visible := strings.TrimPrefix(name, ".")
	isOthers := notShipped.MatchString(visible) || likelyNotShipped.MatchString(visible) || boundary.IsGit(name)
	return !isOthers && name != "hack" && name != "bases" // the Operator SDK fills in a base
}

// addBundles adds those whose path has no version, and which so follow the code. Where there is none, it adds the newest of the others.
func (f *finder) addBundles() {
	byVersion := map[string][]string{}
	for _, file := range f.operatorFiles() {
		rest, _ := filepath.Rel(f.root, file)
		versions := append([]string{""}, version.FindAllString(rest, -1)...)
		last := "v" + versions[len(versions)-1]
		byVersion[last] = append(byVersion[last], file)
	}
	const none = "v"
	order := []string{none}
	for v := range byVersion {
		if v != none {
			order = append(order, v)
		}
	}
	slices.SortFunc(order[1:], func(a, b string) int { return 2*semver.Compare(b, a) + strings.Compare(b, a) })
	for _, v := range order {
		if current := slices.DeleteFunc(byVersion[v], func(file string) bool { return !f.deploysOperator(file) }); len(current) > 0 {
			for _, file := range current {
				f.addBundle(file)
			}
			return
		}
	}
}

func (f *finder) addBundle(file string) {
	if f.take(file) {
		f.add(file, contents{workload: true, crds: true})
	}
	for _, part := range yamlFilesIn(filepath.Dir(file)) {
		if !operatorFile.MatchString(filepath.Base(part)) {
			f.take(part)
		}
	}
}

// operatorFiles returns those that may be a ClusterServiceVersion, by their names or by the layout of a bundle.
func (f *finder) operatorFiles() (files []string) {
	_ = filepath.WalkDir(f.root+string(filepath.Separator), func(dir string, entry fs.DirEntry, err error) error {
		if dir = filepath.Clean(dir); err != nil || !entry.IsDir() {
			return nil // what cannot be read has no install
		}
		if dir != f.root && !mayHoldBundle(entry.Name()) || firstIn(dir, chartFiles) != "" {
			return filepath.SkipDir
		}
		isBundle := entry.Name() == "manifests" && isRegular(filepath.Join(dir, "..", "metadata", "annotations.yaml"))
		for _, file := range yamlFilesIn(dir) {
			if isBundle || operatorFile.MatchString(filepath.Base(file)) {
				files = append(files, file)
			}
		}
		return nil
	})
	return files
}

// deploysOperator reports whether a file is a ClusterServiceVersion with a Deployment. One that cannot be decoded is taken
// for one, so that the cause is told, unless it is a template.
func (f *finder) deploysOperator(file string) bool {
	data, err := readText(f.within, file)
	if err != nil || !declares(data, operatorKind) || !bytes.Contains(data, []byte("containers")) {
		return false
	}
	objects, err := manifest.Decode(data)
	if err != nil {
		return !placeholder.Match(data)
	}
	// A patch has a Deployment too, but no image for it.
	return slices.ContainsFunc(objects, func(o *manifest.Object) bool {
		return o.Operator != nil && slices.ContainsFunc(o.Pod().Containers, func(c manifest.Container) bool { return c.Image != "" })
	})
}

// readBundle reads the files beside a ClusterServiceVersion, which OLM applies with it. It takes no workload from those.
func (r *Renderer) readBundle(in *Install, within boundary.Dir, spent *budget) error {
	for _, file := range yamlFilesIn(filepath.Dir(in.Path)) {
		if file == in.Path {
			continue
		}
		part := new(Install)
		if err := r.readPlain(part, file, within, spent); err != nil {
			return err
		}
		isForeign := func(o *manifest.Object) bool { return o.Operator != nil || o.IsWorkload() }
		in.objects = append(in.objects, slices.DeleteFunc(part.objects, isForeign)...)
		in.crds.shipped, in.crds.faults = append(in.crds.shipped, part.crds.shipped...), append(in.crds.faults, part.crds.faults...)
	}
	return nil
}

// operator returns the ClusterServiceVersion that an install has, or nil.
func (in *Install) operator() *manifest.Operator {
	if i := slices.IndexFunc(in.objects, func(o *manifest.Object) bool { return o.Operator != nil }); i >= 0 {
		return in.objects[i].Operator
	}
	return nil
}

// isOperatorOf reports whether the container's bundle owns a kind that the program reconciles. A downstream's image has a name of its own.
func (l launch) isOperatorOf(p *program) bool {
	operator := l.workload.Operator
	return operator != nil && p.reconciles(func(k groupKind) bool { return operator.Owns.Has(k.group, k.kind) })
}
