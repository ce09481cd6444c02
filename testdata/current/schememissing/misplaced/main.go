// It is added to a scheme that no client has.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	scheme := runtime.NewScheme()
	_ = corev1.AddToScheme(scheme)
	_ = appsv1.AddToScheme(runtime.NewScheme())
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	_ = mgr.GetClient().Create(context.Background(), &corev1.Secret{})
	_ = mgr.GetClient().Create(context.Background(), &appsv1.Deployment{}) // want "nothing adds k8s.io/api/apps/v1 to the scheme"
	_ = mgr.GetClient().Create(context.Background(), &appsv1.StatefulSet{})
	_ = mgr.Start(context.Background())
}
