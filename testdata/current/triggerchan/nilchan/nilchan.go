// Package nilchan holds channels that are nil when they are watched.
package nilchan

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type addon struct {
	name string
	wake chan event.GenericEvent
}

func (*addon) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func (a *addon) setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named(a.name).
		WatchesRawSource(source.Channel(a.wake, &handler.EnqueueRequestForObject{})).
		Complete(a)
}

func (a *addon) setupIfSet(mgr ctrl.Manager) error {
	b := ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{})
	if a.wake != nil {
		b = b.WatchesRawSource(source.Channel(a.wake, &handler.EnqueueRequestForObject{}))
	}
	return b.Complete(a)
}

func (a *addon) setupWithPlaceholder(mgr ctrl.Manager) error {
	if a.wake == nil {
		a.wake = make(chan event.GenericEvent)
	}
	return a.setup(mgr)
}

func (a *addon) poke() { a.wake <- event.GenericEvent{Object: &corev1.Pod{}} }

func LeftOut(mgr ctrl.Manager) error {
	dns := &addon{name: "dns", wake: make(chan event.GenericEvent)}
	if err := dns.setup(mgr); err != nil {
		return err
	}
	go dns.poke()

	proxy := &addon{name: "proxy"} // want "nil when"
	return proxy.setup(mgr)
}

func MadeTooLate(mgr ctrl.Manager, wake chan event.GenericEvent) error {
	a := &addon{name: "late"} // want "nil when"
	err := a.setup(mgr)
	a.wake = wake
	return err
}

func MadeInTime(mgr ctrl.Manager, wake chan event.GenericEvent) error {
	a := &addon{name: "early"}
	a.wake = wake
	return a.setup(mgr)
}

func Variable(c controller.Controller) error {
	var wake chan event.GenericEvent
	return c.Watch(source.Channel(wake, &handler.EnqueueRequestForObject{})) // want "nil when"
}

func Guarded(mgr ctrl.Manager) error { return (&addon{name: "guarded"}).setupIfSet(mgr) }

func Placeholder(mgr ctrl.Manager) error { return (&addon{name: "spare"}).setupWithPlaceholder(mgr) }
