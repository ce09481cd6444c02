// This binary takes only a name from the reconciler's package, whose markers are for the other.
package main

import (
	"context"

	"fixtures.example/current/rbacexcess/shared/vault"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	println(vault.Name)
	_ = mgr.Start(context.Background())
}
