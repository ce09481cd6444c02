// Package fixed may only list the pods that it counts.
package fixed

import (
	"context"
	"fmt"

	"github.com/kubevet/kubevet/proofs/internal/pod"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",namespace=system,resources=pods,verbs=list

// Run counts the pods of its namespace.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	var pods corev1.PodList
	err = mgr.GetAPIReader().List(ctx, &pods, client.InNamespace(pod.Namespace()))
	fmt.Println(len(pods.Items), "pods")
	return err
}
