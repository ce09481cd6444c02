// Package buggy deletes the Secrets of every namespace that carry a ConfigMap's name.
package buggy

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

type reconciler struct {
	client.Client
	server client.Reader
}

// Reconcile deletes the Secrets that a ConfigMap has left over.
func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var stale corev1.SecretList
	if err := r.server.List(ctx, &stale, client.MatchingLabels{"stale-of": request.Name}); err != nil {
		return ctrl.Result{}, err
	}
	for i := range stale.Items {
		if err := r.Delete(ctx, &stale.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
	}
	fmt.Println("cleaned up after", request.Name)
	return ctrl.Result{}, nil
}

// Run cleans up after each ConfigMap.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(&reconciler{mgr.GetClient(), mgr.GetAPIReader()}); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
