package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file adds what the server asks for beyond the verb of a call.

func packageOfType(o *link.Object) string { return model.Qualifier(o.Type.Name()) }

var signers = Resource{"certificates.k8s.io", "signers"}

func (c *collector) addImplied(call *link.Call, r Request) {
	isChange := r.Verbs[0] == "update" || r.Verbs[0] == "patch"
	switch r.GoType = ""; {
	case isChange && r.Resource == Resource{signers.Group, "certificatesigningrequests/approval"}:
		r.Resource, r.Verbs, r.Object = signers, []string{"approve"}, unknown
	case isChange && r.Resource == Resource{signers.Group, "certificatesigningrequests/status"}:
		r.Resource, r.Verbs, r.Object = signers, []string{"sign"}, unknown
		r.When = r.When.And(cond.On(cond.Doubt, "it sets the certificate"))
	case r.Verbs[0] == "patch" && r.Resource == r.Whole() && c.applies(call):
		if r.Verbs = []string{"create"}; !c.isNew(call, r) {
			r.When = r.When.And(cond.On(cond.Doubt, "the object that is applied is new"))
		}
	case r.Verbs[0] == "patch" && r.Resource == r.Whole() && hasOwnPatch(call):
		r.Verbs, r.When = []string{"create"}, r.When.And(cond.On(cond.Doubt, "the program's own sort of patch is an apply"))
	default:
		return
	}
	c.add(call.Site, call, r)
}

// hasOwnPatch reports whether a call is given a patch of a type that no library declares.
func hasOwnPatch(call *link.Call) bool {
	isOwn := func(o *link.Object) bool {
		return o.Class == link.Box && packageOfType(o) != "" && !api.IsLibrary(packageOfType(o))
	}
	return call.Callee.Op.Patch > 0 && slices.ContainsFunc(call.Argument(call.Callee.Op.Patch), isOwn)
}

// applies reports whether a patch may be a server-side apply.
func (c *collector) applies(call *link.Call) bool {
	isApply := func(alt trace.Alt) bool { return strings.HasPrefix(alt.Text(), "application/apply-patch") }
	position := call.Callee.Op.Patch
	if call.Name() == "Apply" || position == 0 || call.Callee.Op.Via == api.ViaClientset {
		return call.Name() == "Apply" || position > 0 && slices.ContainsFunc(c.t.Values(call.Frame, call.Arg(position)), isApply)
	}
	patches, _ := c.unboxed(call.Argument(position))
	return slices.ContainsFunc(patches, func(o *link.Object) bool {
		isRaw := o.Call != nil && o.Call.Name() == "RawPatch"
		return o.Name == api.Client+".Apply" || isRaw && slices.ContainsFunc(c.t.Values(o.Frame, o.Arg(1)), isApply)
	})
}

// isNew reports whether the program builds an object that it applies, and reads none of its kind on the way there.
func (c *collector) isNew(call *link.Call, r Request) bool {
	objects, isWhole := c.unboxed(call.Argument(call.Callee.Op.Object))
	if !isWhole || call.Callee.Op.Object == 0 || slices.ContainsFunc(objects, c.mayExist) {
		return false
	}
	for frame, depth := call.Frame.Base(), 0; frame != nil && depth < maxClimb; frame, depth = callerOf(frame), depth+1 {
		for _, other := range frame.Calls {
			if other.Sends("Get", "List") && c.isFor(other, r.Resource) {
				return false
			}
		}
	}
	// A controller's own kind exists before it is reconciled.
	return !slices.ContainsFunc(c.t.Calls(api.Chains), func(watch *link.Call) bool {
		return watch.Sends("For") && c.isFor(watch, r.Resource)
	})
}

// maxClimb bounds the callers in which a read of the same kind is looked for.
const maxClimb = 12

