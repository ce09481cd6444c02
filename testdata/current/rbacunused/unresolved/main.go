// A kind that is chosen at run time may be Service.
package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups="",resources=configmaps;services,verbs=list;watch;delete

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.GetClient().List(context.Background(), &corev1.ConfigMapList{})
	object := &unstructured.Unstructured{}
	object.SetKind(os.Args[1])
	_ = mgr.GetClient().Delete(context.Background(), object)
	_ = mgr.Start(context.Background())
}
