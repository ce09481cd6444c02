// This binary serves some of the markers that it imports.
package main

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/webhookpath/hooks"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	hooks.ForPods(mgr) // want `/validate--v1-secret, which is registered at hooks/hooks.go`
	log.Fatal(mgr.Start(context.Background()))
}
