// A pod runs as the account that the install passes in, which may be the binary's own.
package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups="",resources=secrets,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=pods,verbs=create

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	pod := &corev1.Pod{Spec: corev1.PodSpec{ServiceAccountName: os.Getenv("ACCOUNT")}}
	_ = mgr.GetClient().Create(context.Background(), pod)
	_ = mgr.Start(context.Background())
}
