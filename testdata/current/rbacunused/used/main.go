// Both resources are used.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups="",resources=configmaps;services,verbs=list;watch;delete

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.GetClient().List(context.Background(), &corev1.ConfigMapList{})
	_ = mgr.GetClient().Delete(context.Background(), &corev1.Service{})
	_ = mgr.Start(context.Background())
}
