// A program with no markers has its role from elsewhere.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.GetClient().Delete(context.Background(), &corev1.Pod{})
	_ = mgr.Start(context.Background())
}
