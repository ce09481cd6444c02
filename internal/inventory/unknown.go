package inventory

import (
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// addUnknown denies by default: a call with no code and no row may do anything with a client.
func (c *collector) addUnknown(call *link.Call) {
	for position := range call.Args {
		if !c.usesClient(call, position) {
			continue
		}
		mayBeOwn := slices.ContainsFunc(c.t.ClientsAt(call, position), func(client trace.Client) bool { return c.clusterOf(client) != Other })
		if mayBeOwn && !c.t.When(call.Site).IsNever() {
			c.unresolved(call, nil, "a client or its config goes to code that is not read")
			return
		}
	}
}

// usesClient reports whether an argument is a client, and one that the callee could make a request with.
func (c *collector) usesClient(call *link.Call, position int) bool {
	callee, objects := call.Callee, call.Argument(position)
	switch {
	case callee == nil:
		return position > 0 && isThirdPartys(call.Argument(0)) && slices.ContainsFunc(objects, c.t.IsClient)
	case kube.Within(callee.Package, []string{"net/http"}):
		return slices.ContainsFunc(objects, c.t.HasClient)
	case kube.IsStandard(callee.Package) || call.Type != "":
		return false // a container, or a generic function, can only hand it on
	case slices.Contains(callee.Clients, position):
		return true
	}
	return !api.IsLibrary(callee.Package) && slices.Contains(callee.Open, position) && slices.ContainsFunc(objects, c.t.HasClient)
}

// isThirdPartys reports whether one of some function values is made by code that no row describes.
func isThirdPartys(functions []*link.Object) bool {
	return slices.ContainsFunc(functions, func(fn *link.Object) bool {
		maker := fn.Root().Call
		return maker != nil && maker.Callee != nil && !api.IsLibrary(maker.Callee.Package) && !fn.Root().IsDecoded()
	})
}
