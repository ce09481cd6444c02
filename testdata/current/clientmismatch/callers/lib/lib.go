// Package lib pairs a manager's client with a config that only its importers know.
package lib

import (
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func Connect(mgr ctrl.Manager, cfg *rest.Config) {
	kubernetes.NewForConfigAndClient(cfg, mgr.GetHTTPClient())
}

var Steps = []func(ctrl.Manager, *rest.Config){step}

func step(mgr ctrl.Manager, cfg *rest.Config) {
	kubernetes.NewForConfigAndClient(cfg, mgr.GetHTTPClient())
}
