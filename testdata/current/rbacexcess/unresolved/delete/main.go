// A delete reads nothing, whatever its kind.
package main

import (
	"context"
	"os"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
)

/* want "list, watch on secrets" */ // +kubebuilder:rbac:groups="",resources=secrets,verbs=list;watch

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	object := &unstructured.Unstructured{}
	object.SetKind(os.Getenv("KIND"))
	_ = mgr.GetClient().Delete(context.Background(), object)
	_ = mgr.Start(context.Background())
}
