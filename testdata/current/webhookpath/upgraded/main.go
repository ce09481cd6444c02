// From v0.20, a builder serves only the handlers that it is given.
package main

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/webhookpath/upgraded/v1"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	v1.AddToScheme(mgr.GetScheme())
	log.Fatal(v1.Serve(mgr), mgr.Start(context.Background())) // want `no handler for it, so call its WithDefaulter`
}
