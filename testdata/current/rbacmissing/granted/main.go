// The same requests, each with its grant.
package main

import (
	"context"

	"fixtures.example/current/rbacmissing/store"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// +kubebuilder:rbac:groups=apps;batch,resources=deployments;jobs,verbs=list;watch
// +kubebuilder:rbac:groups=apps,resources=deployments/status;*/finalizers,verbs=update
// +kubebuilder:rbac:groups=core,resources=resourcequotas,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=services,verbs=get
// +kubebuilder:rbac:groups="",resources=pods,verbs=delete
// +kubebuilder:rbac:groups="",resources=serviceaccounts,verbs=create
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=*
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

func main() { //kubevet:ignore rbacexcess a wildcard must be seen to grant a request
	ctx := context.Background()
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	c, owner := mgr.GetClient(), &appsv1.Deployment{}
	_ = ctrl.NewControllerManagedBy(mgr).For(owner).
		Owns(&batchv1.Job{}).
		Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil }))
	_ = c.Get(ctx, client.ObjectKey{}, &corev1.ResourceQuota{})
	_ = mgr.GetAPIReader().Get(ctx, client.ObjectKey{}, &corev1.Service{})
	_ = c.Status().Update(ctx, owner)
	_ = store.Remove(ctx, c, &corev1.Pod{})
	_ = store.Make(ctx, c, &corev1.ServiceAccount{})
	_ = store.Save(ctx, c, &corev1.ConfigMap{})
	_ = ctrl.SetControllerReference(owner, &batchv1.Job{}, c.Scheme())
	mgr.GetEventRecorder("").Eventf(owner, nil, "Normal", "Made", "Make", "")
	_ = mgr.Start(ctx)
}
