package graph

import (
	"go/ast"
	"strings"
)

// MarkerPrefix starts a comment from which controller-gen writes a rule of a role.
const MarkerPrefix = "+kubebuilder:rbac"

// A MarkerComment is a marker in its file.
type MarkerComment struct {
	Comment *ast.Comment
	Text    string // after the prefix
	Dropped string // see Marker
}

// MarkersIn returns the markers of a file.
func MarkersIn(file *ast.File) (markers []MarkerComment) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			line, isLine := strings.CutPrefix(comment.Text, "//")
			if text, ok := strings.CutPrefix(strings.TrimSpace(line), MarkerPrefix); ok && isLine {
				markers = append(markers, MarkerComment{comment, text, whyDropped(file, group)})
			}
		}
	}
	return markers
}

// whyDropped says why controller-gen takes a comment for part of a declaration, and not of the package.
func whyDropped(file *ast.File, group *ast.CommentGroup) string {
	for _, decl := range file.Decls {
		var doc *ast.CommentGroup
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			doc = decl.Doc
		case *ast.GenDecl:
			doc = decl.Doc
		}
		if _, isFunc := decl.(*ast.FuncDecl); isFunc && decl.Pos() < group.Pos() && group.Pos() < decl.End() {
			return "inside a function"
		} else if doc == group {
			return "in the doc comment of a declaration"
		} else if decl.Pos() < group.Pos() && group.Pos() < decl.End() && documentsField(decl, group) {
			return "in the doc comment of a field"
		}
	}
	return ""
}

func documentsField(decl ast.Decl, group *ast.CommentGroup) bool {
	for node := range ast.Preorder(decl) {
		if field, ok := node.(*ast.Field); ok && field.Doc == group {
			return true
		}
	}
	return false
}
