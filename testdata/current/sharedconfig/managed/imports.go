package managed

import (
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func importsRest(mgr ctrl.Manager) (client.Client, error) {
	cfg := mgr.GetConfig()
	cfg.Timeout = time.Minute // want "Timeout is written to a shared config"
	return client.New(cfg, client.Options{})
}

// Here the package's name is taken, so there is no fix.
func nameIsTaken(mgr ctrl.Manager, rest time.Duration) (client.Client, error) {
	cfg := mgr.GetConfig()
	cfg.Timeout = rest // want "Timeout is written to a shared config"
	return client.New(cfg, client.Options{})
}
