package sharedconfig

import (
	"fmt"
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/kube/restconfig"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// checkManaged reports a write by a reconciler or a webhook to the very config that a manager was built from.
func checkManaged(pass *wiring.Pass, body *flow.FuncInfo, write *summary.Event) {
	pointer := events.AccessOf(write).Pointer
	if !kube.ServesRequests(write.Entry) || pointer.Only() == nil || isLentInCallee(write) {
		return
	}
	for manage := range body.Of(kube.ManageConfig) {
		// A callee that has both events is judged by itself.
		isFirstToKnow := manage.Pos != write.Pos
		if isFirstToKnow && manage.Subject().Only() == pointer.Only() && isHarmful(body, write) {
			field, _ := restconfig.FieldOf(write)
			pass.Report(report.Finding{
				Pos: pass.Flow.Local(write.Origin, write.Pos),
				Message: fmt.Sprintf("%s is written to a shared config: the manager at %s holds the same pointer, and so does each later "+
					"call of %s; write to a rest.CopyConfig of it", field, pass.Where(manage.Origin), write.Entry),
				Claims: report.Claims("shared", field.String()),
				Trace: pass.Trace(wiring.At(manage.Origin, "the manager is given the config"), pointer.Refs[0].Hops(), write.Calls(),
					wiring.At(write.Origin, field.String()+" is written")),
			})
		}
	}
}

// isLentInCallee reports whether a callee has the config from a getter. The write is judged where that is called.
func isLentInCallee(write *summary.Event) bool {
	inner := write.InCallee()
	isReturn := func(hop domain.Hop) bool { return hop.Action == domain.ReturnedBy }
	return inner != nil && slices.ContainsFunc(events.AccessOf(inner).Pointer.Refs, func(pointer domain.Ref) bool {
		return isClusterConfig(pointer.Atom) || slices.ContainsFunc(pointer.Hops(), isReturn)
	})
}
