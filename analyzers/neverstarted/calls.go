package neverstarted

import (
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
)

// lendsClient reports whether a Rely is the call that hands out a cluster's client.
func lendsClient(rely *summary.Event) bool { return rely.Name == kube.ClusterType+".GetClient" }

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
