// Package buggy reads the Secret that an App names, wherever that is.
package buggy

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/proofs/internal/pod"
	"github.com/kubevet/kubevet/proofs/internal/tenant"
)

type reconciler struct {
	client.Client
	server client.Reader
}

// Reconcile logs in for an App, and tells it as whom.
func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var app tenant.App
	if err := r.Get(ctx, request.NamespacedName, &app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var login corev1.Secret
	if err := r.server.Get(ctx, client.ObjectKey{Namespace: app.Spec.Login.Namespace, Name: app.Spec.Login.Name}, &login); err != nil {
		return ctrl.Result{}, err
	}
	app.Status.Message = "logged in as " + string(login.Data["user"])
	return ctrl.Result{}, r.Status().Update(ctx, &app)
}

// Run keeps the Apps.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(&reconciler{mgr.GetClient(), mgr.GetAPIReader()}); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
