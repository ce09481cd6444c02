// A path that is not known may be any.
package main

import (
	"context"
	"log"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"fixtures.example/current/webhookpath/handlers"
)

// +kubebuilder:webhook:path=/validate-pods,failurePolicy=fail,groups="",resources=pods,verbs=create;update

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	mgr.GetWebhookServer().Register(os.Getenv("HOOK"), &webhook.Admission{Handler: handlers.Raw{}})
	log.Fatal(mgr.Start(context.Background()))
}
