package graph

import (
	"go/ast"

	"github.com/kubevet/kubevet/internal/kube/marker"
)

// MarkersIn returns the markers of a file.
func MarkersIn(file *ast.File) []marker.Comment { return marker.In(file) }
