package sharedowner

import (
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/wiring"
)

// isJointlyOwned reports whether each owner adds itself to the object, also where it exists already.
// The object then lives until its last owner is gone.
func isJointlyOwned(pass *wiring.Pass, body *flow.FuncInfo, create *summary.Event) bool {
	for own := range body.Of(kube.Own) {
		if sharesChild(own) && events.CreationOf(create).Carries(events.OwnershipOf(own)) &&
			(mayUpdate(create) || updatesChild(pass, own.Origin)) {
			return true
		}
	}
	return false
}

// updatesChild reports whether some function updates the object that is given an owner at origin.
// Reconcile does not see the writes of an object that a helper keeps to itself.
func updatesChild(pass *wiring.Pass, origin domain.Pos) bool {
	for _, body := range pass.Flow.Funcs {
		for own := range body.Of(kube.Own) {
			if own.Origin != origin {
				continue
			}
			for save := range body.Of(kube.Save) {
				if mayUpdate(save) && save.Subject().Overlaps(events.OwnershipOf(own).Child) {
					return true
				}
			}
		}
	}
	return false
}
