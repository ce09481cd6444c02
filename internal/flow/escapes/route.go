package escapes

import (
	"go/token"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// An Route is how an object is reached: an unexported field or variable of this package, then the
// fields from there. Only this package's code can take it. An empty route is open to anyone.
type Route []string

// Equal reports whether both have the same steps.
func (r Route) Equal(other Route) bool { return slices.Equal(r, other) }

// A Scope is the package whose unexported fields and variables start routes.
type Scope struct {
	path        string
	fieldSuffix string // ends the keys of its unexported fields
}

// ScopeOf returns that of the package with an import path.
func ScopeOf(path string) Scope { return Scope{path, "@" + path} }

// Extend returns the route that goes on through a field. An unexported one of this package starts a new route.
func (s Scope) Extend(r Route, key string) Route {
	switch {
	case strings.HasSuffix(key, s.fieldSuffix):
		return Route{key}
	case len(r) == 0:
		return nil
	}
	return append(slices.Clip(r), key)
}

// RouteOf returns the route by which a value that the function did not make was reached.
func (s Scope) RouteOf(atom *domain.Atom) Route {
	var r Route
	switch root := atom.Root; root.Kind {
	case domain.Global:
		if model.Qualifier(root.Name) == s.path && !token.IsExported(root.Name[len(s.path)+1:]) {
			r = Route{root.Name}
		}
	case domain.Havoc:
		r = s.RouteOf(root.Parent)
	case domain.Param, domain.Unknown:
	default:
		return nil
	}
	for _, key := range atom.Keys() {
		r = s.Extend(r, key)
	}
	return r
}
