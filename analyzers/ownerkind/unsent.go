package ownerkind

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/object"
)

// isNeverSent reports whether a reference that is read from its owner goes only to objects of which nothing but the status
// is written afterwards. The server never sees it then, and other rules report that.
func (r reference) isNeverSent() bool {
	isOfOwner := func(uid domain.Ref) bool {
		return slices.ContainsFunc(slices.Concat(r.kind().Refs, r.apiVersion().Refs), func(field domain.Ref) bool { return field.Root == uid.Root })
	}
	var unsent []*summary.Event
	for _, o := range object.In(r.pass, r.body) {
		for _, own := range o.Steps.Of(object.Own, object.Metadata) {
			if o.IsLeftOut(own) {
				unsent = append(unsent, own.Event)
			}
		}
	}
	isUsed := false
	for set := range r.body.Of(kube.SetOwners) {
		if slices.ContainsFunc(events.OwnersOf(set).UIDs.Refs, isOfOwner) {
			if isUsed = true; !slices.Contains(unsent, set) {
				return false
			}
		}
	}
	return isUsed
}
