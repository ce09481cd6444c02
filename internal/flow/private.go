package flow

import (
	"go/token"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// An accessPath is how an object is reached: an unexported field or variable of this package, then the
// fields from there. Only this package's code can take it. An empty route is open to anyone.
type accessPath []string

func (r accessPath) equal(other accessPath) bool { return slices.Equal(r, other) }

func (a *analyzer) extend(r accessPath, key string) accessPath {
	switch {
	case strings.HasSuffix(key, a.fieldSuffix):
		return accessPath{key}
	case len(r) == 0:
		return nil
	}
	return append(slices.Clip(r), key)
}

// routeOf returns the route by which a value that the function did not make was reached.
func (a *analyzer) routeOf(atom *domain.Atom) accessPath {
	var r accessPath
	switch root := atom.Root; root.Kind {
	case domain.Global:
		if model.Qualifier(root.Name) == a.path && !token.IsExported(root.Name[len(a.path)+1:]) {
			r = accessPath{root.Name}
		}
	case domain.Havoc:
		r = a.routeOf(root.Parent)
	case domain.Param, domain.Unknown:
	default:
		return nil
	}
	for _, key := range atom.Keys() {
		r = a.extend(r, key)
	}
	return r
}

// eachShared visits every atom that callers can reach from a body, with its route.
func (a *analyzer) eachShared(b *FuncInfo, visit func(*domain.Atom, accessPath)) {
	seen := map[*domain.Atom][]accessPath{}
	var walk func(v domain.Value, r accessPath)
	enter := func(object *domain.Atom, r accessPath) {
		if len(seen[object]) >= maxAccessPaths || len(r) > domain.MaxDepth {
			r = nil // in a web of objects, the routes grow exponentially
		}
		if content, ok := b.memory.written(b.memory.heap, object); ok && !slices.ContainsFunc(seen[object], r.equal) {
			seen[object] = append(seen[object], r)
			walk(content, r)
		}
	}
	walk = func(v domain.Value, r accessPath) {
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
			walk(m.Value, a.extend(r, m.Key))
		}
	}
	for _, object := range b.memory.writtenInputs() {
		enter(object, a.routeOf(object))
	}
	for _, result := range b.Results {
		walk(result, nil)
	}
	for _, e := range b.unresolved {
		for _, arg := range e.Args {
			walk(arg, nil)
		}
	}
}

// A fieldUse is something that a function does to a value it reached by a route: it is the first
// argument of an event, or else it moves to another route.
type fieldUse struct {
	route accessPath
	event *summary.Event
	to    accessPath
}

// indexFieldUses gathers the uses of all routes, by their first step.
func (a *analyzer) indexFieldUses() {
	a.fieldUses = map[string][]fieldUse{}
	add := func(atom *domain.Atom, event *summary.Event, to accessPath) {
		if r := a.routeOf(atom); len(r) > 0 && !slices.Equal(r, to) {
			a.fieldUses[r[0]] = append(a.fieldUses[r[0]], fieldUse{r, event, to})
		}
	}
	for _, b := range a.infos {
		for _, e := range b.Events {
			if e.Kind != model.Return && !e.Kind.IsAccess() && len(e.Args) > 0 {
				for _, r := range e.Args[0].Refs {
					add(r.Atom, e, nil)
				}
			}
		}
		for _, atom := range b.escaped.atoms {
			add(atom, nil, nil)
		}
		a.eachShared(b, func(atom *domain.Atom, to accessPath) { add(atom, nil, to) })
	}
}

// usesByField returns what the package does to whatever lies on the routes to a shared object,
// and whether that is all that can happen to it.
func (a *analyzer) usesByField(b *FuncInfo, site *domain.Atom) (uses []*summary.Event, sealed bool) {
	uses, routes := a.usesInCallers(b, site)
	routes = append(routes, a.accessPathsTo(b, site)...)
	add := func(r accessPath) {
		if !slices.ContainsFunc(routes, r.equal) {
			routes = append(routes, r)
		}
	}
	if a.fieldUses == nil {
		a.indexFieldUses()
	}
	for i := 0; i < len(routes); i++ {
		r := routes[i]
		if len(r) == 0 || len(r) > domain.MaxDepth || len(a.failures) > 0 || slices.ContainsFunc(r, func(key string) bool { return key != model.Element && a.universe.Truncated[key] }) {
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

// accessPathsTo returns the routes by which callers or unknown code can reach one of a body's objects.
func (a *analyzer) accessPathsTo(b *FuncInfo, site *domain.Atom) []accessPath {
	if !b.IsShared(site) {
		return slices.Clone(b.escaped.routes[site])
	}
	if b.accessPaths == nil {
		b.accessPaths = map[*domain.Atom][]accessPath{}
		a.eachShared(b, func(atom *domain.Atom, r accessPath) {
			if atom.Kind == domain.Alloc && atom.Label != "" && !slices.ContainsFunc(b.accessPaths[atom], r.equal) {
				b.accessPaths[atom] = append(b.accessPaths[atom], r)
			}
		})
	}
	return slices.Concat(b.escaped.routes[site], b.accessPaths[site])
}
