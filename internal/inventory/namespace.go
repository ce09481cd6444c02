package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file says in which namespace a request goes straight to the server, and for which name.

// takesNamespaceByCall are the packages whose clients are for all namespaces until their method Namespace is called.
var takesNamespaceByCall = []string{kube.ClientGo + "dynamic", kube.ClientGo + "metadata"}

func isCollection(r Request) bool {
	return slices.ContainsFunc(r.Verbs, func(verb string) bool { return verb == "list" || verb == "watch" || verb == "deletecollection" })
}

func (c *collector) namespacesOf(call *link.Call, client trace.Client, r Request) []trace.Alt {
	op, alts := call.Callee.Op, trace.Unknown
	switch {
	case r.ClusterScoped:
		return trace.Only(cond.Text(""))
	case op.Namespace > 0:
		alts = c.t.Values(call.Frame, call.Arg(op.Namespace))
	case client.Namespaces != nil:
		alts = client.Namespaces
	case op.Via == api.ViaClientset:
		if client.Identity != trace.Untraced && isCollection(r) && kube.Within(call.Callee.Package, takesNamespaceByCall) {
			alts = trace.Only(cond.Text(""))
		}
	case op.Key > 0:
		alts = c.fieldOfAll(call.Argument(op.Key), "Namespace")
	case isCollection(r):
		alts = c.listedNamespaces(call)
	default:
		alts = c.metadata(call.Argument(op.Object), "Namespace")
	}
	return settled(alts, isCollection(r))
}

// settled keeps of each alternative only what a role can name. If the empty string is not all namespaces, it is set out of sight.
func settled(alts []trace.Alt, mayBeAll bool) (all []trace.Alt) {
	for _, alt := range alts {
		if alt.IsOfFailure() && !mayBeAll { // no role lets such a request succeed
			continue
		}
		isNamed := alt.IsConstant() || alt.Source == cond.Pod || alt.Source == cond.Flag || alt.Source == cond.Env
		if !isNamed || alt.Value == cond.Text("") && !mayBeAll {
			alt.Value = unknown
		}
		if alt.Value == cond.Text("") && len(alts) > 1 && alt.When.Mentions(cond.Opaque) {
			alt.When = alt.When.And(cond.On(cond.Doubt, "no setting gives it a namespace"))
		}
		if i := slices.IndexFunc(all, func(other trace.Alt) bool { return other.Value == alt.Value }); i >= 0 {
			all[i].When = all[i].When.Or(alt.When)
		} else {
			all = append(all, alt)
		}
	}
	if len(all) == 0 || len(all) > maxNamespaces {
		return trace.Unknown
	}
	return all
}

// maxNamespaces bounds those that are listed for one call.
const maxNamespaces = 6

func (c *collector) fieldOfAll(records []*link.Object, path ...string) (alts []trace.Alt) {
	if len(records) == 0 || len(records) > maxNamespaces {
		return trace.Unknown
	}
	for _, o := range records {
		alts = append(alts, c.t.Cell(c.t.Field(o, path...))...)
	}
	return alts
}

// unboxed returns the objects in some interfaces, and whether each has one in sight.
func (c *collector) unboxed(values []*link.Object) (objects []*link.Object, isWhole bool) {
	isWhole = len(values) > 0
	for _, o := range values {
		if o.Class != link.Box {
			objects = append(objects, o)
		} else if objects = append(objects, c.t.Content(o)...); len(c.t.Content(o)) == 0 {
			isWhole = false
		}
	}
	return objects, isWhole
}

// metadata returns the namespace or the name of some API objects.
func (c *collector) metadata(values []*link.Object, field string) []trace.Alt {
	objects, isWhole := c.unboxed(values)
	isSet := func(o *link.Object) bool {
		return o != nil && slices.ContainsFunc(o.Uses, func(use link.Use) bool { return use.Name() == "Set"+field || use.Step() == api.Decodes })
	}
	if !isWhole || slices.ContainsFunc(objects, func(o *link.Object) bool { return isSet(o) || isSet(o.Own("ObjectMeta")) }) {
		return trace.Unknown
	}
	return c.fieldOfAll(objects, "ObjectMeta", field)
}

// optionsIn visits what is in a list of options, each with the condition under which it is there.
func (c *collector) optionsIn(call *link.Call, visit func(option *link.Object, when cond.Cond)) {
	last := len(call.Args) - 1
	if last != len(call.Callee.Params)-1 {
		return
	}
	for _, list := range call.Argument(last) {
		for _, element := range c.t.Elements(list) {
			for _, option := range c.t.Content(element) {
				visit(option, c.t.Holds(call.Frame, call.Arg(last), list).And(c.t.Stored(element, option)))
			}
		}
	}
}

// listedNamespaces reads the options of one of controller-runtime's lists.
func (c *collector) listedNamespaces(call *link.Call) (alts []trace.Alt) {
	var limited cond.Cond
	c.optionsIn(call, func(option *link.Object, when cond.Cond) {
		if given := c.namespacesSetBy(option); given != nil {
			alts, limited = append(alts, trace.Under(given, when)...), limited.Or(when)
		}
	})
	everywhere := cond.Unless(limited, "the list is kept to no namespace")
	if !limited.IsNever() {
		limits := func(option *link.Object) bool { return c.namespacesSetBy(option) != nil }
		everywhere = everywhere.Or(c.t.LackingMember(limits).Given(call.Site, call.Arg(len(call.Args)-1)))
	}
	return append(alts, trace.Under(trace.Only(cond.Text("")), everywhere)...)
}

// namespacesSetBy returns nil for an option of a list that sets none.
func (c *collector) namespacesSetBy(option *link.Object) []trace.Alt {
	switch name := option.Type.Name(); {
	case name == api.Client+".InNamespace":
		return c.t.Boxed([]*link.Object{option})
	case name == api.Client+".ListOptions" && !slices.ContainsFunc(c.t.Content(option), isAppliedTo):
		return c.fieldOfAll(c.t.Content(option), "Namespace")
	case option.Class != link.Box || !api.IsLibrary(model.Qualifier(name)) || strings.HasSuffix(name, "Options"):
		return trace.Unknown
	}
	return nil
}

// isAppliedTo reports whether other options are written into a struct of them.
func isAppliedTo(options *link.Object) bool {
	return slices.ContainsFunc(options.Uses, func(use link.Use) bool { return strings.HasPrefix(use.Name(), "Apply") })
}

// nameOf returns the one name that a request is for. A create has none: the server does not read its body to authorise it.
func (c *collector) nameOf(call *link.Call, r Request) cond.Value {
	op, alts := call.Callee.Op, trace.Unknown
	switch {
	case r.Verbs[0] == "create" && r.Resource == r.Whole(), r.Verbs[0] == "deletecollection":
		return cond.Text("")
	case isCollection(r): // a selector may give it one
	case op.Name > 0:
		alts = c.t.Values(call.Frame, call.Arg(op.Name))
	case op.Key > 0:
		alts = c.fieldOfAll(call.Argument(op.Key), "Name")
	case op.Object > 0:
		alts = c.metadata(call.Argument(op.Object), "Name")
	}
	return theOne(alts)
}

func theOne(alts []trace.Alt) cond.Value {
	if alts = settled(alts, false); len(alts) == 1 {
		return alts[0].Value
	}
	return unknown
}
