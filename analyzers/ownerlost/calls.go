package ownerlost

import (
	"strings"

	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// statusKeepsOwners reports whether a write to the status of a Go type's objects may store their
// owner references too. For most built-in kinds, the server resets only the spec.
func statusKeepsOwners(goType string) bool {
	kind, isBuiltin := kinds.BuiltinKind(goType)
	mayBeAnyKind := goType == "" || strings.HasPrefix(goType, kube.MetaV1)
	return mayBeAnyKind || isBuiltin && kind.Name != "Pod"
}
