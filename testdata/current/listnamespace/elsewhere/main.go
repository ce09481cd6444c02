package main

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/listnamespace/elsewhere/controller"
	"fixtures.example/current/tenant/live"
	tenant "fixtures.example/current/tenant/v1"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), live.Options())
	r := &controller.Reconciler{Client: mgr.GetClient()}
	_ = ctrl.NewControllerManagedBy(mgr).For(&tenant.App{}).Complete(r) // want `List of Pod at controller/controller.go:\d+`
	_ = mgr.Start(context.Background())
}
