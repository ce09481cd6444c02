// Package triggerchan uses source.Channel as a struct, attached by WatchesRawSource and Watch.
package triggerchan

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type addon struct{ wake chan event.GenericEvent }

func (*addon) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func (a *addon) setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&corev1.Pod{}).
		WatchesRawSource(&source.Channel{Source: a.wake}, &handler.EnqueueRequestForObject{}).
		Complete(a)
}

func poke(wake chan<- event.GenericEvent) { wake <- event.GenericEvent{Object: &corev1.Pod{}} }

func Fed(mgr ctrl.Manager) error {
	a := &addon{wake: make(chan event.GenericEvent)}
	go poke(a.wake)
	return a.setup(mgr)
}

func Unfed(mgr ctrl.Manager) error {
	a := &addon{wake: make(chan event.GenericEvent)} // want "never sent on"
	return a.setup(mgr)
}

func Nil(mgr ctrl.Manager) error {
	a := &addon{} // want "nil when"
	return a.setup(mgr)
}

func WatchFed(c controller.Controller) error {
	wake := make(chan event.GenericEvent)
	go poke(wake)
	return c.Watch(&source.Channel{Source: wake, DestBufferSize: 4}, &handler.EnqueueRequestForObject{})
}

func WatchUnfed(c controller.Controller) error {
	wake := make(chan event.GenericEvent) // want "never sent on"
	return c.Watch(&source.Channel{Source: wake}, &handler.EnqueueRequestForObject{})
}

func SourceDropped() int {
	wake := make(chan event.GenericEvent) // want "never watched"
	src := &source.Channel{Source: wake}
	go poke(wake)
	return src.DestBufferSize
}

func ReturnsSource() source.Source {
	wake := make(chan event.GenericEvent)
	go poke(wake)
	return &source.Channel{Source: wake}
}
