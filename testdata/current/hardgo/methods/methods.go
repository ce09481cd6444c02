// Package methods passes values through method values, method expressions and embedded aliases.
package methods

import (
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"fixtures.example/current/hardgo/sinks"
)

type elector struct{ ns string }

func (e elector) lock() { sinks.Lock(e.ns) }

func Bound() {
	lock := elector{ns: "kube-system"}.lock // want "kube-system"
	lock()
}

func Expression() {
	lock := (*elector).lock
	lock(&elector{ns: "kube-system"}) // want "kube-system"
}

func BoundInterface() {
	var l interface{ lock() } = elector{ns: "kube-system"} // want "kube-system"
	lock := l.lock
	lock()
}

type waker struct{ wake chan event.GenericEvent }

func (w *waker) poke()                         { w.wake <- event.GenericEvent{} }
func (w *waker) watch(c controller.Controller) { sinks.Watch(c, w.wake) }

func run(f func()) { go f() }

func BoundSender(c controller.Controller) {
	fed := &waker{wake: make(chan event.GenericEvent)}
	unfed := &waker{wake: make(chan event.GenericEvent)} // want "never sent on"
	fed.watch(c)
	unfed.watch(c)
	run(fed.poke)
}

type (
	candidate    = elector
	wakerPointer = *waker
)

type operator struct {
	candidate
	wakerPointer
}

func EmbeddedAliases(c controller.Controller) {
	o := operator{
		candidate{ns: "kube-system"},                // want "kube-system"
		&waker{wake: make(chan event.GenericEvent)}, // want "never sent on"
	}
	o.lock()
	o.watch(c)
}
