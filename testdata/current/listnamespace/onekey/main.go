// A controller that runs for one key runs for one namespace.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	tenant "fixtures.example/current/tenant/v1"
)

func areSame(a, b client.ObjectKey) bool { return a == b }

type oneKey struct {
	client.Client
	key client.ObjectKey
}

func (r *oneKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *oneKey) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		return client.ObjectKeyFromObject(o) == r.key
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type spelledKey struct {
	client.Client
	key client.ObjectKey
}

func (r *spelledKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *spelledKey) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		return r.key == client.ObjectKey{Namespace: o.GetNamespace(), Name: o.GetName()}
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type keyAsText struct {
	client.Client
	key client.ObjectKey
}

func (r *keyAsText) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *keyAsText) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		return client.ObjectKeyFromObject(o).String() == "shop/main"
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type keyInHelper struct {
	client.Client
	key client.ObjectKey
}

func (r *keyInHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *keyInHelper) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		return areSame(client.ObjectKeyFromObject(o), r.key)
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type allButOneKey struct {
	client.Client
	key client.ObjectKey
}

func (r *allButOneKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want "List of Pod"
}

func (r *allButOneKey) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		return client.ObjectKeyFromObject(o) != r.key
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type keyOfName struct {
	client.Client
	key client.ObjectKey
}

func (r *keyOfName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want "List of Pod"
}

func (r *keyOfName) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool {
		return r.key == client.ObjectKey{Name: o.GetName()}
	})
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type oneRequest struct {
	client.Client
	key client.ObjectKey
}

func (r *oneRequest) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if req.NamespacedName != r.key {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *oneRequest) setUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(r)
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	key := client.ObjectKey{Namespace: "shop", Name: "main"}
	_ = (&oneKey{mgr.GetClient(), key}).setUp(mgr)
	_ = (&spelledKey{mgr.GetClient(), key}).setUp(mgr)
	_ = (&keyAsText{mgr.GetClient(), key}).setUp(mgr)
	_ = (&keyInHelper{mgr.GetClient(), key}).setUp(mgr)
	_ = (&allButOneKey{mgr.GetClient(), key}).setUp(mgr)
	_ = (&keyOfName{mgr.GetClient(), key}).setUp(mgr)
	_ = (&oneRequest{mgr.GetClient(), key}).setUp(mgr)
	_ = mgr.Start(context.Background())
}
