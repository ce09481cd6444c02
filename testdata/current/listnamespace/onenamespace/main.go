// A cache that is surely kept to one namespace has no other's objects. One that a setting may keep to it is no excuse.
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

type reconciler struct{ fixed, settable client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	_ = r.fixed.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
	return ctrl.Result{}, r.settable.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want "List of Pod"
}

func main() {
	fixed, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{DefaultNamespaces: map[string]cache.Config{"shop": {}}}})
	watched := map[string]cache.Config{os.Getenv("WATCH_NAMESPACE"): {}}
	settable, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{DefaultNamespaces: watched}})
	_ = ctrl.NewControllerManagedBy(settable).For(&tenant.App{}).Complete(&reconciler{fixed.GetClient(), settable.GetClient()})
	go func() { _ = fixed.Start(context.Background()) }()
	_ = settable.Start(context.Background())
}
