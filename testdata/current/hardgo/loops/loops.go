// Package loops passes values through range over func, jumps and cycles of phi nodes.
package loops

import (
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"fixtures.example/current/hardgo/sinks"
)

func twice(yield func(int) bool) { _ = yield(0) && yield(1) }

func RangeBody() {
	ns := "kube-system" // want "kube-system"
outer:
	for i := range twice {
		for j := range twice {
			switch {
			case i < j:
				continue outer
			case i > j:
				goto done
			}
			sinks.Lock(ns)
		}
	}
done:
}

func namespaces(yield func(string) bool) {
	_ = yield("apps") && yield("kube-system") // want "kube-system"
}

func Yielded() {
	for ns := range namespaces {
		sinks.Lock(ns)
	}
}

func SentInRangeBody(c controller.Controller) {
	fed := make(chan event.GenericEvent)
	unfed := make(chan event.GenericEvent) // want "never sent on"
	for i := range twice {
		defer sinks.Watch(c, unfed)
		if i > 0 {
			fed <- event.GenericEvent{}
			break
		}
	}
	sinks.Watch(c, fed)
}

func Rotation(rounds int) {
	a, b, c := "one", "two", "kube-system" // want "kube-system"
	for range rounds {
		a, b, c = b, c, a
	}
	sinks.Lock(a)
}

// Irreducible has a loop with two entries.
func Irreducible(ctl controller.Controller, again func() bool) {
	var a, b chan event.GenericEvent
	a = make(chan event.GenericEvent) // want "never sent on"
	b = a
	if again() {
		goto second
	}
first:
	a, b = b, a
second:
	a, b = b, a
	if again() {
		goto first
	}
	sinks.Watch(ctl, a)
}
