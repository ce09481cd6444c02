// A program that the binary starts has its token.
package main

import (
	"context"
	"os/exec"

	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups="",resources=secrets,verbs=list;watch

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = exec.Command("kubectl", "get", "secrets").Run()
	_ = mgr.Start(context.Background())
}
