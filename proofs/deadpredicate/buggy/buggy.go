// Package buggy waits for the generation of a ConfigMap to change.
package buggy

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run prints each state of a ConfigMap that it is woken for.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	err = ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(reconcile.Func(func(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
			var settings corev1.ConfigMap
			err := mgr.GetClient().Get(ctx, request.NamespacedName, &settings)
			fmt.Println("saw", settings.Name, settings.Data["state"])
			return ctrl.Result{}, err
		}))
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}
