// A helper sets the controller, and nothing here creates a Pod.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	owner, secret := &appsv1.Deployment{}, &corev1.Secret{}
	_ = r.Get(ctx, req.NamespacedName, owner)
	own := func(o client.Object) { _ = setOwner(owner, o, r.Scheme()) }
	own(secret)
	return ctrl.Result{}, r.Create(ctx, secret)
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = ctrl.NewControllerManagedBy(mgr).For(&appsv1.Deployment{}).
		Owns(&corev1.Secret{}).Owns(&corev1.Pod{}).
		Complete(&reconciler{mgr.GetClient()})
	_ = mgr.Start(context.Background())
}

// Tests replace it.
var setOwner = ctrl.SetControllerReference
