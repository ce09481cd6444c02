// A pod runs as the account of one that was read, which may be the binary's own.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",resources=secrets,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=pods,verbs=get;create

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	self := &corev1.Pod{}
	_ = mgr.GetAPIReader().Get(context.Background(), client.ObjectKey{}, self)
	_ = mgr.GetClient().Create(context.Background(), &corev1.Pod{Spec: corev1.PodSpec{ServiceAccountName: self.Spec.ServiceAccountName}})
	_ = mgr.Start(context.Background())
}
