// Package unfed holds channels that are watched and never sent on.
package unfed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

func Local(c controller.Controller) error {
	wake := make(chan event.GenericEvent) // want "never sent on"
	return c.Watch(source.Channel(wake, &handler.EnqueueRequestForObject{}))
}

func LocalFed(c controller.Controller) error {
	wake := make(chan event.GenericEvent)
	go func() { wake <- event.GenericEvent{Object: &corev1.Pod{}} }()
	return c.Watch(source.Channel(wake, &handler.EnqueueRequestForObject{}))
}

func Typed(c controller.Controller) error {
	pods := make(chan event.TypedGenericEvent[*corev1.Pod]) // want "never sent on"
	return c.Watch(source.TypedChannel(pods, &handler.TypedEnqueueRequestForObject[*corev1.Pod]{}))
}

func TypedFed(ctx context.Context, c controller.Controller) error {
	pods := make(chan event.TypedGenericEvent[*corev1.Pod])
	go func() {
		select {
		case pods <- event.TypedGenericEvent[*corev1.Pod]{Object: &corev1.Pod{}}:
		case <-ctx.Done():
		}
	}()
	return c.Watch(source.TypedChannel(pods, &handler.TypedEnqueueRequestForObject[*corev1.Pod]{}))
}

func OnlyClosed(ctx context.Context, c controller.Controller) error {
	wake := make(chan event.GenericEvent) // want "never sent on"
	go func() {
		<-ctx.Done()
		close(wake)
	}()
	return c.Watch(source.Channel(wake, &handler.EnqueueRequestForObject{}))
}

// forwarder is an event handler that passes each event on to another controller.
type forwarder struct {
	handler.Funcs
	next chan<- event.GenericEvent
}

func (f *forwarder) Generic(_ context.Context, e event.GenericEvent, _ workqueue.TypedRateLimitingInterface[ctrl.Request]) {
	f.next <- e
}

func newForwarder(next chan<- event.GenericEvent) handler.EventHandler { return &forwarder{next: next} }

// Relay feeds the second channel from the first one's handler. Nothing feeds the first.
func Relay(c controller.Controller) error {
	first := make(chan event.GenericEvent) // want "never sent on"
	second := make(chan event.GenericEvent)
	if err := c.Watch(source.Channel(first, newForwarder(second))); err != nil {
		return err
	}
	return c.Watch(source.Channel(second, &handler.EnqueueRequestForObject{}))
}

type idle struct{ wake chan event.GenericEvent }

func (*idle) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil }

func (r *idle) setup(mgr ctrl.Manager) error {
	r.wake = make(chan event.GenericEvent) // want "never sent on"
	return ctrl.NewControllerManagedBy(mgr).
		For(&corev1.Pod{}).
		WatchesRawSource(source.Channel(r.wake, &handler.EnqueueRequestForObject{})).
		Complete(r)
}

// MadeBySetup has a channel that is not nil, whatever the literal says, and still needs a sender.
func MadeBySetup(mgr ctrl.Manager) error { return (&idle{wake: nil}).setup(mgr) }

type retrier struct{ wake chan event.GenericEvent }

func (r *retrier) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	go func() { r.wake <- event.GenericEvent{Object: &corev1.Pod{}} }()
	return ctrl.Result{}, nil
}

func (r *retrier) setup(mgr ctrl.Manager) error {
	r.wake = make(chan event.GenericEvent)
	return ctrl.NewControllerManagedBy(mgr).
		For(&corev1.Pod{}).
		WatchesRawSource(source.Channel(r.wake, &handler.EnqueueRequestForObject{})).
		Complete(r)
}

func FedByReconcile(mgr ctrl.Manager) error { return (&retrier{wake: nil}).setup(mgr) }
