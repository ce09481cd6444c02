// Package literals passes values through new(expr) and the ways in which a struct literal is stored.
package literals

import (
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"fixtures.example/current/hardgo/sinks"
)

func NewOfConstant() {
	ns := new("kube-system") // want "kube-system"
	sinks.Lock(*ns)
}

func NewOfChannel(c controller.Controller) {
	wake := new(make(chan event.GenericEvent)) // want "never sent on"
	sinks.Watch(c, *wake)
}

type election struct{ ns, name string }

type settings struct {
	election election
	spare    *election
}

func Nested() {
	s := settings{
		election: election{ns: "kube-system"}, // want "kube-system"
		spare:    &election{name: "kube-system"},
	}
	sinks.Lock(s.election.ns)
	sinks.Lock(s.spare.ns)
}

func NewOfLiteral() {
	e := new(election{ns: "kube-system"}) // want "kube-system"
	sinks.Lock(e.ns)
}

// Swapped reads the old struct while it builds the new one.
func Swapped() {
	e := &election{ns: "apps", name: "kube-system"} // want "kube-system"
	*e = election{ns: e.name, name: e.ns}
	sinks.Lock(e.ns)
}

// Reset clears the field that its second literal leaves out.
func Reset() {
	e := &election{ns: "kube-system"}
	*e = election{name: "lock"}
	sinks.Lock(e.ns)
}

func Elided() {
	all := map[string][1]*election{"first": {{ns: "kube-system"}}} // want "kube-system"
	sinks.Lock(all["first"][0].ns)
}
