package neverstarted

import (
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

// This file tells the uses of a cluster's client that it serves without its cache: writes, and reads of unstructured objects.

var uncachedMethods = []string{
	"Create", "Update", "Patch", "Apply", "Delete", "DeleteAllOf", "Status", "SubResource",
	"Scheme", "RESTMapper", "GroupVersionKindFor", "IsObjectNamespaced",
}

// uncachedUsers has the names of the functions that have only such uses, in the packages that can name an unstructured object.
var uncachedUsers = rulefact.NewPackageFact("uncached users", func(pass *wiring.Pass, imported map[string][]bool) map[string][]bool {
	if !slices.ContainsFunc(pass.Pkg.Imports(), func(pkg *types.Package) bool { return pkg.Path() == api.Unstructured }) {
		return nil
	}
	names, uses := map[string][]bool{}, newClientUses(pass, imported)
	for _, body := range pass.Flow.Funcs {
		all := slices.Collect(body.Of(model.Invoke, kube.Rely))
		if all != nil && !slices.ContainsFunc(all, func(use *summary.Event) bool { return !uses.spares(body, use) }) {
			names[body.Name] = []bool{true}
		}
	}
	return names
})

type clientUses struct {
	pass     *wiring.Pass
	imported map[string][]bool
	answers  map[*summary.Event]bool
}

func newClientUses(pass *wiring.Pass, imported map[string][]bool) clientUses {
	return clientUses{pass, imported, map[*summary.Event]bool{}}
}

// spares reports whether a call of a client's method, or the loan of a cluster's client, needs no cache.
func (c clientUses) spares(body *flow.FuncInfo, use *summary.Event) bool {
	if _, isKnown := c.answers[use]; !isKnown {
		c.answers[use] = true // a recursive call adds no use
		c.answers[use] = c.judge(body, use)
	}
	return c.answers[use]
}

func (c clientUses) judge(body *flow.FuncInfo, use *summary.Event) bool {
	if inner := use.InCallee(); inner != nil {
		if callee := c.pass.Flow.Info(c.pass.Flow.Function(use.From.Name)); callee != nil {
			// A summary keeps one event for all the calls on a client, so each of them is looked up.
			return !slices.ContainsFunc(slices.Collect(callee.Of(use.Kind)), func(other *summary.Event) bool {
				isOfSameClient := other.Subject().Overlaps(inner.Subject())
				return isOfSameClient && !c.spares(callee, other) && !isForUnstructured(body, use, other.Origin)
			})
		} else if c.imported[use.From.Name] != nil {
			return true
		}
	}
	if use.Kind == model.Invoke {
		return slices.Contains(uncachedMethods, use.Name) || isForUnstructured(body, use, use.Origin)
	}
	if !lendsClient(use) || use.Inherited {
		return false
	}
	calls := usesOfResult(body, use, model.Invoke)
	return len(calls) > 0 && !slices.ContainsFunc(calls, func(call *summary.Event) bool {
		return !c.spares(body, call) || !call.Subject().All(func(client domain.Ref) bool { return !body.Outlives(client.Atom) })
	})
}

// isForUnstructured reports whether the requests that the statement of a use makes at one place are all for unstructured objects.
func isForUnstructured(body *flow.FuncInfo, use *summary.Event, origin domain.Pos) (is bool) {
	for request := range body.Of(kube.Fetch, kube.Save) {
		if request.Origin != origin || request.Pos != use.Pos {
			continue
		}
		if is = request.Subject().All(func(r domain.Ref) bool { return model.Qualifier(r.Type()) == api.Unstructured }); !is {
			break
		}
	}
	return is
}
