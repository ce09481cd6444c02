package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/origin"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// This file reads what a program puts in a role or a binding, whether that is a struct or a configuration to apply.

// A policyRule has all the strings that each list of one rule may hold.
type policyRule struct {
	groups, resources, names, urls, verbs []trace.Alt
	place                                 report.Position
	when                                  cond.Cond
}

func (c *collector) objectsOf(write found) []*link.Object {
	objects, _ := c.writtenBy(write)
	return objects
}

// writtenBy returns the objects of its kind that a write may send, and whether those are typed and all in sight.
func (c *collector) writtenBy(write found) (objects []*link.Object, isWhole bool) {
	position := write.call.Callee.Op.Object
	if position == 0 { // a generated client takes it after the context
		position = 2
	}
	isWhole = write.GoType != "" && !c.patchesWithText(write.call)
	isOfKind := func(name trace.Name) bool { return name.GoType == write.GoType }
	for _, o := range write.call.Argument(position) {
		if o.Class != link.Box && write.Via == api.ViaClientset {
			objects = append(objects, o)
		} else if o.Class == link.Box && slices.ContainsFunc(c.t.Names(o), isOfKind) {
			objects, isWhole = append(objects, c.t.Content(o)...), isWhole && len(c.t.Content(o)) > 0
		}
	}
	return objects, isWhole && len(objects) > 0
}

// patchesWithText reports whether a call may send a patch that is no comparison of objects.
func (c *collector) patchesWithText(call *link.Call) bool {
	patches, _ := c.unboxed(call.Argument(call.Callee.Op.Patch))
	return call.Callee.Op.Patch > 0 && slices.ContainsFunc(patches, func(o *link.Object) bool { return o.Call != nil && o.Call.Name() == "RawPatch" })
}

// namesRead returns the names under which an object is read from the server.
func (c *collector) namesRead(object *link.Object) (names []trace.Alt) {
	if get := object.Call; get.Sends("Get") && get.Callee.Op.Name > 0 {
		return c.t.Values(get.Frame, get.Arg(get.Callee.Op.Name))
	}
	for _, use := range object.Uses {
		if use.Sends("Get") && use.Callee.Op.Key > 0 {
			names = trace.Union(names, c.fieldOfAll(use.Argument(use.Callee.Op.Key), "Name"))
		}
	}
	return names
}

func isConfiguration(o *link.Object) bool {
	return strings.HasSuffix(o.Type.Name(), "ApplyConfiguration")
}

// givenTo returns the calls of one of a configuration's With methods.
func givenTo(configuration *link.Object, field string) (calls []*link.Call) {
	for _, use := range configuration.Uses {
		if use.Position == 0 && use.Name() == "With"+field {
			calls = append(calls, use.Call)
		}
	}
	return calls
}

// isServersCopy reports whether a value is a part of what a request has read into an object, or has returned as that.
func isServersCopy(part, object *link.Object) bool {
	reply := part.Root()
	isFromServer := reply.Call != nil && reply.Call.Callee != nil && reply.Call.Callee.Op.Class == api.Sends
	return isFromServer && (reply == object.Root() || slices.Contains(object.Bases, reply))
}

// rulesOf leaves out the rules that the server's own copy of the role has. It reports whether it has all others.
func (c *collector) rulesOf(role *link.Object) (rules []policyRule, areAll bool) {
	areAll = role.IsForeign || !isConfiguration(role) // the fields of a configuration that is a literal are not followed
	seen := map[*link.Object]bool{}
	var visit func(o *link.Object, when cond.Cond)
	visit = func(o *link.Object, when cond.Cond) {
		if seen[o] {
			return
		}
		switch seen[o] = true; {
		case isConfiguration(o):
			rules = append(rules, c.ruleOf(o, when))
		case o.IsForeign:
			areAll = areAll && isServersCopy(o, role)
		case slices.ContainsFunc(o.Parts(), func(field *link.Object) bool { return len(field.Writers) > 0 }):
			rules = append(rules, c.ruleOf(o, when))
		default: // a copy, which would mix the lists of all that it may be a copy of
			for _, base := range o.Bases {
				visit(base, when)
			}
		}
	}
	for _, call := range givenTo(role, "Rules") {
		for _, list := range call.Argument(1) {
			c.eachIn(c.t.Elements(list), func(rule *link.Object, when cond.Cond) { visit(rule, when.And(c.t.When(call.Site))) })
		}
	}
	if !isConfiguration(role) {
		cell := c.t.Field(role, "Rules")
		for _, list := range c.t.Content(cell) {
			for _, rule := range c.t.Elements(list) {
				visit(rule, c.t.Stored(cell, list))
			}
		}
	}
	return rules, areAll
}

