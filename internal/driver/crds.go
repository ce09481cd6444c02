package driver

import (
	"go/token"

	"github.com/kubevet/kubevet/internal/kube/shape"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// This file brings what a project's CRDs say into a run, and takes out the types that they are compared with.

// serve waits for the CRDs. They change no fact, so dependencies are analysed meanwhile, and their outcomes stay shared.
func (r *run) serve(core any) {
	if result, ok := core.(*facts.Result); ok && result != nil {
		result.Serve(r.cfg.Served())
	}
}

// shapesOf returns nil for a package of a released module.
func shapesOf(fset *token.FileSet, n *node, u *unit) *shape.Package {
	if n.Module == nil || u.info == nil || n.isReleased() {
		return nil
	}
	shapes := shape.Describe(fset, u.types, u.files, u.info)
	if shapes != nil {
		shapes.Dir = n.Dir
	}
	return shapes
}
