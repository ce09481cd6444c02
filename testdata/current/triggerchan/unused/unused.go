// Package unused holds a channel that is made and then forgotten.
package unused

import (
	"sync"

	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
)

type reconciler struct {
	name    string
	updates chan event.GenericEvent
}

func newReconciler() *reconciler {
	return &reconciler{
		name:    "zones",
		updates: make(chan event.GenericEvent, 10), // want "never used"
	}
}

func (*reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func Setup(mgr ctrl.Manager) error {
	r := newReconciler()
	return ctrl.NewControllerManagedBy(mgr).Named(r.name).For(&corev1.Node{}).Complete(r)
}

// exporter is handed to code that is out of sight, which cannot reach its unexported fields.
type exporter struct{ idle, heard chan event.GenericEvent }

func (e *exporter) Next() event.GenericEvent { return <-e.heard }

func Publish(registry *sync.Map) {
	registry.Store("exporter", &exporter{
		idle:  make(chan event.GenericEvent), // want "never used"
		heard: make(chan event.GenericEvent),
	})
}
