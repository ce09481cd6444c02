package driver

import (
	"fmt"
	"go/token"

	"github.com/kubevet/kubevet/internal/kube/shape"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// This file brings what a project's CRDs say into a run, and takes out the types that they are compared with.

// awaitServed adds the CRDs to the options of the cache. They change no fact, so the outcomes of dependencies stay shared.
func (r *run) awaitServed() {
	if r.cfg.Served == nil {
		return
	}
	if r.served = r.cfg.Served(); r.cache != nil && len(r.served) > 0 {
		r.cache.options = newHasher().key(r.cache.options).strings(fmt.Sprintf("%#v", r.served)).sum()
	}
}

func (r *run) serve(core any) {
	if result, ok := core.(*facts.Result); ok && result != nil {
		result.Serve(r.served)
	}
}

// shapesOf returns nil for a package of a released module.
func shapesOf(fset *token.FileSet, n *node, u *unit) *shape.Package {
	if n.Module == nil || u.info == nil {
		return nil
	}
	if isReplaced := n.Module.Replace != nil && n.Module.Replace.Version == ""; n.Module.Version != "" && !isReplaced {
		return nil
	}
	shapes := shape.Describe(fset, u.types, u.files, u.info)
	if shapes != nil {
		shapes.Dir = n.Dir
	}
	return shapes
}
