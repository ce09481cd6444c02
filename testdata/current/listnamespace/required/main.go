// The program does not start without the one namespace of its cache.
package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	tenant "fixtures.example/current/tenant/v1"
)

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func main() {
	own := os.Getenv("POD_NAMESPACE")
	if own == "" {
		os.Exit(1)
	}
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{DefaultNamespaces: map[string]cache.Config{own: {}}}})
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&reconciler{mgr.GetClient()})
	_ = mgr.Start(context.Background())
}
