// Before v0.20, a type with the methods of a handler is served with no further call.
package main

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/v015/webhookpath/v1"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	v1.AddToScheme(mgr.GetScheme())
	log.Fatal(v1.Serve(mgr), mgr.Start(context.Background())) // want `no handler for it, so call its WithValidator`
}
