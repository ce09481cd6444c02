package neverstarted

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/events"
)

// lendsClient reports whether a Rely is the call that hands out a cluster's client.
func lendsClient(rely *summary.Event) bool { return rely.Name == kube.ClusterType+".GetClient" }

// bypassesCache reports whether an Invoke is of a method that a cluster's client serves without its cache.
func bypassesCache(body *flow.FuncInfo, invoke *summary.Event) bool {
	return isForUnstructured(body, invoke) || slices.Contains([]string{
		"Create", "Update", "Patch", "Apply", "Delete", "DeleteAllOf", "Status", "SubResource",
		"Scheme", "RESTMapper", "GroupVersionKindFor", "IsObjectNamespaced",
	}, invoke.Name)
}

// isForUnstructured reports whether a call in the body is given an unstructured object or list, which a client does not cache.
func isForUnstructured(body *flow.FuncInfo, invoke *summary.Event) bool {
	for instruction := range code.Instructions(body.Func) {
		if call, ok := instruction.(*ssa.Call); ok && domain.Pos(call.Pos()) == invoke.Origin {
			return slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool {
				box, isBoxed := arg.(*ssa.MakeInterface)
				return isBoxed && model.Qualifier(model.TypeName(box.X.Type())) == api.Unstructured
			})
		}
	}
	return false
}

// requestedResource says what a Request asks for: a kind such as "k8s.io/client-go/informers/core/v1.Pod",
// or else the resource of a GroupVersionResource. Both are empty if it is not known.
func requestedResource(request *summary.Event) (kind, resource string) {
	if len(request.Args) > 1 {
		if a := events.RequestOf(request).Resource.Only(); a != nil && a.Kind == domain.Const {
			return "", a.Name
		}
		return "", ""
	}
	accessor := model.Qualifier(request.Name)
	path, name := model.Qualifier(accessor), model.BareName(accessor)
	return path + "." + strings.TrimSuffix(strings.TrimPrefix(name, "Typed"), "Informer"), ""
}
