package leaselost

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
)

// loopsOnContext reports whether a context can stop a Loop.
func loopsOnContext(loop *summary.Event) bool {
	return slices.ContainsFunc(loop.Subject().Refs, func(r domain.Ref) bool { return r.Name == kube.DoneChannel })
}
