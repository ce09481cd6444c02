// A file's settings leave the scheme as it is, and a source that is a literal looks its type up there.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

func main() {
	scheme := runtime.NewScheme()
	_ = corev1.AddToScheme(scheme)
	options := ctrl.Options{Scheme: scheme}
	options, _ = options.AndFrom(ctrl.ConfigFile().AtPath("manager.yaml"))
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).
		Watches(&source.Kind{Type: &corev1.Node{}}, &handler.EnqueueRequestForObject{}).
		Watches(&source.Kind{Type: &appsv1.Deployment{}}, &handler.EnqueueRequestForObject{}). // want "nothing adds k8s.io/api/apps/v1"
		Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil }))
	_ = mgr.Start(context.Background())
}
