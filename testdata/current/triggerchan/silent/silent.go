// Package silent holds channels that are wired in unusual ways, or go out of sight.
package silent

import (
	"context"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

func poke(wake chan<- event.GenericEvent) { wake <- event.GenericEvent{Object: &corev1.Pod{}} }

func watch(c controller.Controller, wake <-chan event.GenericEvent) error {
	return c.Watch(source.Channel(wake, &handler.EnqueueRequestForObject{}))
}

func Receiver(handle func(string)) {
	events := make(chan event.GenericEvent)
	go poke(events)
	for e := range events {
		handle(e.Object.GetName())
	}
}

func Debouncer(ctx context.Context, c controller.Controller) error {
	raw, calm := make(chan event.GenericEvent), make(chan event.GenericEvent)
	go poke(raw)
	go func() {
		for {
			select {
			case e := <-raw:
				time.Sleep(time.Second)
				calm <- e
			case <-ctx.Done():
				return
			}
		}
	}()
	return watch(c, calm)
}

type router struct {
	byKind map[string]chan event.GenericEvent
}

func (r *router) route(kind string) chan event.GenericEvent {
	out := make(chan event.GenericEvent)
	r.byKind[kind] = out
	return out
}

func (r *router) run(in <-chan event.GenericEvent) {
	for e := range in {
		r.byKind[e.Object.GetObjectKind().GroupVersionKind().Kind] <- e
	}
}

func Router(c controller.Controller, in <-chan event.GenericEvent) error {
	r := &router{byKind: map[string]chan event.GenericEvent{}}
	go r.run(in)
	return watch(c, r.route("Pod"))
}

func ReturnsSource() source.Source {
	wake := make(chan event.GenericEvent)
	go poke(wake)
	return source.Channel(wake, &handler.EnqueueRequestForObject{})
}

func ReturnsSendEnd(c controller.Controller) (chan<- event.GenericEvent, error) {
	wake := make(chan event.GenericEvent)
	return wake, watch(c, wake)
}

type Owner struct{ Wake chan event.GenericEvent }

func ReturnsOwner(c controller.Controller) (*Owner, error) {
	o := &Owner{Wake: make(chan event.GenericEvent)}
	return o, watch(c, o.Wake)
}

func IntoSyncMap(c controller.Controller, registry *sync.Map) error {
	wake := make(chan event.GenericEvent)
	registry.Store("pods", wake)
	return watch(c, wake)
}

func IntoCallback(c controller.Controller, subscribe func(chan<- event.GenericEvent)) error {
	wake := make(chan event.GenericEvent)
	subscribe(wake)
	return watch(c, wake)
}

// OtherElement is no channel of generic events.
func OtherElement() {
	done := make(chan struct{}, 1)
	done <- struct{}{}
}
