package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// identify returns a request with the resource that a term names, if that is known.
func (p *program) identify(object graph.Term) (r Request, known bool) {
	var kind kinds.Kind
	switch parts := strings.SplitN(object.Name, "/", 3); object.Kind {
	case graph.Resource:
		return Request{Resource: Resource{parts[0], parts[2]}}, parts[2] != ""
	case graph.Named:
		kind = p.kindNamed(parts[0], strings.TrimSuffix(parts[2], "List"))
	case graph.Type:
		r.GoType = object.Name
		if kind, known = p.kinds.Kind(object.Name); !known {
			kind, _ = p.kinds.Kind(strings.TrimSuffix(object.Name, "List"))
		}
	}
	r.Group, r.Kind, r.ClusterScoped = kind.Group, kind.Name, kind.Scope == kinds.ClusterScoped
	r.Name, r.Guessed = kind.Resource()
	return r, kind.HasGroup && kind.Name != ""
}

// kindNamed looks for the declaration of a kind, which may give its plural.
func (p *program) kindNamed(group, name string) kinds.Kind {
	all := p.kinds.AllKinds()
	if i := slices.IndexFunc(all, func(k kinds.Kind) bool { return k.Group == group && k.Name == name }); i >= 0 {
		return all[i]
	}
	return kinds.Kind{Group: group, HasGroup: true, Name: name}
}
