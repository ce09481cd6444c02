// Package golist describes what "go list" says of a package.
package golist

import "strings"

// Fields are the names of Package's fields that go list can fill without running cgo.
const Fields = "ImportPath,Name,Dir,Standard,DepOnly,Module,GoFiles,CgoFiles,HFiles,Imports,ImportMap,Error"

// A Package is what go list -json prints.
type Package struct {
	ImportPath, Name, Dir string
	Standard, DepOnly     bool
	Module                *Module
	GoFiles, CgoFiles     []string
	HFiles                []string
	CompiledGoFiles       []string
	Imports               []string
	ImportMap             map[string]string
	Error                 *struct{ Pos, Err string }
}

// A Module has the path and version that were required, and the directory of any replacement.
type Module struct {
	Path, Version  string
	Dir, GoVersion string
	Replace        *Replacement
}

// A Replacement is the module, or with no version the directory, that stands in for another.
type Replacement struct{ Path, Version string }

// Ignored reports whether "..." in a package pattern never matches a directory of this name.
func Ignored(name string) bool {
	return name == "testdata" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}
