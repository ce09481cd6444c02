// Each reconciler wakes itself with the time that it writes.
package main

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	tenant "fixtures.example/current/tenant/v1"
)

type base struct{ client.Client }

type usual base

func (r *usual) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &tenant.App{}
	if err := r.Get(ctx, req.NamespacedName, app); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if isDeleted(app) {
		controllerutil.RemoveFinalizer(app, "loops.example.com/hold")
		return ctrl.Result{}, r.Update(ctx, app)
	}
	if !controllerutil.ContainsFinalizer(app, "loops.example.com/hold") {
		controllerutil.AddFinalizer(app, "loops.example.com/hold")
		return ctrl.Result{}, r.Update(ctx, app)
	}
	if app.Spec.Paused {
		return ctrl.Result{}, nil
	}
	if app.Status.Phase == "" {
		app.Status.Phase = "Pending"
		return ctrl.Result{Requeue: true}, r.Status().Update(ctx, app)
	}
	app.Status.Synced = &metav1.Time{Time: time.Now()} // want `every reconcile of the App sets Status.Synced to the current time at main.go:\d+`
	return ctrl.Result{}, r.Status().Update(ctx, app)
}

func isDeleted(o client.Object) bool { return o.GetDeletionTimestamp() != nil }

type helpers base

func (r *helpers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var app tenant.App
	if err := r.Get(ctx, req.NamespacedName, &app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := app.DeepCopy()
	touch(&app.Status)
	return ctrl.Result{}, r.save(ctx, before, &app)
}

func touch(status *tenant.Status) {
	now := metav1.Now()
	status.Synced = &now // want "Status.Synced"
}

func (r *helpers) save(ctx context.Context, before, app *tenant.App) error {
	return r.Status().Patch(ctx, app, client.MergeFrom(before))
}

type deferred base

func (r *deferred) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	app := &tenant.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, err
	}
	defer func() { err = r.Status().Update(ctx, app) }()
	app.Status.Seen = metav1.NewTime(time.Now().UTC()) // want "Status.Seen"
	return ctrl.Result{}, nil
}

// The comparison comes too late: the time always makes a difference.
type comparedLate base

func (r *comparedLate) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &tenant.App{}
	_ = r.Get(ctx, req.NamespacedName, app)
	before := app.DeepCopy()
	app.Status.Seen = metav1.Now() // want "Status.Seen"
	if equality.Semantic.DeepEqual(before.Status, app.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, app)
}

type retried base

func (r *retried) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		app := &tenant.App{}
		if err := r.Get(ctx, req.NamespacedName, app); err != nil {
			return err
		}
		app.Status.Conditions = []metav1.Condition{{Type: "Ready", LastTransitionTime: metav1.Now()}} // want "Status.Conditions"
		return r.Status().Update(ctx, app)
	})
}

type annotated base

func (r *annotated) Reconcile(ctx context.Context, app *tenant.App) (ctrl.Result, error) {
	app.Annotations["synced"] = time.Now().Format(time.RFC3339) // want "Annotations"
	return ctrl.Result{}, r.Update(ctx, app)
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	c := mgr.GetClient()
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&usual{c})
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&helpers{c})
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&deferred{c})
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&comparedLate{c})
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&retried{c})
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(reconcile.AsReconciler(c, &annotated{c}))
	_ = mgr.Start(context.Background())
}
