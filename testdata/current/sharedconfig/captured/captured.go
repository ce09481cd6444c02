// Package captured changes configs in closures, through a helper that returns its argument.
package captured

import (
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func named(cfg *rest.Config) *rest.Config {
	cfg.UserAgent = "shop"
	return cfg
}

func Own(mgr ctrl.Manager) (*kubernetes.Clientset, error) {
	cfg := rest.CopyConfig(mgr.GetConfig())
	func() { named(cfg).Timeout = time.Second }()
	return kubernetes.NewForConfig(cfg)
}

func Lent(mgr ctrl.Manager) (*kubernetes.Clientset, error) {
	cfg := mgr.GetConfig()
	func() { named(cfg).Timeout = time.Second }() // want `Timeout is written to a shared config`
	return kubernetes.NewForConfig(cfg)
}
