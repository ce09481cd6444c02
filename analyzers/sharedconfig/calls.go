package sharedconfig

import (
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
)

// isClusterConfig reports whether a pointer is the GetConfig of a manager or cluster that was made elsewhere.
func isClusterConfig(pointer *domain.Atom) bool {
	return pointer.Name == kube.SharedField && !pointer.IsZero()
}

// setsTransport reports whether a Write event is of an HTTP client's transport.
func setsTransport(write *summary.Event) bool { return write.Owner == kube.HTTPClientType }

// lendsConfig reports whether the method of this name returns a config that its receiver keeps.
func lendsConfig(method string) bool { return method == kube.ClusterType+".GetConfig" }
