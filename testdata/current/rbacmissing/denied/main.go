// Each request lacks its grant.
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

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=list;watch
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=delete
// +kubebuilder:rbac:groups="",resources=limitranges,verbs=get
// +kubebuilder:rbac:groups="",resources=services;pods;serviceaccounts;configmaps,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=events,verbs=create;patch

func main() {
	ctx := context.Background()
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	c, owner := mgr.GetClient(), &appsv1.Deployment{}
	_ = ctrl.NewControllerManagedBy(mgr).For(owner).
		Owns(&batchv1.Job{}). // want "list, watch on batch jobs, which Owns"
		Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil }))
	_ = c.Get(ctx, client.ObjectKey{}, &corev1.LimitRange{})                  // want "list, watch on limitranges, which Get through the cache.* GetAPIReader.* DisableFor; otherwise, add"
	_ = mgr.GetAPIReader().Get(ctx, client.ObjectKey{}, &corev1.Service{})    // want "grants get on services"
	_ = c.Status().Update(ctx, owner)                                         // want "update on apps deployments/status"
	_ = store.Remove(ctx, c, &corev1.Pod{})                                   // want "delete on pods, which Delete at store/store.go"
	_ = store.Make(ctx, c, &corev1.ServiceAccount{})                          // want "create on serviceaccounts"
	_ = store.Save(ctx, c, &corev1.ConfigMap{})                               // want "update on configmaps"
	_ = ctrl.SetControllerReference(owner, &batchv1.Job{}, c.Scheme())        // want "update on apps deployments/finalizers"
	mgr.GetEventRecorder("").Eventf(owner, nil, "Normal", "Made", "Make", "") // want "create, patch on events.k8s.io events"
	_ = mgr.Start(ctx)
}
