// Package declarations passes values through blank, repeated and bodiless functions, and package unsafe.
package declarations

import (
	"unsafe"

	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"fixtures.example/current/hardgo/sinks"
)

// Blank functions can never run. Several may share the name.
func _() { sinks.Lock("apps") }
func _() { sinks.Lock("tools") }

type elector struct {
	_  string
	_  chan event.GenericEvent
	ns string
}

func (e elector) _() { sinks.Lock(e.ns) }
func (e elector) _() {}

func BesideBlanks() {
	e := elector{ns: "kube-system"} // want "kube-system"
	sinks.Lock(e.ns)
}

func init() { sinks.Lock("apps") }

func init() {
	sinks.Lock("kube-system") // want "kube-system"
}

// external has no body, so it may send.
func external(wake chan event.GenericEvent)

func Bodiless(c controller.Controller) {
	lent := make(chan event.GenericEvent)
	external(lent)
	sinks.Watch(c, lent)

	unfed := make(chan event.GenericEvent) // want "never sent on"
	sinks.Watch(c, unfed)
}

func Unsafe(c controller.Controller, keep func(unsafe.Pointer)) uintptr {
	hidden := make(chan event.GenericEvent)
	keep(unsafe.Pointer(&hidden))
	sinks.Watch(c, hidden)

	ns := "kube-system" // want "kube-system"
	_ = unsafe.String(unsafe.StringData(ns), len(ns))
	sinks.Lock(ns)
	return unsafe.Sizeof(ns)
}
