package inventory

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// creationOf returns the first call in a controller's work that creates an object of a type.
func (c *collector) creationOf(goType string, work map[*function]bool) *Place {
	for _, u := range c.uses {
		if u.GoType == goType && work[u.chosen] && u.Cluster == Own && slices.Contains(u.Verbs, "create") && u.site.Request.Subresource == "" {
			return &u.Place
		}
	}
	return nil
}

// ownersIn returns the statements of a controller's work that set owner references.
func (c *collector) ownersIn(work map[*function]bool) (owners []Owner) {
	for s := range c.sites {
		if !work[s.in] {
			continue
		}
		owner := Owner{Sort: graph.OwnershipBy(s.Callee)}
		for _, target := range c.evaluate(s.Target, nil).of(graph.Func) { // as through a variable that tests replace
			owner.Sort = cmp.Or(owner.Sort, graph.OwnershipBy(target.Name))
		}
		if owner.Sort == "" {
			continue
		}
		if objects := c.evaluate(s.arg(2), nil); owner.Sort != graph.ByHand && !objects.has(graph.Unknown) && !objects.has(graph.Untyped) {
			for _, object := range objects.of(graph.Type) {
				owner.GoTypes = append(owner.GoTypes, object.Name)
			}
		}
		owner.Place = s.place()
		owners = append(owners, owner)
	}
	return owners
}
