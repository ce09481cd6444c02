package ownerscope

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
)

// checksScope reports whether an Own event is from a function that fails on an owner out of reach.
func checksScope(own *summary.Event) bool { return slices.Contains(kube.CheckingSetters, own.Name) }
