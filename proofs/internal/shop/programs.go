package shop

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/kubevet/kubevet/proofs/internal/pod"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Open creates a Shop, and prints what the server has kept of it.
func Open(ctx context.Context) error {
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: newScheme()})
	if err != nil {
		return err
	}
	shop := &Shop{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace(), Name: "main"}, Spec: Spec{Owner: "ada", Replicas: 3}}
	if err := c.Create(ctx, shop); err != nil {
		return err
	}
	var stored Shop
	if err := c.Get(ctx, client.ObjectKeyFromObject(shop), &stored); err != nil {
		return err
	}
	fmt.Printf("%s has %d replicas\n", stored.Spec.Owner, stored.Spec.Replicas)
	return nil
}

// Count runs a controller for Tills. SYNC_TIMEOUT shortens its wait for the cache, which is two minutes.
func Count(ctx context.Context) error {
	timeout, _ := time.ParseDuration(os.Getenv("SYNC_TIMEOUT")) // zero is the default
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: newScheme(), Metrics: server.Options{BindAddress: "0"}, Controller: config.Controller{CacheSyncTimeout: timeout},
	})
	if err != nil {
		return err
	}
	count := func(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil }
	if err := ctrl.NewControllerManagedBy(mgr).For(&Till{}).Complete(reconcile.Func(count)); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
