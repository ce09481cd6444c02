// No finalizer here is ever taken off its App.
package main

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	tenant "fixtures.example/current/tenant/v1"
)

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &tenant.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, err
	}
	before := app.DeepCopy()
	if !app.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(app, "kept.example.com/misspelled")
		return ctrl.Result{}, r.Update(ctx, app)
	}
	controllerutil.AddFinalizer(app, "kept.example.com/misspelt")               // want `"kept.example.com/misspelt" is added at main.go:\d+ and never removed, so a deleted App stays`
	app.Finalizers = append(app.Finalizers, "kept.example.com/appended")        // want "appended"
	app.SetFinalizers(append(app.GetFinalizers(), "kept.example.com/accessor")) // want "accessor"
	hold(app, "helper")
	_ = r.Status().Patch(ctx, app, client.RawPatch(types.MergePatchType, []byte("{}")))
	return ctrl.Result{}, r.Patch(ctx, app, client.MergeFrom(before))
}

func hold(o client.Object, reason string) {
	controllerutil.AddFinalizer(o, "kept.example.com/"+reason) // want "kept.example.com/helper"
}

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionID: "kept"})
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&reconciler{mgr.GetClient()})
	_ = mgr.Start(context.Background())
}
