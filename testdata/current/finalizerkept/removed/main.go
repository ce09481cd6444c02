// Each finalizer here is removed, or is another's to remove.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	tenant "fixtures.example/current/tenant/v1"
)

type reconciler struct{ client.Client }

const ours = "removed.example.com/ours"

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &tenant.App{}
	_ = r.Get(ctx, req.NamespacedName, app)
	if app.DeletionTimestamp != nil {
		release(app, ours)
		return ctrl.Result{}, r.Update(ctx, app)
	}
	controllerutil.AddFinalizer(app, ours)
	controllerutil.AddFinalizer(app, "removed.example.com/by-another-controller")
	controllerutil.AddFinalizer(app, metav1.FinalizerDeleteDependents)
	controllerutil.AddFinalizer(app, "removed.example.com/"+app.Name)

	// The controller of Services knows this one.
	service := &corev1.Service{}
	controllerutil.AddFinalizer(service, "balancer.example.org/drain")
	_ = r.Create(ctx, service)
	return ctrl.Result{}, r.Update(ctx, app)
}

func release(o client.Object, name string) { controllerutil.RemoveFinalizer(o, name) }

type janitor struct{ client.Client }

func (j *janitor) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &tenant.App{}
	_ = j.Get(ctx, req.NamespacedName, app)
	controllerutil.RemoveFinalizer(app, "removed.example.com/by-another-controller")
	return ctrl.Result{}, j.Update(ctx, app)
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&reconciler{mgr.GetClient()})
	_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(&janitor{mgr.GetClient()})
	_ = mgr.Start(context.Background())
}
