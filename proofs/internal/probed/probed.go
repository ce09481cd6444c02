// Package probed is an operator that does nothing but answer its liveness probe.
package probed

import (
	"context"
	"flag"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// Run serves probes at the address that its flag gives.
func Run(ctx context.Context) error {
	address := flag.String("health-probe-bind-address", "0", "where probes are served")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		HealthProbeBindAddress: *address,
		Metrics:                server.Options{BindAddress: "0"},
	})
	if err != nil {
		return err
	}
	if err := mgr.AddHealthzCheck("ping", healthz.Ping); err != nil {
		return err
	}
	go func() {
		<-mgr.Elected()
		fmt.Println("the manager has started")
	}()
	return mgr.Start(ctx)
}