// callerOf returns the frame that this one is kept apart for, or else its only caller.
func callerOf(frame *link.Frame) *link.Frame {
	if frame.Context != nil {
		return frame.Context.Frame.Base()
	} else if len(frame.Callers) == 1 && frame.Callers[0].Op != graph.Escape {
		return frame.Callers[0].Frame.Base()
	}
	return nil
}

func (c *collector) isFor(call *link.Call, resource Resource) bool {
	return slices.ContainsFunc(c.t.Targets(call), func(name trace.Name) bool {
		r, known := c.identify(Request{}, name)
		return known && r.Resource == resource
	})
}

func (c *collector) mayExist(o *link.Object) bool {
	isPinned := func(use link.Use) bool {
		return strings.HasSuffix(use.Name(), "UID") || strings.HasSuffix(use.Name(), "ResourceVersion")
	}
	if o.IsForeign { // the constructor of a configuration is named after its kind
		isBuilt := o.Call != nil && o.Result == 0 && strings.HasSuffix(o.Type.Name(), "."+o.Call.Name()+"ApplyConfiguration")
		return !isBuilt || slices.ContainsFunc(o.Uses, isPinned)
	}
	meta := c.t.Field(o, "ObjectMeta")
	return slices.ContainsFunc(slices.Concat(o.Uses, meta.Uses), isPinned) || o.IsFetched() ||
		slices.ContainsFunc([]string{"UID", "ResourceVersion"}, func(field string) bool { return len(c.t.Field(meta, field).Writers) > 0 })
}

// addOwner adds what a call that makes an owner reference needs, where the server enforces those.
func (c *collector) addOwner(call *link.Call) {
	r := c.request(call, trace.Client{Identity: trace.Own, When: cond.Always, Account: cond.Always})
	if call.Name() == "SetOwnerReferences" {
		c.addOwnerChange(call.Site, r, call.Argument(0))
		return
	}
	owners := c.t.NamesAt(call.Frame, call.Arg(1))
	blocks := cond.Always
	r.Cluster = ""
	if call.Step() == api.SetsOwners {
		if named := c.t.NamesAt(call.Frame, call.Arg(2)); len(named) > 0 && !slices.ContainsFunc(named, func(n trace.Name) bool { return !n.IsWhole() }) {
			owners = named
		}
		if c.isBlockingReplaced(call) {
			blocks = sentAsMade
		}
	} else {
		blocks, r.Cluster = c.blocksDeletion(call), c.clusterOfObject(call.Argument(2))
		c.addOwnerChange(call.Site, r, call.Argument(2))
		for _, owner := range owners {
			if one, _ := c.identify(r, owner); owner.GoType != "" {
				c.lookUp(one, call.Argument(3))
			}
		}
	}
	if r.When = r.When.And(blocks); len(call.Argument(1)) == 0 {
		owners = []trace.Name{{When: cond.Always}}
	}
	c.addFinalizers(call.Site, r, owners)
}

var sentAsMade = cond.On(cond.Doubt, "the owner reference is also sent as it is made, blocking its owner's deletion")

// isBlockingReplaced reports whether the reference that a call makes, or a copy of it, is surely given another
// BlockOwnerDeletion. A store to the field is judged by itself.
func (c *collector) isBlockingReplaced(call *link.Call) bool {
	made := call.Made(0)
	if made == nil {
		return false
	}
	isMade := func(o *link.Object) bool { return o == made || slices.Contains(o.Bases, made) }
	isSure := func(store link.Site) bool {
		return store.Frame == call.Frame && (store.Guard == call.Guard || guardsEachUse(store, isMade))
	}
	replaces := func(store link.Site) bool { return slices.ContainsFunc(store.Records(), isMade) && isSure(store) }
	turnsOff := func(store link.Site) bool {
		return c.t.Truth(store.Frame, store.Arg(1), true).IsNever() && isSure(store)
	}
	isTurnedOff := func(flag *link.Object) bool { return slices.ContainsFunc(flag.Writers, turnsOff) }
	return slices.ContainsFunc(c.stores["BlockOwnerDeletion"], replaces) ||
		slices.ContainsFunc(c.t.Content(c.t.Field(made, "BlockOwnerDeletion")), isTurnedOff)
}

