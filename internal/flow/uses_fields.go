package flow

import (
	"slices"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/escapes"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

const maxAccessPaths = 8 // routes through unexported fields to one object

// eachShared visits every atom that callers can reach from a body, with its route.
func (x *useIndex) eachShared(b *FuncInfo, visit func(*domain.Atom, escapes.Route)) {
	seen := map[*domain.Atom][]escapes.Route{}
	var walk func(v domain.Value, r escapes.Route)
	enter := func(object *domain.Atom, r escapes.Route) {
		if len(seen[object]) >= maxAccessPaths || len(r) > domain.MaxDepth {
			r = nil // in a web of objects, the routes grow exponentially
		}
		if content, ok := b.transcript.Memory.Written(b.transcript.Memory.Heap, object); ok && !slices.ContainsFunc(seen[object], r.Equal) {
			seen[object] = append(seen[object], r)
			walk(content, r)
		}
	}
	walk = func(v domain.Value, r escapes.Route) {
		for _, ref := range v.Refs {
			visit(ref.Atom, r)
			if ref.Kind == domain.FieldAddr {
				visit(ref.Object(), nil) // a pointer into an object gets round its route
			}
			if ref.IsClosure() {
				enter(ref.Atom, nil)
			} else if ref.Root.Kind == domain.Alloc {
				enter(ref.Root, r)
			}
		}
		for _, m := range v.Fields {
			walk(m.Value, x.program.Scope.Extend(r, m.Key))
		}
	}
	for _, object := range b.transcript.Memory.WrittenInputs() {
		enter(object, x.program.Scope.RouteOf(object))
	}
	for _, result := range b.Results {
		walk(result, nil)
	}
	for _, e := range b.transcript.Unresolved {
		for _, arg := range e.Args {
			walk(arg, nil)
		}
	}
}

// A fieldUse is something that a function does to a value it reached by a route: it is the first
// argument of an event, or else it moves to another route.
type fieldUse struct {
	route escapes.Route
	event *summary.Event
	to    escapes.Route
}

// indexFieldUses gathers the uses of all routes, by their first step.
func (x *useIndex) indexFieldUses() {
	x.fieldUses = map[string][]fieldUse{}
	add := func(atom *domain.Atom, event *summary.Event, to escapes.Route) {
		if r := x.program.Scope.RouteOf(atom); len(r) > 0 && !slices.Equal(r, to) {
			x.fieldUses[r[0]] = append(x.fieldUses[r[0]], fieldUse{r, event, to})
		}
	}
	for _, b := range x.infos {
		for _, e := range b.Events {
			if e.Kind != model.Return && !e.Kind.IsAccess() && len(e.Args) > 0 {
				for _, r := range e.Args[0].Refs {
					add(r.Atom, e, nil)
				}
			}
		}
		for _, atom := range b.transcript.Escaped.Atoms {
			add(atom, nil, nil)
		}
		x.eachShared(b, func(atom *domain.Atom, to escapes.Route) { add(atom, nil, to) })
	}
}

// usesByField returns what the package does to whatever lies on the routes to a shared object,
// and whether that is all that can happen to it.
func (x *useIndex) usesByField(b *FuncInfo, site *domain.Atom) (uses []*summary.Event, sealed bool) {
	uses, routes := x.usesInCallers(b, site)
	routes = append(routes, x.accessPathsTo(b, site)...)
	add := func(r escapes.Route) {
		if !slices.ContainsFunc(routes, r.Equal) {
			routes = append(routes, r)
		}
	}
	if x.fieldUses == nil {
		x.indexFieldUses()
	}
	for i := 0; i < len(routes); i++ {
		r := routes[i]
		if len(x.program.Failures) > 0 || !x.isSealed(r) {
			return nil, false
		}
		for _, use := range x.fieldUses[r[0]] {
			switch {
			case len(use.route) > len(r) || !slices.Equal(use.route, r[:len(use.route)]):
			case use.event == nil:
				moved := use.to
				for _, key := range r[len(use.route):] {
					moved = x.program.Scope.Extend(moved, key)
				}
				add(moved)
			case len(use.route) == len(r):
				uses = append(uses, use.event)
			}
		}
	}
	return uses, len(routes) > 0
}

// accessPathsTo returns the routes by which callers or unknown code can reach one of a body's objects.
func (x *useIndex) accessPathsTo(b *FuncInfo, site *domain.Atom) []escapes.Route {
	if !b.IsShared(site) {
		return slices.Clone(b.transcript.Escaped.Routes[site])
	}
	if b.accessPaths == nil {
		b.accessPaths = map[*domain.Atom][]escapes.Route{}
		x.eachShared(b, func(atom *domain.Atom, r escapes.Route) {
			if atom.Kind == domain.Alloc && atom.Label != "" && !slices.ContainsFunc(b.accessPaths[atom], r.Equal) {
				b.accessPaths[atom] = append(b.accessPaths[atom], r)
			}
		})
	}
	return slices.Concat(b.transcript.Escaped.Routes[site], b.accessPaths[site])
}

// isSealed reports whether only this package can take a route, and every step of it was followed.
func (x *useIndex) isSealed(r escapes.Route) bool {
	isTruncated := func(key string) bool { return key != model.Element && x.program.Universe.Truncated[key] }
	return len(r) > 0 && len(r) <= domain.MaxDepth && !slices.ContainsFunc(r, isTruncated)
}
