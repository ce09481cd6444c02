// This binary runs the reconciler.
package main

import (
	"context"

	"fixtures.example/current/rbacexcess/shared/vault"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}).Complete(&vault.Reconciler{Client: mgr.GetClient()})
	_ = mgr.Start(context.Background())
}
