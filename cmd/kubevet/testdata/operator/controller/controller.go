package controller

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=list;watch;create

type reconciler struct{ client client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var owner corev1.ConfigMap
	if err := r.client.Get(ctx, req.NamespacedName, &owner); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.client.Delete(ctx, &corev1.Secret{ObjectMeta: owner.ObjectMeta}); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.client.Delete(ctx, &corev1.Service{ObjectMeta: owner.ObjectMeta}); err != nil {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{}
	if err := controllerutil.SetOwnerReference(&owner, job, r.client.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.client.Create(ctx, job)
}

func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Owns(&batchv1.Job{}).Complete(&reconciler{mgr.GetClient()})
}
