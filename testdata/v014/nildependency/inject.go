// Package nildependency uses controller-runtime v0.14, whose manager still injects dependencies.
package nildependency

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type plain struct{ client client.Client }

func (r *plain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.client.Get(ctx, req.NamespacedName, &corev1.Pod{})
}

func Plain(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(&plain{}) // want "without .*client"
}

type injected struct{ plain }

func (r *injected) InjectClient(c client.Client) error {
	r.client = c
	return nil
}

func Injected(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(&injected{})
}
