package events

import (
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube"
)

// IsFetched reports whether a is the content of an object that was read from the server.
func IsFetched(a *domain.Atom) bool { return a.Label == kube.Fetched || a.Label == kube.FetchedBare }

// ObjectOf returns the one object that pointers point to, or to whose ObjectMeta they point, or nil.
func ObjectOf(pointers domain.Value) *domain.Atom {
	var object *domain.Atom
	for _, r := range pointers.Refs {
		a := r.Atom
		if a.Kind == domain.FieldAddr && a.FieldName() == "ObjectMeta" {
			a = a.Parent
		}
		if a.IsZero() {
			continue
		}
		if object != nil {
			return nil
		}
		object = a
	}
	return object
}
