package leaselost

import (
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
)

// loopsOnContext reports whether a context can stop a Loop.
func loopsOnContext(loop *summary.Event) bool {
	return slices.ContainsFunc(loop.Subject().Refs, func(r domain.Ref) bool { return r.Name == kube.DoneChannel })
}

// isStopSignal reports whether values of a type serve to stop work without a channel.
func isStopSignal(t types.Type) bool {
	return slices.Contains([]string{"context.CancelFunc", "context.CancelCauseFunc", "sync/atomic.Bool"}, model.TypeName(t))
}
