// A controller that runs for several keys runs for as many namespaces as those have.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	tenant "fixtures.example/current/tenant/v1"
)

var (
	everywhere = []client.ObjectKey{{Namespace: "shop", Name: "main"}, {Namespace: "depot", Name: "main"}}
	inShop     = []client.ObjectKey{{Namespace: "shop", Name: "main"}, {Namespace: "shop", Name: "spare"}}
)

type twoNamespaces struct{ client.Client }

func (r *twoNamespaces) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want "List of Pod"
}

func (r *twoNamespaces) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		key := client.ObjectKeyFromObject(o)
		return key == (client.ObjectKey{Namespace: "shop", Name: "main"}) || key == (client.ObjectKey{Namespace: "depot", Name: "main"})
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type twoNames struct{ client.Client }

func (r *twoNames) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *twoNames) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		key := client.ObjectKeyFromObject(o)
		return key == (client.ObjectKey{Namespace: "shop", Name: "main"}) || key == (client.ObjectKey{Namespace: "shop", Name: "spare"})
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type listOfTwoNamespaces struct{ client.Client }

func (r *listOfTwoNamespaces) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want "List of Pod"
}

func (r *listOfTwoNamespaces) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		for _, key := range everywhere {
			if client.ObjectKeyFromObject(o) == key {
				return true
			}
		}
		return false
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type listOfTwoNames struct{ client.Client }

func (r *listOfTwoNames) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *listOfTwoNames) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		for _, key := range inShop {
			if client.ObjectKeyFromObject(o) == key {
				return true
			}
		}
		return false
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = (&twoNamespaces{mgr.GetClient()}).setUp(mgr)
	_ = (&twoNames{mgr.GetClient()}).setUp(mgr)
	_ = (&listOfTwoNamespaces{mgr.GetClient()}).setUp(mgr)
	_ = (&listOfTwoNames{mgr.GetClient()}).setUp(mgr)
	_ = mgr.Start(context.Background())
}
