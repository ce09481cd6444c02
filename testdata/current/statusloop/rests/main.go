// Each reconciler writes the time, and comes to rest.
package main

import (
	"context"
	"reflect"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures.example/current/tenant/live"
	tenant "fixtures.example/current/tenant/v1"
)

type reconciler struct {
	client.Client
	done  map[string]bool
	specs map[string]*tenant.Spec
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	get := func() *tenant.App {
		app := &tenant.App{}
		_ = r.Get(ctx, req.NamespacedName, app)
		return app
	}
	r.condition(ctx, get())
	r.onNewGeneration(ctx, get())
	r.onNewPhase(ctx, get())
	r.afterEarlyReturn(ctx, get())
	r.comparedFirst(ctx, get())
	r.onError(ctx, get())
	r.onCreation(ctx, get())
	r.onDeletion(ctx, get())
	r.withFinalizer(ctx, get())
	r.remembered(ctx, get())
	r.rememberedLazily(ctx, get())
	r.chosen(ctx, get())
	r.byTheDay(ctx, get())
	r.ofAnotherKind(ctx, req)
	return ctrl.Result{}, nil
}

func (r *reconciler) condition(ctx context.Context, app *tenant.App) {
	meta.SetStatusCondition(&app.Status.Conditions, metav1.Condition{Type: "Ready", LastTransitionTime: metav1.Now()})
	_ = r.Status().Update(ctx, app)
}

func (r *reconciler) onNewGeneration(ctx context.Context, app *tenant.App) {
	if app.Status.ObservedGeneration != app.Generation {
		app.Status.MarkSeen()
	}
	_ = r.Status().Update(ctx, app)
}

func (r *reconciler) onNewPhase(ctx context.Context, app *tenant.App) {
	switch app.Status.Phase {
	case "Pending":
		app.Status.Phase, app.Status.Seen = "Running", metav1.Now()
		_ = r.Status().Update(ctx, app)
	}
}

func isCurrent(app *tenant.App) bool {
	if app.Status.Phase == "Running" {
		return true
	}
	return false
}

func (r *reconciler) afterEarlyReturn(ctx context.Context, app *tenant.App) {
	if !app.Spec.Paused {
		if isCurrent(app) {
			return
		}
	} else if app.Status.Phase == "Paused" {
		return
	}
	app.Status.Seen = metav1.Now()
	_ = r.Status().Update(ctx, app)
}

func (r *reconciler) comparedFirst(ctx context.Context, app *tenant.App) {
	before := app.Status
	if app.Status.ID = app.Name; !reflect.DeepEqual(before, app.Status) {
		app.Status.Seen = metav1.Now()
		_ = r.Status().Update(ctx, app)
	}
}

func (r *reconciler) onError(ctx context.Context, app *tenant.App) {
	if err := r.Create(ctx, &corev1.Pod{}); err != nil {
		app.Status.Seen = metav1.Now()
		_ = r.Status().Update(ctx, app)
	}
}

func (r *reconciler) onCreation(ctx context.Context, app *tenant.App) {
	result, _ := controllerutil.CreateOrUpdate(ctx, r.Client, &corev1.Service{}, func() error { return nil })
	if result != controllerutil.OperationResultNone {
		app.Status.Seen = metav1.Now()
		_ = r.Status().Update(ctx, app)
	}
}

func (r *reconciler) onDeletion(ctx context.Context, app *tenant.App) {
	if app.DeletionTimestamp.IsZero() {
		return
	}
	app.Status.Seen = metav1.Now()
	_ = r.Status().Update(ctx, app)
}

func (r *reconciler) withFinalizer(ctx context.Context, app *tenant.App) {
	if controllerutil.ContainsFinalizer(app, "rests.example.com/hold") {
		return
	}
	app.Status.Seen = metav1.Now()
	_ = r.Status().Update(ctx, app)
}

func (r *reconciler) remembered(ctx context.Context, app *tenant.App) {
	if r.done[app.Name] {
		return
	}
	r.done[app.Name], app.Status.Seen = true, metav1.Now()
	_ = r.Status().Update(ctx, app)
}

