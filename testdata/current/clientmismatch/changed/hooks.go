package changed

import (
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func impersonating(cfg *rest.Config) *rest.Config {
	cfg = rest.CopyConfig(cfg)
	cfg.Impersonate.UserName = "tenant"
	return cfg
}

func HookKeepsTheManagersClient(cfg *rest.Config) (ctrl.Manager, error) {
	return ctrl.NewManager(cfg, ctrl.Options{ // want `without the change to Impersonate`
		NewClient: func(cfg *rest.Config, options client.Options) (client.Client, error) {
			return client.New(impersonating(cfg), options)
		},
	})
}

func HookDropsTheManagersClient(cfg *rest.Config) (ctrl.Manager, error) {
	return ctrl.NewManager(cfg, ctrl.Options{
		NewClient: func(cfg *rest.Config, options client.Options) (client.Client, error) {
			options.HTTPClient = nil
			return client.New(impersonating(cfg), options)
		},
	})
}

func HookOnlyRaisesLimits(cfg *rest.Config) (ctrl.Manager, error) {
	return ctrl.NewManager(cfg, ctrl.Options{
		NewClient: func(cfg *rest.Config, options client.Options) (client.Client, error) {
			cfg.QPS = 100
			return client.New(cfg, options)
		},
	})
}
