package nildependency

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
)

// wired holds the reconcilers that no unknown code sees before they run. A reconciler that embeds its
// client often passes itself to libraries as one, and they do not fill its fields.
type wired []*domain.Atom

func wiredIn(body *flow.FuncInfo) wired {
	var reconcilers wired
	for e := range body.Of(kube.Register) {
		registered := events.RegisterOf(e)
		r, isInSight := registered.Reconciler.Only(), registered.Content.All(func(content domain.Ref) bool { return !content.IsUnknown() })
		if r != nil && isInSight && !body.IsExposedBeforeCallbacks(r) {
			reconcilers = append(reconcilers, r)
		}
	}
	return reconcilers
}

// trust returns v without what unknown code may have stored in a wired reconciler.
func (w wired) trust(v domain.Value) domain.Value {
	if len(w) == 0 {
		return v
	}
	return domain.Value{Refs: slices.DeleteFunc(slices.Clone(v.Refs), func(r domain.Ref) bool {
		return r.Root.Kind == domain.Havoc && slices.Contains(w, r.Root.Parent)
	})}
}

// rulesOut reports whether a guard fails, given that same trust.
func (w wired) rulesOut(guard summary.Guard) bool {
	guard.Value = w.trust(guard.Value)
	return guard.Fails()
}
