// Nothing reads Services.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

/* want "no code in this binary uses services," */ // +kubebuilder:rbac:groups="",resources=configmaps;services,verbs=list;watch

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.GetClient().List(context.Background(), &corev1.ConfigMapList{})
	_ = mgr.Start(context.Background())
}
