// Package managed writes to a manager's or a cluster's config.
package managed

import (
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
)

func impersonate(mgr ctrl.Manager, user string) (client.Client, error) {
	cfg := mgr.GetConfig()
	cfg.Impersonate = rest.ImpersonationConfig{UserName: user} // want "Impersonate is written to a shared config"
	return client.New(cfg, client.Options{})
}

func retarget(c cluster.Cluster, host string, ca []byte) (kubernetes.Interface, error) {
	cfg := c.GetConfig()
	cfg.Host = host // want "Host and CAData are written to a shared config"
	cfg.CAData = ca
	return kubernetes.NewForConfig(cfg)
}

func ofCopy(mgr ctrl.Manager, user string) (client.Client, error) {
	cfg := rest.CopyConfig(mgr.GetConfig())
	cfg.Impersonate.UserName = user
	return client.New(cfg, client.Options{})
}

func ofValueCopy(mgr ctrl.Manager) (client.Client, error) {
	cfg := *mgr.GetConfig()
	cfg.Timeout = time.Minute
	return client.New(&cfg, client.Options{})
}

func harmless(mgr ctrl.Manager) (kubernetes.Interface, error) {
	cfg := mgr.GetConfig()
	cfg.UserAgent = "harmless"
	cfg.QPS, cfg.Burst = 50, 100
	cfg.WarningHandler = rest.NoWarnings{}
	return kubernetes.NewForConfig(cfg)
}

func owned() (ctrl.Manager, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.Timeout = time.Minute
	return ctrl.NewManager(cfg, ctrl.Options{})
}
