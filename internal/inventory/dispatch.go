package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// A dispatcher reaches a method when a type that has it is put in an interface, and it is called through one that the
// type satisfies. The two may be met in either order.
type dispatcher struct {
	program *program
	call    func(s *site, function string)

	boxed    map[string]bool
	having   map[string][]map[string]string // the method sets of those types, by each method
	invoking map[string][]invocation
	passedOn map[promotion]bool
}

// An invocation is a call through an interface with these methods.
type invocation struct {
	*site
	needs []string
}

// A promotion is a call that goes on to the method of an embedded interface.
type promotion struct {
	*site
	method string
}

func newDispatcher(p *program, call func(*site, string)) *dispatcher {
	return &dispatcher{
		program: p, call: call,
		boxed: map[string]bool{}, having: map[string][]map[string]string{}, invoking: map[string][]invocation{}, passedOn: map[promotion]bool{},
	}
}

func (d *dispatcher) invoke(i invocation) {
	d.invoking[i.Method] = append(d.invoking[i.Method], i)
	for _, methods := range d.having[i.Method] {
		d.dispatch(i, methods)
	}
}

func (d *dispatcher) box(typeName string) {
	if d.boxed[typeName] {
		return
	}
	d.boxed[typeName] = true
	methods := d.program.methods[typeName]
	for _, method := range sortedKeys(methods) {
		d.having[method] = append(d.having[method], methods)
		for _, i := range d.invoking[method] {
			d.dispatch(i, methods)
		}
	}
}

func (d *dispatcher) dispatch(i invocation, methods map[string]string) {
	switch target := methods[i.Method]; {
	case slices.ContainsFunc(i.needs, func(name string) bool { return methods[name] == "" }):
	case !d.program.promoted[target]:
		d.call(i.site, target)
	case !d.passedOn[promotion{i.site, target}]:
		d.passedOn[promotion{i.site, target}] = true
		d.invoke(invocation{i.site, slices.DeleteFunc(sortedKeys(methods), func(name string) bool {
			return model.Qualifier(methods[name]) != model.Qualifier(target)
		})})
	}
}
