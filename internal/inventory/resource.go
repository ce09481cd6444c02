package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/kinds"
)

// identified is what the server calls an object.
type identified struct {
	Resource
	kind    kinds.Kind
	guessed bool
	known   bool
}

// identify gives a request the resource of a name, if that is known.
func (c *collector) identify(r Request, name trace.Name) (Request, bool) {
	id, known := c.resources[name.Parts]
	if !known {
		id.kind = c.servedAs(c.kindOf(name.Parts), name.Resource)
		id.Group, id.known = id.kind.Group, id.kind.HasGroup && id.kind.Name+name.Resource != ""
		if id.Name = name.Resource; id.Name == "" {
			id.Name, id.guessed = id.kind.Resource()
			id.guessed = id.guessed || c.mayBeNamedByHand(name.GoType, id.kind)
		}
		// A kind such as Settings is its own plural, and the markers show which a project has.
		if own := (Resource{id.Group, strings.ToLower(id.kind.Name)}); id.guessed && strings.HasSuffix(own.Name, "s") && c.spells(own) {
			id.Resource = own
		}
		id.guessed = id.guessed && !c.spells(id.Resource)
		c.resources[name.Parts] = id
	}
	r.Resource, r.Guessed, r.When = id.Resource, id.guessed, r.When.And(name.When)
	r.GoType, r.Kind, r.ClusterScoped = name.GoType, id.kind.Name, id.kind.Scope == kinds.ClusterScoped
	return r, id.known
}

// servedAs adds what a CRD says of a kind that no marker declares, or that only its plural names.
func (c *collector) servedAs(kind kinds.Kind, plural string) kinds.Kind {
	served := c.t.Kinds.Served()
	if kind.Name == "" && plural != "" {
		kind.Name = served.NameOf(kind.Group, plural)
	}
	return served.Correct(kind)
}

// mayBeNamedByHand reports whether a kind of the project may have any plural: controller-gen is not told of it, no CRD is
// in sight, and a marker names a resource of its group that no kind accounts for.
func (c *collector) mayBeNamedByHand(goType string, kind kinds.Kind) bool {
	if kind.Plural != "" || kind.Scope != "" || projectOf(model.Qualifier(goType)) != projectOf(c.Package) {
		return false
	}
	isUnexplained := func(resource string) bool {
		name := Resource{kind.Group, resource}.Whole().Name
		return name != "*" && !slices.ContainsFunc(append(slices.Clip(c.t.Kinds.AllKinds()), kind), func(other kinds.Kind) bool {
			plural, _ := other.Resource()
			return other.Group == kind.Group && plural == name
		})
	}
	return slices.ContainsFunc(c.Grants, func(g Grant) bool {
		return slices.Contains(g.Groups, kind.Group) && slices.ContainsFunc(g.Resources, isUnexplained)
	})
}

// spells reports whether a marker has a resource by its name.
func (c *collector) spells(r Resource) bool {
	return slices.ContainsFunc(c.Grants, func(g Grant) bool { return g.Names(r) && slices.Contains(g.Resources, r.Name) })
}

func (c *collector) kindOf(name trace.Parts) kinds.Kind {
	if name.GoType != "" {
		kind, _ := c.t.KindOf(name.GoType)
		if !kind.HasGroup {
			return c.registeredKind(name.GoType, kind)
		}
		return kind
	}
	wanted := kinds.Kind{Group: name.Group, HasGroup: name.HasGroup, Name: name.Kind}
	if !strings.HasSuffix(name.Kind, "List") || !slices.ContainsFunc(c.t.Kinds.AllKinds(), func(k kinds.Kind) bool { return k.Name == name.Kind }) {
		wanted.Name = strings.TrimSuffix(name.Kind, "List")
	}
	plural := name.Resource
	if plural == "" {
		plural, _ = wanted.Resource()
	}
	// The kind's declaration has its scope, and may have its plural.
	for _, kind := range slices.Concat(c.t.Kinds.AllKinds(), kinds.BuiltinServing(plural)) {
		isOfGroup := wanted.HasGroup && kind.Group == wanted.Group
		if declared, _ := kind.Resource(); isOfGroup && (kind.Name == wanted.Name || declared == name.Resource) {
			return kind
		}
	}
	return wanted
}

// registeredKind finds the group of a type that declares none in the call that adds it to a scheme.
func (c *collector) registeredKind(goType string, kind kinds.Kind) kinds.Kind {
	for _, call := range slices.Concat(c.t.Calls(api.AddsTypes), c.t.Calls(api.ListsTypes)) {
		types, _ := c.typesIn(call.Argument(len(call.Args) - 1))
		if !slices.Contains(types, goType) {
			continue
		}
		groups := c.t.NamesAt(call.Frame, call.Arg(1))
		for _, builder := range call.Argument(0) {
			if call.Step() == api.ListsTypes {
				groups = c.t.Names(c.t.Field(builder, "GroupVersion"))
			}
		}
		for _, group := range groups {
			if group.HasGroup && group.GoType == "" {
				if kind.Group, kind.HasGroup, kind.Name = group.Group, true, group.Kind; kind.Name == "" {
					kind.Name = model.BareName(goType)
				}
				kind.Name = strings.TrimSuffix(kind.Name, "List")
				return kind
			}
		}
	}
	// A type that is defined as another version's has no markers of its own, and is of its package's group.
	for _, sibling := range c.t.Kinds.KindsOf(model.Qualifier(goType)) {
		if sibling.HasGroup {
			return kinds.Kind{Group: sibling.Group, HasGroup: true, Name: strings.TrimSuffix(model.BareName(goType), "List")}
		}
	}
	return kind
}

// whyUnknown says what a name lacks.
func whyUnknown(name trace.Name) string {
	switch {
	case name.GoType != "":
		return "nothing in sight gives " + model.ShortName(name.GoType) + " a group"
	case name.Kind+name.Resource != "":
		return "the group of " + name.Kind + name.Resource + " is not known"
	case name.HasGroup && name.Group != "":
		return "its kind, of group " + name.Group + ", is chosen at run time"
	}
	return "its kind is chosen at run time"
}
