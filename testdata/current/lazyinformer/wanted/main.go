// A list of all Secrets needs their informer, so a Get beside it costs nothing more. That is not so for ConfigMaps.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	tenant "fixtures.example/current/tenant/v1"
)

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	_ = r.List(ctx, &corev1.SecretList{})
	_ = r.Get(ctx, req.NamespacedName, &corev1.Secret{})
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.ConfigMap{}) // want "every ConfigMap"
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&reconciler{mgr.GetClient()})
	_ = mgr.Start(context.Background())
}
