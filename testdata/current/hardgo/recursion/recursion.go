// Package recursion passes values through recursive functions and types.
package recursion

import (
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"fixtures.example/current/hardgo/sinks"
)

func even(n int, ns string) string {
	if n == 0 {
		return ns
	}
	return odd(n-1, ns)
}

func odd(n int, ns string) string { return even(n-1, ns) }

func Mutual(n int) {
	sinks.Lock(odd(n, "kube-system")) // want "kube-system"
}

type node struct {
	next *node
	wake chan event.GenericEvent
}

func (n *node) wakeAll() {
	if n != nil {
		n.wake <- event.GenericEvent{}
		n.next.wakeAll()
	}
}

func List(c controller.Controller) {
	tail := &node{wake: make(chan event.GenericEvent)}
	head := &node{next: tail, wake: make(chan event.GenericEvent)}
	sinks.Watch(c, head.wake)
	sinks.Watch(c, tail.wake)
	head.wakeAll()
}

func Ring(c controller.Controller) {
	n := &node{wake: make(chan event.GenericEvent)} // want "never sent on"
	n.next = n
	sinks.Watch(c, n.next.next.wake)
}

type scope interface {
	parent() scope
	namespace() string
}

type root struct{ ns string }

func (r *root) parent() scope     { return r }
func (r *root) namespace() string { return r.ns }

func Interface() {
	var s scope = &root{ns: "kube-system"} // want "kube-system"
	sinks.Lock(s.parent().namespace())
}

type (
	pointer *pointer
	slice   []slice
	table   map[string]table
	step    func() step
	pipe    chan pipe
)

type knot struct {
	p  pointer
	s  slice
	t  table
	f  step
	c  pipe
	ns string
}

func Knots() {
	k := knot{ns: "kube-system"} // want "kube-system"
	k.p = &k.p
	k.s = slice{k.s}
	k.t = table{"self": k.t}
	k.f = func() step { return k.f }
	k.c = make(pipe, 1)
	k.c <- k.c
	for range 3 {
		k.p, k.f = **k.p, k.f()
	}
	sinks.Lock(k.ns)
}
