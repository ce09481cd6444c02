// Names are unique among the objects of a controller that runs for one namespace. Other predicates change nothing.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	tenant "fixtures.example/current/tenant/v1"
)

type local struct{ client.Client }

func (r *local) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *local) setUp(mgr ctrl.Manager) error {
	inShop := predicate.NewPredicateFuncs(func(o client.Object) bool { return o.GetNamespace() == "shop" })
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(inShop).Complete(r)
}

type global struct{ client.Client }

func (r *global) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want "List of Pod"
}

func (r *global) setUp(mgr ctrl.Manager) error {
	isNamed := predicate.NewPredicateFuncs(func(o client.Object) bool { return o.GetName() != "scratch" })
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(isNamed).Complete(r)
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = (&local{mgr.GetClient()}).setUp(mgr)
	_ = (&global{mgr.GetClient()}).setUp(mgr)
	_ = mgr.Start(context.Background())
}
