package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/install"
)

// This file tells markers that make a role from those that a scaffold has left behind, by how the project runs controller-gen.

var (
	recipeName    = regexp.MustCompile(`(?i)makefile|justfile|taskfile|magefile|\.(mk|sh|bash|go|bazel|bzl)$`)
	runsGenerator = regexp.MustCompile(`(?i)controller[-_]?gen\b.*\b(crd|object|webhook|paths)\b`)
)

// maxRecipe bounds the size of a script that is read.
const maxRecipe = 1 << 20

// neverGeneratesRoles reports whether the scripts of a project run controller-gen, and none has its generator of roles.
func neverGeneratesRoles(root string) bool {
	var generates, makesRole bool
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && slices.Contains([]string{".git", "vendor", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.Size() < maxRecipe && recipeName.MatchString(entry.Name()) {
			text, _ := os.ReadFile(path) // one that cannot be read says nothing
			text = bytes.ReplaceAll(text, []byte("\\\n"), nil)
			if makesRole = bytes.Contains(text, []byte("rbac:roleName")); makesRole {
				return fs.SkipAll
			}
			generates = generates || runsGeneratorIn(text)
		}
		return nil
	})
	return !makesRole && generates
}

// runsGeneratorIn tries the pattern, which is slow, only on a text that has the program's name.
func runsGeneratorIn(text []byte) bool {
	lower := bytes.ToLower(text)
	isIn := func(name string) bool { return bytes.Contains(lower, []byte(name)) }
	return slices.ContainsFunc([]string{"controller-gen", "controller_gen", "controllergen"}, isIn) && runsGenerator.Match(text)
}

// dropLeftoverMarkers takes back the findings on markers from which no role is made.
func (l *linter) dropLeftoverMarkers(result *driver.Result) {
	isOfMarkers := func(f driver.Finding) bool { return f.Rule == "rbacmissing" || f.Rule == install.RoleGrant }
	if l.hasLeftoverMarkers = slices.ContainsFunc(result.Findings, isOfMarkers) && neverGeneratesRoles(projectRoot(l.dir)); l.hasLeftoverMarkers {
		result.Findings = slices.DeleteFunc(result.Findings, isOfMarkers)
	}
}