var (
	mixedRules  = cond.On(cond.Doubt, "these parts come to one rule")
	keptElement = cond.On(cond.Doubt, "the part that is taken of a list has it")
)

// mayCutOff reports whether no value that a rule is given is sure to have an element of its list, as verbs[:2] lacks the third.
func (c *collector) mayCutOff(element *link.Object, given []origin.Value) bool {
	return given != nil && !slices.ContainsFunc(given, func(v origin.Value) bool { return !c.origins.MayCutOff(element, v) })
}

func (c *collector) ruleOf(o *link.Object, when cond.Cond) policyRule {
	rule, choices := policyRule{when: when}, 0
	at := func(site link.Site) {
		if place := placeOf(site); rule.place.Line == 0 || place.Compare(rule.place) < 0 {
			rule.place = place
		}
	}
	read := func(field string) (alts []trace.Alt) {
		lists, hasChoice := 0, false
		var given []origin.Value
		add := func(list *link.Object, when cond.Cond) {
			for _, element := range c.t.Elements(list) {
				values := c.t.Cell(element)
				if c.mayCutOff(element, given) {
					values = trace.Under(values, keptElement)
				}
				alts, hasChoice = trace.Union(alts, trace.Under(values, when)), hasChoice || len(values) > 1
			}
			lists++
		}
		for _, call := range givenTo(o, field) {
			at(call.Site)
			if statement, ok := c.origins.At(call.Site); ok {
				given = append(given, statement.Arg(1))
			}
			for _, list := range call.Argument(1) {
				add(list, c.t.When(call.Site))
			}
		}
		if cell := c.t.Field(o, field); !o.IsForeign {
			for _, store := range cell.Writers {
				given = append(given, origin.StoredAt(store))
				if at(store); len(store.Records()) > 1 { // as one by index, which may be to any rule of a list
					rule.when = rule.when.And(mixedRules)
				}
			}
			c.eachIn([]*link.Object{cell}, add)
		}
		if hasChoice || lists > 1 {
			choices++
		}
		return alts
	}
	rule.groups, rule.resources, rule.verbs = read("APIGroups"), read("Resources"), read("Verbs")
	rule.urls = read("NonResourceURLs")
	// A rule that is made in a loop, or for several callers, has the lists of all of them.
	if choices > 1 {
		rule.when = rule.when.And(mixedRules)
	}
	rule.names = read("ResourceNames")
	return rule
}

func (c *collector) isAggregated(role *link.Object) bool {
	if isConfiguration(role) {
		return len(givenTo(role, "AggregationRule")) > 0
	}
	return slices.ContainsFunc(c.t.Content(c.t.Field(role, "AggregationRule")), func(o *link.Object) bool { return !o.IsForeign })
}

// referenceOf returns the kinds and the names of a binding's role.
func (c *collector) referenceOf(binding *link.Object) (kinds, names []trace.Alt) {
	if !isConfiguration(binding) {
		field := func(name string) []trace.Alt {
			return c.stringsIn(c.t.Field(binding, "RoleRef", name), binding, map[*link.Object]bool{})
		}
		return field("Kind"), field("Name")
	}
	for _, call := range givenTo(binding, "RoleRef") {
		for _, reference := range call.Argument(1) {
			kinds, names = append(kinds, c.stringsGivenTo(reference, "Kind")...), append(names, c.stringsGivenTo(reference, "Name")...)
		}
	}
	return kinds, names
}

// stringsIn returns what the program stores in a field of an object, and nothing of the server's own copy.
func (c *collector) stringsIn(cell, object *link.Object, seen map[*link.Object]bool) (alts []trace.Alt) {
	if seen[cell] || isServersCopy(cell, object) {
		return nil
	} else if seen[cell] = true; cell.IsForeign {
		return c.t.Cell(cell)
	}
	for _, store := range cell.Writers {
		alts = trace.Union(alts, trace.Under(c.t.Values(store.Frame, store.Arg(1)), c.t.When(store)))
	}
	for _, base := range cell.Bases {
		alts = trace.Union(alts, c.stringsIn(base, object, seen))
	}
	return alts
}

func (c *collector) stringsGivenTo(configuration *link.Object, field string) (alts []trace.Alt) {
	for _, call := range givenTo(configuration, field) {
		alts = trace.Union(alts, c.t.Values(call.Frame, call.Arg(1)))
	}
	return alts
}

// namesOfRole returns all that the program names the objects of a write.
func (c *collector) namesOfRole(write found) (names []trace.Alt) {
	for _, role := range c.objectsOf(write) {
		if isConfiguration(role) && role.Call != nil {
			names = trace.Union(names, c.t.Values(role.Call.Frame, role.Call.Arg(1)))
		} else {
			names = trace.Union(names, c.metadata([]*link.Object{role}, "Name"))
		}
	}
	return names
}
