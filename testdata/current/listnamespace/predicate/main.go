// Names are unique among the objects of a controller that runs for one namespace. Other predicates change nothing.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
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

func isIn(o client.Object, namespace string) bool {
	if o.GetNamespace() != namespace {
		return false
	}
	return o.GetDeletionTimestamp() == nil
}

type allButOne struct{ client.Client }

func (r *allButOne) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want "List of Pod"
}

func (r *allButOne) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool { return o.GetNamespace() != "kube-system" })
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

// Whether its test keeps to one namespace cannot be told.
type either struct{ client.Client }

func (r *either) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *either) setUp(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(o client.Object) bool { return o.GetNamespace() == "shop" || o.GetName() == "main" })
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}, builder.WithPredicates(filter)).Complete(r)
}

type both struct{ client.Client }

func (r *both) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *both) setUp(mgr ctrl.Manager) error {
	named := predicate.NewPredicateFuncs(func(o client.Object) bool { return o.GetName() != "scratch" && isIn(o, "shop") })
	filter := predicate.And[client.Object](predicate.GenerationChangedPredicate{}, named)
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}, builder.WithPredicates(filter)).Complete(r)
}

type eachEvent struct{ client.Client }

func (r *eachEvent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *eachEvent) setUp(mgr ctrl.Manager) error {
	filter := predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool { return isIn(e.Object, "shop") },
		UpdateFunc: func(e event.UpdateEvent) bool { return isIn(e.ObjectNew, "shop") },
	}
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type updatesOnly struct{ client.Client }

func (r *updatesOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want "List of Pod"
}

func (r *updatesOnly) setUp(mgr ctrl.Manager) error {
	filter := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool { return isIn(e.ObjectNew, "shop") }}
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(filter).Complete(r)
}

type skipsOne struct{ client.Client }

func (r *skipsOne) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if req.Namespace == "kube-system" {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want "List of Pod"
}

func (r *skipsOne) setUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(r)
}

type skipsOthers struct{ client.Client }

func (r *skipsOthers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if req.Namespace != "shop" {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *skipsOthers) setUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(r)
}

// Whether its test keeps to one namespace cannot be told.
type negated struct{ client.Client }

func (r *negated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name})
}

func (r *negated) setUp(mgr ctrl.Manager) error {
	inShop := predicate.NewPredicateFuncs(func(o client.Object) bool { return o.GetNamespace() == "shop" })
	return ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(predicate.Not[client.Object](inShop)).Complete(r)
}

// A table by namespace is no test of it.
type counting struct {
	client.Client
	seen map[string]bool
}

func (r *counting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, isSeen := r.seen[req.Namespace]; !isSeen {
		r.seen[req.Namespace] = true
	}
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingLabels{"app": req.Name}) // want "List of Pod"
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = (&local{mgr.GetClient()}).setUp(mgr)
	_ = (&global{mgr.GetClient()}).setUp(mgr)
	_ = (&allButOne{mgr.GetClient()}).setUp(mgr)
	_ = (&either{mgr.GetClient()}).setUp(mgr)
	_ = (&both{mgr.GetClient()}).setUp(mgr)
	_ = (&eachEvent{mgr.GetClient()}).setUp(mgr)
	_ = (&updatesOnly{mgr.GetClient()}).setUp(mgr)
	_ = (&skipsOne{mgr.GetClient()}).setUp(mgr)
	_ = (&skipsOthers{mgr.GetClient()}).setUp(mgr)
	_ = (&negated{mgr.GetClient()}).setUp(mgr)
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&counting{mgr.GetClient(), map[string]bool{}})
	_ = mgr.Start(context.Background())
}
