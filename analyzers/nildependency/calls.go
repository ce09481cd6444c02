package nildependency

import (
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube"
)

// injectors returns the methods by which a manager fills a reconciler's dependencies. moduleVersion
// gives the version of a module, or "" if it is not known.
func injectors(moduleVersion func(module string) string) []string {
	if semver.Compare(moduleVersion(kube.Runtime), "v0.15.0") >= 0 {
		return nil
	}
	return []string{"InjectClient", "InjectAPIReader", "InjectCache", "InjectScheme", "InjectMapper", "InjectConfig", "InjectDecoder", "InjectFunc"}
}

func callsReconcile(call domain.Hop) bool {
	return call.Action == domain.Through && strings.HasSuffix(call.Subject, ".Reconcile")
}
