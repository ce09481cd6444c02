// Package unwatched holds channels that are sent on and never watched.
package unwatched

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

func poke(wake chan<- event.GenericEvent) { wake <- event.GenericEvent{Object: &corev1.Pod{}} }

func Local() {
	wake := make(chan event.GenericEvent, 8) // want "never watched"
	go poke(wake)
}

func SourceDropped() {
	wake := make(chan event.GenericEvent, 8) // want "never watched"
	_ = source.Channel(wake, &handler.EnqueueRequestForObject{})
	go poke(wake)
}

func SourceWatched(c controller.Controller) error {
	wake := make(chan event.GenericEvent, 8)
	src := source.Channel(wake, &handler.EnqueueRequestForObject{})
	go poke(wake)
	return c.Watch(src)
}

type sender struct{ peers chan event.GenericEvent }

func (s *sender) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	poke(s.peers)
	return ctrl.Result{}, nil
}

type installer struct {
	peers  chan event.GenericEvent
	shared source.Source
}

func (i *installer) install(mgr ctrl.Manager) error {
	c, err := controller.New("peers", mgr, controller.Options{Reconciler: &sender{peers: i.peers}})
	if err != nil {
		return err
	}
	if i.shared != nil {
		return c.Watch(source.Channel(i.peers, &handler.EnqueueRequestForObject{}))
	}
	return nil
}

func GuardNeverSet(mgr ctrl.Manager) error {
	peers := make(chan event.GenericEvent, 8) // want "never watched"
	i := installer{peers: peers}
	return i.install(mgr)
}

func GuardSet(mgr ctrl.Manager, shared source.Source) error {
	peers := make(chan event.GenericEvent, 8)
	i := installer{peers: peers, shared: shared}
	return i.install(mgr)
}

// Replaced watches the channel that the field held when it was wrapped, and sends on its successor.
func Replaced(c controller.Controller) error {
	s := &sender{}
	s.peers = make(chan event.GenericEvent) // want "never sent on"
	src := source.Channel(s.peers, &handler.EnqueueRequestForObject{})
	s.peers = make(chan event.GenericEvent) // want "never watched"
	poke(s.peers)
	return c.Watch(src)
}
