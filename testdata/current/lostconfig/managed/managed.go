// Package managed sets rate limits on a manager's config.
package managed

import (
	"context"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

func returned(cfg *rest.Config, qps float32, burst int) (ctrl.Manager, error) {
	mgr, err := manager.New(cfg, manager.Options{})
	if err != nil {
		return nil, err
	}
	if burst > 0 {
		mgr.GetConfig().Burst = burst // want "Burst and QPS are set after the manager was made"
	}
	if qps > 0 {
		mgr.GetConfig().QPS = qps
	}
	return mgr, nil
}

func started(ctx context.Context) error {
	cfg := ctrl.GetConfigOrDie()
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{})
	cfg.QPS = 50 // want "QPS is set after the manager was made"
	return mgr.Start(ctx)
}

func laterClient(cfg *rest.Config) (kubernetes.Interface, error) {
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{})
	mgr.GetConfig().QPS = 50
	return kubernetes.NewForConfig(mgr.GetConfig())
}

func before(cfg *rest.Config) (ctrl.Manager, error) {
	cfg.QPS = 50
	return ctrl.NewManager(cfg, ctrl.Options{})
}

func madeElsewhere(mgr ctrl.Manager) {
	mgr.GetConfig().QPS = 50
}
