package kinds

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// The markers that code generators read from the comments above a type.
const (
	clientMarker        = "+genclient"
	nonNamespacedMarker = "+genclient:nonNamespaced"
	rootMarker          = "+kubebuilder:object:root"
	resourceMarker      = "+kubebuilder:resource:"
	subresourceMarker   = "+kubebuilder:subresource:"
	duckMarker          = "+genduck"
)

const registerWithName = "AddKnownTypeWithName"

// MayDeclareKinds reports whether DeclaredKinds can find anything in a package that holds this
// source file. If it is false for all files, the package need not be parsed for kinds.
func MayDeclareKinds(src []byte) bool {
	return slices.ContainsFunc([]string{clientMarker, rootMarker, resourceMarker, subresourceMarker}, func(marker string) bool {
		return bytes.Contains(src, []byte(marker))
	})
}

// MayRenameKinds reports whether DeclaredKinds needs more of this source file than the syntax of
// its declarations: a function that registers a type by name, or a constant from an import.
func MayRenameKinds(src []byte) bool {
	return bytes.Contains(src, []byte(registerWithName)) || importedGroupVersion.Match(src)
}

var importedGroupVersion = regexp.MustCompile(`GroupVersion\{[^}]*\w\.[A-Z]`)

// DeclaredKinds returns the API types that a package declares, keyed by "import/path.Type".
//
// An API type has object metadata and a marker that makes it a resource. Metadata alone is not
// enough: templates and duck types have it too, and stand for objects of other kinds.
func DeclaredKinds(pkg *types.Package, files []*ast.File) map[string]Kind {
	kinds := map[string]Kind{}
	for _, file := range files {
		for spec, markers := range typeMarkers(file) {
			if name := spec.Name.Name; isResource(markers) && hasObjectMeta(spec) {
				kinds[pkg.Path()+"."+name] = Kind{
					Name: name, Scope: markedScope(markers), Plural: markedPlural(markers),
					HasStatus: slices.Contains(markers, subresourceMarker+"status"),
				}
			}
		}
	}
	if len(kinds) == 0 {
		return nil
	}
	shared := packageGroupVersion(pkg, files)
	if !shared.HasGroup {
		shared.Group, shared.HasGroup = markedGroup(files)
	}
	renamed := renamedTypes(files)
	for key, kind := range kinds {
		if renamed[kind.Name] || renamed[anyType] {
			kind.Name = ""
		} else {
			kind.Group, kind.HasGroup, kind.Version = shared.Group, shared.HasGroup, shared.Version
		}
		kinds[key] = kind
	}
	return kinds
}

// typeMarkers returns the markers of each type in a file: those in all comments since the previous
// declaration, because generators also read a block that a blank line parts from the doc comment.
func typeMarkers(file *ast.File) map[*ast.TypeSpec][]string {
	byType := map[*ast.TypeSpec][]string{}
	comments := file.Comments
	markersBetween := func(from, to token.Pos) (markers []string) {
		for ; len(comments) > 0 && comments[0].Pos() < to; comments = comments[1:] {
			for _, comment := range comments[0].List {
				text := strings.TrimSpace(strings.TrimPrefix(comment.Text, "//"))
				if comment.Pos() >= from && strings.HasPrefix(text, "+") {
					markers = append(markers, text)
				}
			}
		}
		return markers
	}
	previous := file.Name.End()
	for _, decl := range file.Decls {
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.TYPE {
			for _, spec := range gen.Specs {
				if markers := markersBetween(previous, spec.Pos()); markers != nil {
					byType[spec.(*ast.TypeSpec)] = markers
				}
				previous = spec.End()
			}
		}
		previous = decl.End()
	}
	return byType
}

// SharedBy returns a Kind with the group and version of a package's types, as far as they are known. With no variable for
// those, it reads them as controller-gen does: from a marker, and from the package's name.
func SharedBy(pkg *types.Package, files []*ast.File) Kind {
	shared := packageGroupVersion(pkg, files)
	shared.Version = cmp.Or(shared.Version, pkg.Name())
	if !shared.HasGroup {
		shared.Group, shared.HasGroup = markedGroup(files)
	}
	return shared
}

func isResource(markers []string) bool {
	return !slices.Contains(markers, duckMarker) && slices.ContainsFunc(markers, func(marker string) bool {
		hasClient := marker == clientMarker || marker == nonNamespacedMarker
		describesResource := strings.HasPrefix(marker, resourceMarker) || strings.HasPrefix(marker, subresourceMarker)
		return isRoot(marker) || hasClient || describesResource
	})
}

func isRoot(marker string) bool { return marker == rootMarker || marker == rootMarker+"=true" }

var pluralMarker = regexp.MustCompile(`^\+(?:resourceName=|kubebuilder:resource:(?:.*,)?\s*path=)"?([a-z0-9.-]+)`)

func markedPlural(markers []string) string {
	for _, marker := range markers {
		if match := pluralMarker.FindStringSubmatch(marker); match != nil {
			return match[1]
		}
	}
	return ""
}

// markedGroup returns the group that a package's comment gives to the generators.
func markedGroup(files []*ast.File) (group string, found bool) {
	for _, file := range files {
		for _, comments := range file.Comments {
			for _, comment := range comments.List {
				if group, ok := strings.CutPrefix(comment.Text, "// +groupName="); ok && comment.Pos() < file.Package {
					return strings.TrimSpace(group), true
				}
			}
		}
	}
	return "", false
}

// markedScope returns the scope that markers give, which is unknown if they disagree. For a root object with none,
// controller-gen writes a namespaced CRD. +genclient alone says nothing: it outlives the client that was generated from it.
func markedScope(markers []string) Scope {
	var stated []Scope
	for _, marker := range markers {
		if marker == nonNamespacedMarker {
			stated = append(stated, ClusterScoped)
		}
		if args, ok := strings.CutPrefix(marker, resourceMarker); ok {
			for arg := range strings.SplitSeq(args, ",") {
				if value, ok := strings.CutPrefix(strings.TrimSpace(arg), "scope="); ok {
					stated = append(stated, Scope(strings.Trim(value, "\"`")))
				}
			}
		}
	}
	switch stated = slices.Compact(stated); {
	case len(stated) == 0 && slices.ContainsFunc(markers, isRoot):
		return Namespaced
	case len(stated) == 1 && (stated[0] == Namespaced || stated[0] == ClusterScoped):
		return stated[0]
	}
	return ""
}

func hasObjectMeta(spec *ast.TypeSpec) bool {
	fields, ok := spec.Type.(*ast.StructType)
	return ok && slices.ContainsFunc(fields.Fields.List, func(field *ast.Field) bool {
		return len(field.Names) == 0 && strings.HasSuffix(types.ExprString(field.Type), "ObjectMeta")
	})
}

// anyType stands for a registered object whose type the syntax does not show.
const anyType = "*"

// renamedTypes returns the types that the files register under a kind given by hand.
func renamedTypes(files []*ast.File) map[string]bool {
	renamed := map[string]bool{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || len(call.Args) != 2 {
				continue
			}
			if sel, ok := call.Fun.(*ast.SelectorExpr); ok && sel.Sel.Name == registerWithName {
				renamed[literalType(call.Args[1])] = true
			}
		}
	}
	return renamed
}

func literalType(expr ast.Expr) string {
	if address, ok := expr.(*ast.UnaryExpr); ok {
		if literal, ok := address.X.(*ast.CompositeLit); ok {
			return types.ExprString(literal.Type)
		}
	}
	return anyType
}
