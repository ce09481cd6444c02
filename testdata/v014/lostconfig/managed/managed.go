// Package managed runs on a controller-runtime whose manager keeps the config that it is given.
package managed

import (
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func readLater(cfg *rest.Config) (ctrl.Manager, error) {
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{})
	if err != nil {
		return nil, err
	}
	mgr.GetConfig().QPS = 50
	return mgr, nil
}

func neverUsed() (ctrl.Manager, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.QPS = 50 // want "QPS is set on a config that is never used"
	return ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
}
