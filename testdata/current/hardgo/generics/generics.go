// Package generics passes values through generic functions, types, aliases and type sets.
package generics

import (
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"fixtures.example/current/hardgo/sinks"
)

func same[T any](v T) T { return v }

func Function() {
	sinks.Lock(same("kube-system")) // want "kube-system"
	sinks.Lock(same("apps"))
	println(same("kube-system"))
}

type box[T any] struct{ value T }

func (b *box[T]) put(v T) { b.value = v }
func (b *box[T]) get() T  { return b.value }

func Type(c controller.Controller) {
	var fed, unfed box[chan event.GenericEvent]
	fed.put(make(chan event.GenericEvent))
	unfed.put(make(chan event.GenericEvent)) // want "never sent on"
	sinks.Watch(c, fed.get())
	sinks.Watch(c, unfed.get())
	fed.get() <- event.GenericEvent{}
}

type crate[T any] = box[T]

func Alias() {
	b := crate[string]{value: "kube-system"} // want "kube-system"
	sinks.Lock(b.get())
}

type sendable[E any] interface{ ~chan E | ~chan<- E }

type receivable[E any] interface{ ~chan E | ~<-chan E }

func send[E any, C sendable[E]](ch C, e E) { ch <- e }

func receive[E any, C receivable[E]](ch C) E { return <-ch }

// capacity's type set has no core type.
func capacity[C chan<- event.GenericEvent | <-chan event.GenericEvent](ch C) int { return cap(ch) }

func MixedDirections(c controller.Controller) int {
	fed := make(chan event.GenericEvent)
	sinks.Watch(c, fed)
	go send(fed, event.GenericEvent{})

	received := make(chan event.GenericEvent)
	go send(received, event.GenericEvent{})
	receive[event.GenericEvent](received)

	unfed := make(chan event.GenericEvent) // want "never sent on"
	sinks.Watch(c, unfed)
	return capacity[<-chan event.GenericEvent](unfed)
}

type namespace string

func plain[S ~string](s S) string { return string(s) }

func Conversion() {
	sinks.Lock(plain[namespace]("kube-system")) // want "kube-system"
}
