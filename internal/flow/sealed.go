package flow

import (
	"go/token"
	"slices"
	"strings"
)

// A route is how an object is reached: an unexported field or variable of this package, then the
// fields from there. Only this package's code can take it. An empty route is open to anyone.
type route []string

func (r route) equal(other route) bool { return slices.Equal(r, other) }

func (a *analyzer) extend(r route, key string) route {
	switch {
	case strings.HasSuffix(key, a.fieldSuffix):
		return route{key}
	case len(r) == 0:
		return nil
	}
	return append(slices.Clip(r), key)
}

// routeOf returns the route by which a value that the function did not make was reached.
func (a *analyzer) routeOf(atom *Atom) route {
	var r route
	switch root := atom.root; root.Kind {
	case Global:
		if packageOf(root.Name) == a.path && !token.IsExported(root.Name[len(a.path)+1:]) {
			r = route{root.Name}
		}
	case Changed:
		r = a.routeOf(root.Parent)
	case Param, Opaque:
	default:
		return nil
	}
	for _, key := range atom.keys() {
		r = a.extend(r, key)
	}
	return r
}

// eachShared visits every atom that callers can reach from a body, with its route.
func (a *analyzer) eachShared(b *Body, visit func(*Atom, route)) {
	seen := map[*Atom][]route{}
	var walk func(v Value, r route)
	enter := func(object *Atom, r route) {
		if len(seen[object]) >= maxRoutes || len(r) > maxDepth {
			r = nil // in a web of objects, the routes grow exponentially
		}
		if content, ok := b.memory.written(b.memory.heap, object); ok && !slices.ContainsFunc(seen[object], r.equal) {
			seen[object] = append(seen[object], r)
			walk(content, r)
		}
	}
	walk = func(v Value, r route) {
		for _, ref := range v.Refs {
			visit(ref.Atom, r)
			if ref.Kind == Address {
				visit(ref.object(), nil) // a pointer into an object gets round its route
			}
			if ref.isClosure() {
				enter(ref.Atom, nil)
			} else if ref.root.Kind == Site {
				enter(ref.root, r)
			}
		}
		for _, m := range v.fields {
			walk(m.value, a.extend(r, m.key))
		}
	}
	for _, object := range b.memory.writtenInputs() {
		enter(object, a.routeOf(object))
	}
	for _, result := range b.Results {
		walk(result, nil)
	}
	for _, e := range b.pending {
		for _, arg := range e.Args {
			walk(arg, nil)
		}
	}
}

// A fieldUse is something that a function does to a value it reached by a route: it is the first
// argument of an event, or else it moves to another route.
type fieldUse struct {
	route route
	event *Event
	to    route
}

// indexFieldUses gathers the uses of all routes, by their first step.
func (a *analyzer) indexFieldUses() {
	a.fieldUses = map[string][]fieldUse{}
	add := func(atom *Atom, event *Event, to route) {
		if r := a.routeOf(atom); len(r) > 0 && !slices.Equal(r, to) {
			a.fieldUses[r[0]] = append(a.fieldUses[r[0]], fieldUse{r, event, to})
		}
	}
	for _, b := range a.bodies {
		for _, e := range b.Events {
			if e.Kind != Return && len(e.Args) > 0 {
				for _, r := range e.Args[0].Refs {
					add(r.Atom, e, nil)
				}
			}
		}
		for _, atom := range b.escaped.atoms {
			add(atom, nil, nil)
		}
		a.eachShared(b, func(atom *Atom, to route) { add(atom, nil, to) })
	}
}

// usesByField returns what the package does to whatever lies on the routes to a shared object,
// and whether that is all that can happen to it.
func (a *analyzer) usesByField(b *Body, site *Atom) (uses []*Event, sealed bool) {
	uses, routes := a.usesInCallers(b, site)
	routes = append(routes, a.routesTo(b, site)...)
	add := func(r route) {
		if !slices.ContainsFunc(routes, r.equal) {
			routes = append(routes, r)
		}
	}
	if a.fieldUses == nil {
		a.indexFieldUses()
	}
	for i := 0; i < len(routes); i++ {
		r := routes[i]
		if len(r) == 0 || len(r) > maxDepth || len(a.failures) > 0 || slices.ContainsFunc(r, func(key string) bool { return key != Element && a.universe.blurred[key] }) {
			return nil, false
		}
		for _, use := range a.fieldUses[r[0]] {
			switch {
			case len(use.route) > len(r) || !slices.Equal(use.route, r[:len(use.route)]):
			case use.event == nil:
				moved := use.to
				for _, key := range r[len(use.route):] {
					moved = a.extend(moved, key)
				}
				add(moved)
			case len(use.route) == len(r):
				uses = append(uses, use.event)
			}
		}
	}
	return uses, len(routes) > 0
}

// routesTo returns the routes by which callers or unknown code can reach one of a body's objects.
func (a *analyzer) routesTo(b *Body, site *Atom) []route {
	if !b.IsShared(site) {
		return slices.Clone(b.escaped.routes[site])
	}
	if b.routes == nil {
		b.routes = map[*Atom][]route{}
		a.eachShared(b, func(atom *Atom, r route) {
			if atom.Kind == Site && atom.Label != "" && !slices.ContainsFunc(b.routes[atom], r.equal) {
				b.routes[atom] = append(b.routes[atom], r)
			}
		})
	}
	return slices.Concat(b.escaped.routes[site], b.routes[site])
}
