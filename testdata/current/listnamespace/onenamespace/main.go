// A cache that is surely kept to one namespace has no other's objects. One that a setting may keep to it is no excuse.
package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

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
	// These two work only for the Apps of one namespace, whose names are unique.
	_ = ctrl.NewControllerManagedBy(fixed).For(&tenant.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return ctrl.Result{}, fixed.GetAPIReader().List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
	}))
	_ = ctrl.NewControllerManagedBy(settable).For(&tenant.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if req.Namespace != "shop" {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, settable.GetAPIReader().List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
	}))
	go func() { _ = fixed.Start(context.Background()) }()
	_ = settable.Start(context.Background())
}
