// The token is taken out of the config.
package main

import (
	"context"
	"net/http"

	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups="",resources=secrets,verbs=list;watch

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	header := http.Header{}
	header.Set("Authorization", "Bearer "+mgr.GetConfig().BearerToken)
	_ = mgr.Start(context.Background())
}
