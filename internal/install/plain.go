package install

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/manifest"
)

// readDirectory reads a directory of plain YAML. If that lacks the workload, the binding or the role, its folders are read too.
func (r *Renderer) readDirectory(in *Install, within boundary.Dir) error {
	var spent budget
	read := func(dir string) error {
		for _, file := range yamlFilesIn(dir) {
			if err := r.readPlain(in, file, within, &spent); err != nil {
				return err
			}
		}
		return nil
	}
	if err := read(in.Path); err != nil {
		return err
	}
	hasBinding := slices.ContainsFunc(in.objects, func(o *manifest.Object) bool { return o.RoleRef.Name != "" })
	if !in.hasWorkload() || !hasBinding || !slices.ContainsFunc(in.objects, isRole) {
		for _, dir := range plainFolders(in.Path) {
			if err := read(dir); err != nil {
				return err
			}
		}
	}
	if spent.files == 0 {
		return errors.New("it holds no chart, no kustomization and no YAML")
	}
	if !in.Named {
		in.mergeRolesOfOneName()
	}
	return nil
}

func isRole(o *manifest.Object) bool { return o.Kind == "Role" || o.Kind == "ClusterRole" }

// plainFolders returns the directories below one that are shipped, and belong to no chart or kustomization.
func plainFolders(dir string) (folders []string) {
	entries, _ := os.ReadDir(dir) // one that cannot be read has none
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		if entry.IsDir() && !isPassedOver(folder) && firstIn(folder, slices.Concat(chartFiles, kustomizationFiles)) == "" {
			folders = append(append(folders, folder), plainFolders(folder)...)
		}
	}
	return folders
}

// mergeRolesOfOneName gives a role the rules of those before it that have its name. A directory that was only found may hold
// several for users to choose from.
func (in *Install) mergeRolesOfOneName() {
	earlier := map[[3]string][]manifest.Rule{}
	for _, o := range in.objects {
		key := [3]string{o.Kind, o.Metadata.Namespace, o.Metadata.Name}
		earlier[key] = append(earlier[key], o.Rules...)
		o.Rules = slices.Clip(earlier[key])
	}
}

func (r *Renderer) readPlain(in *Install, path string, within boundary.Dir, spent *budget) error {
	data, err := readFile(within, path)
	if err != nil {
		return err
	}
	data = manifest.UTF8(in.edited.of(path, data))
	if err := spent.spend(len(data)); err != nil {
		return err
	}
	if !in.Named && !bytes.Contains(data, []byte("apiVersion")) {
		return nil // another tool's file, which lies beside the manifests
	}
	objects, err := manifest.Decode(r.takeCRDsOfFile(&in.crds, data, path))
	if err != nil {
		return undecodable(path, data, err)
	}
	for _, o := range objects {
		o.File = path
	}
	in.objects = append(in.objects, objects...)
	return nil
}
