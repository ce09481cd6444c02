// A loop around the test of a namespace lets in several only if it is the namespace that changes with each turn.
package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	tenant "fixtures.example/current/tenant/v1"
)

var (
	home  = "shop"
	names = []string{"main", "spare"}
	keys  = []client.ObjectKey{{Namespace: "shop", Name: "main"}, {Namespace: "depot", Name: "main"}}
)

func isAt(o client.Object, namespace, name string) bool {
	return o.GetName() == name && o.GetNamespace() == namespace
}

type overNames struct{ client.Client }

func (r *overNames) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *overNames) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		for _, name := range names {
			if o.GetName() == name && o.GetNamespace() == home {
				return true
			}
		}
		return false
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type overNamesInHelper struct{ client.Client }

func (r *overNamesInHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *overNamesInHelper) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		for _, name := range names {
			if isAt(o, home, name) {
				return true
			}
		}
		return false
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type overKeysInHelper struct{ client.Client }

func (r *overKeysInHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want "List of Pod"
}

func (r *overKeysInHelper) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		for _, key := range keys {
			if isAt(o, key.Namespace, key.Name) {
				return true
			}
		}
		return false
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

func main() {
	if os.Getenv("STAGE") == "test" {
		home = "test-shop"
	}
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = (&overNames{mgr.GetClient()}).setUp(mgr)
	_ = (&overNamesInHelper{mgr.GetClient()}).setUp(mgr)
	_ = (&overKeysInHelper{mgr.GetClient()}).setUp(mgr)
	_ = mgr.Start(context.Background())
}
