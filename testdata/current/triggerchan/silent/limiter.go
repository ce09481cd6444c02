package silent

import (
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type announcingLimiter struct {
	workqueue.TypedRateLimiter[ctrl.Request]
	done chan event.GenericEvent
}

func (l *announcingLimiter) Forget(ctrl.Request) { l.done <- event.GenericEvent{} }

// SentByRateLimiter is fed by code that the controller's queue calls.
func SentByRateLimiter(mgr ctrl.Manager, r reconcile.Reconciler) error {
	done := make(chan event.GenericEvent, 1)
	return ctrl.NewControllerManagedBy(mgr).Named("limited").
		WithOptions(controller.Options{RateLimiter: &announcingLimiter{done: done}}).
		WatchesRawSource(source.Channel(done, &handler.EnqueueRequestForObject{})).Complete(r)
}
