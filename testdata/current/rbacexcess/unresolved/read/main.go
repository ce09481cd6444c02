// A read of a kind that is chosen at run time may start an informer for Secrets.
package main

import (
	"context"
	"os"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups="",resources=secrets,verbs=list;watch

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	object := &unstructured.Unstructured{}
	object.SetKind(os.Getenv("KIND"))
	_ = mgr.GetClient().Get(context.Background(), types.NamespacedName{Name: "a"}, object)
	_ = mgr.Start(context.Background())
}
