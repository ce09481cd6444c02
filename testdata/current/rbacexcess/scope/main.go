// One ConfigMap in one namespace is all that is read.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

/* want `ClusterRole .* get on configmaps beyond namespace shop, .* by a Role` */ // +kubebuilder:rbac:groups="",resources=configmaps,verbs=get
// +kubebuilder:rbac:groups="",resources=services,verbs=get,namespace=shop

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.GetAPIReader().Get(context.Background(), client.ObjectKey{Namespace: "shop", Name: "prices"}, &corev1.ConfigMap{})
	_ = mgr.GetAPIReader().Get(context.Background(), client.ObjectKey{Namespace: "shop", Name: "till"}, &corev1.Service{})
	_ = mgr.Start(context.Background())
}
