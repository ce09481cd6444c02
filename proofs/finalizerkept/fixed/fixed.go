// Package fixed removes its finalizer.
package fixed

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

const finalizer = "example.com/cleanup"

type reconciler struct{ client.Client }

// Reconcile holds a ConfigMap until it has cleaned up after it.
func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var settings corev1.ConfigMap
	if err := r.Get(ctx, request.NamespacedName, &settings); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if settings.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(&settings, finalizer)
		return ctrl.Result{}, r.Update(ctx, &settings)
	}
	controllerutil.RemoveFinalizer(&settings, finalizer)
	if err := r.Update(ctx, &settings); err != nil {
		return ctrl.Result{}, err
	}
	fmt.Println("cleaned up after", request.Name)
	return ctrl.Result{}, nil
}

// Run holds each ConfigMap.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(&reconciler{mgr.GetClient()}); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