func (r *reconciler) rememberedLazily(ctx context.Context, app *tenant.App) {
	if last, isKnown := r.specs[app.Name]; isKnown && last.Cluster == app.Spec.Cluster {
		return
	}
	if r.specs == nil {
		r.specs = map[string]*tenant.Spec{}
	}
	r.specs[app.Name], app.Status.Seen = new(app.Spec), metav1.Now()
	_ = r.Status().Update(ctx, app)
}

func (r *reconciler) chosen(ctx context.Context, app *tenant.App) {
	synced := app.Status.Synced
	if app.Status.Phase == "" {
		synced = new(metav1.Now())
	}
	app.Status.Synced = synced
	_ = r.Status().Update(ctx, app)
}

func (r *reconciler) byTheDay(ctx context.Context, app *tenant.App) {
	app.Status.Synced = &metav1.Time{Time: time.Now().Truncate(24 * time.Hour)}
	app.Status.ID = time.Now().Format(time.DateOnly)
	_ = r.Status().Update(ctx, app)
}

func (r *reconciler) ofAnotherKind(ctx context.Context, req ctrl.Request) {
	var peer corev1.Pod
	_ = r.Get(ctx, req.NamespacedName, &peer)
	peer.Status.StartTime = new(metav1.Now())
	_ = r.Status().Update(ctx, &peer)
}

// spaced looks at the time that it has left.
type spaced struct{ client.Client }

func (r *spaced) Reconcile(ctx context.Context, app *tenant.App) (ctrl.Result, error) {
	if app.Status.Synced != nil && time.Since(app.Status.Synced.Time) < time.Minute {
		return ctrl.Result{}, nil
	}
	app.Status.Synced = new(metav1.Now())
	return ctrl.Result{}, r.Status().Update(ctx, app)
}

func restored(ctx context.Context, c client.Client, app *tenant.App) {
	old := app.Status
	if app.Status.Seen = metav1.Now(); old.Phase == "Ready" {
		app.Status.Seen = old.Seen
	}
	_ = c.Status().Update(ctx, app)
}

func afterCreate(ctx context.Context, c client.Client, app *tenant.App) {
	if err := c.Create(ctx, &corev1.Service{}); err != nil {
		return
	}
	app.Status.Seen = metav1.Now()
	_ = c.Status().Update(ctx, app)
}

func onRequest(ctx context.Context, c client.Client, app *tenant.App) {
	if app.Spec.Paused {
		app.Spec.Paused = false
		_ = c.Update(ctx, app)
		app.Status.Seen = metav1.Now()
		_ = c.Status().Update(ctx, app)
	}
}

func beforeDelete(ctx context.Context, c client.Client, app *tenant.App) {
	app.Status.Seen = metav1.Now()
	_ = c.Status().Update(ctx, app)
	_ = c.Delete(ctx, app)
}

// always is not woken by its own writes.
type always struct{ client.Client }

func (r *always) Reconcile(ctx context.Context, app *tenant.App) (ctrl.Result, error) {
	app.Status.Seen = metav1.Now()
	return ctrl.Result{}, r.Status().Update(ctx, app)
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), live.Options())
	c, changed := mgr.GetClient(), predicate.GenerationChangedPredicate{}
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&reconciler{Client: c, done: map[string]bool{}})
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(reconcile.AsReconciler(c, &spaced{c}))
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}, builder.WithPredicates(changed)).Complete(reconcile.AsReconciler(c, &always{c}))
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).WithEventFilter(changed).Complete(reconcile.AsReconciler(c, &always{c}))
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		app := &tenant.App{}
		_ = c.Get(ctx, req.NamespacedName, app)
		restored(ctx, c, app)
		return ctrl.Result{}, nil
	}))
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		app := &tenant.App{}
		_ = c.Get(ctx, req.NamespacedName, app)
		afterCreate(ctx, c, app)
		return ctrl.Result{}, nil
	}))
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		app := &tenant.App{}
		_ = c.Get(ctx, req.NamespacedName, app)
		onRequest(ctx, c, app)
		return ctrl.Result{}, nil
	}))
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		app := &tenant.App{}
		_ = c.Get(ctx, req.NamespacedName, app)
		beforeDelete(ctx, c, app)
		return ctrl.Result{}, nil
	}))
	_ = mgr.Start(context.Background())
}