// clusterOfObject says where some objects are written to, and is empty if they are not in sight.
func (c *collector) clusterOfObject(values []*link.Object) (cluster Cluster) {
	objects, _ := c.unboxed(values)
	for _, o := range objects {
		for _, use := range o.Uses {
			if use.Callee == nil || use.Callee.Op.Class != api.Sends || use.Position == 0 || !slices.ContainsFunc(use.Callee.Op.Verbs, isWrite) {
				continue
			}
			for _, client := range c.t.ClientsOf(use.Call) {
				if cluster != "" && cluster != c.clusterOf(client) {
					return Unclear
				}
				cluster = c.clusterOf(client)
			}
		}
	}
	return cluster
}

func (c *collector) blocksDeletion(call *link.Call) (when cond.Cond) {
	isTold := false
	c.optionsIn(call, func(option *link.Object, isGiven cond.Cond) {
		if option.Call != nil && option.Call.Name() == "WithBlockOwnerDeletion" {
			isTold, when = true, when.Or(isGiven.And(c.t.Truth(option.Frame, option.Arg(1), true)))
		}
	})
	if !isTold && call.Step() == api.SetsController {
		return cond.Always
	}
	return when
}

func (c *collector) addFinalizers(site link.Site, r Request, owners []trace.Name) {
	r.Verbs = []string{"update"}
	for _, owner := range owners {
		if one, known := c.identify(r, owner); known {
			one.Name += "/finalizers"
			c.add(site, nil, one)
		} else if !one.When.IsNever() && r.Cluster != Other {
			reason := "where owner references are enforced it needs the owner's finalizers, and " + whyUnknown(owner)
			c.Unresolved = append(c.Unresolved, Unresolved{Verbs: r.Verbs, Call: r.Call, Place: r.Place, Reason: reason, Subresource: "finalizers"})
		}
	}
}

// addOwnerChange adds the delete that it takes to change the owners of an object that exists.
func (c *collector) addOwnerChange(site link.Site, r Request, values []*link.Object) {
	r.Verbs, r.When = []string{"delete"}, r.When.And(cond.On(cond.Doubt, "the owners of an object that exists are changed"))
	objects, _ := c.unboxed(values)
	for _, o := range objects {
		if o.Name == "ObjectMeta" {
			o = o.Parent
		}
		for _, use := range o.Uses {
			if !use.Sends("Update", "Patch") || use.Position == 0 {
				continue
			}
			for _, client := range c.t.ClientsOf(use.Call) {
				for _, name := range c.t.Targets(use.Call) {
					if one, known := c.identify(r, name); known && client.Subresources == nil && !isBlurred(use.Frame) {
						one.Cluster = c.clusterOf(client)
						c.add(site, nil, one)
					}
				}
			}
		}
	}
}

// addOwnerLiterals adds the references that are written out by hand.
func (c *collector) addOwnerLiterals() {
	for _, store := range c.stores["OwnerReferences"] {
		if store.Flags&graph.Initial == 0 {
			c.addOwnerChange(store, c.requestAt(store, "OwnerReferences", api.ViaOwner), store.Records())
		}
	}
	for _, store := range c.stores["BlockOwnerDeletion"] {
		var blocks cond.Cond
		for _, pointer := range store.Frame.Objects(store.Arg(1)) {
			blocks = blocks.Or(c.isOn(pointer))
		}
		if store.Shape != graph.Reference || blocks.And(c.t.When(store)).IsNever() {
			continue
		}
		r := c.requestAt(store, "OwnerReference", api.ViaOwner)
		r.When, r.Cluster = r.When.And(blocks), ""
		for _, reference := range store.Records() {
			if reference.Class != link.Outside {
				c.addFinalizers(store, r, c.t.Names(reference))
			}
		}
	}
}
