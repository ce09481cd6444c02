// The manager has client-go's scheme.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.GetClient().Create(context.Background(), &corev1.Secret{})
	_ = mgr.GetClient().Create(context.Background(), &appsv1.Deployment{})
	_ = mgr.GetClient().Create(context.Background(), &appsv1.StatefulSet{})
	_ = mgr.Start(context.Background())
}
