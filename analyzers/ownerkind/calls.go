package ownerkind

import (
	"go/types"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// isUncachedTypeMeta reports whether a is a field of the TypeMeta that a client with no cache leaves empty.
func isUncachedTypeMeta(a *domain.Atom) bool {
	return a.Root.Label == kube.UncachedClient && a.Kind == domain.Field && a.Parent.Name == kube.TypeMetaField
}

// makesController reports whether a function returns a reference with Controller set.
func makesController(callee types.Object) bool {
	fn, ok := callee.(*types.Func)
	return ok && model.FuncName(fn) == kube.MetaV1+".NewControllerRef"
}
