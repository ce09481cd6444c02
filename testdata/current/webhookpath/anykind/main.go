// A kind that is not known may give any path.
package main

import (
	"context"
	"log"
	"os"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"

	"fixtures.example/current/webhookpath/handlers"
)

// +kubebuilder:webhook:path=/validate--v1-pod,failurePolicy=fail,groups="",resources=pods,verbs=create;update

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(schema.FromAPIVersionAndKind("v1", os.Getenv("KIND")))
	_ = ctrl.NewWebhookManagedBy(mgr, object).WithValidator(handlers.Check[*unstructured.Unstructured]{}).Complete()
	log.Fatal(mgr.Start(context.Background()))
}
