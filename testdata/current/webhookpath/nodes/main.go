// This binary serves the others.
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
	hooks.ForNodes(mgr)
	log.Fatal(mgr.Start(context.Background()))
}
