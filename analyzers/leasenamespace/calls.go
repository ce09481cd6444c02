package leasenamespace

import (
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/kube"
)

// isViperDefault reports whether a SettingDefault event is of one of viper's keys, and not of a flag.
func isViperDefault(e *summary.Event) bool { return strings.HasPrefix(e.Name, kube.Viper+".") }

// namespaceSystem labels the constant that Kubernetes declares for kube-system.
const namespaceSystem model.Label = kube.MetaV1 + ".NamespaceSystem"
