// A patch of the program's own type is an apply, which may create the pod.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=create;patch

type whole struct{ text []byte }

func (whole) Type() types.PatchType                { return types.ApplyPatchType }
func (w whole) Data(client.Object) ([]byte, error) { return w.text, nil }

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.GetClient().Patch(context.Background(), &corev1.Pod{}, whole{})
	_ = mgr.Start(context.Background())
}
