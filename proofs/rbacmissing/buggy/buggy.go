// Package buggy may get ConfigMaps, and reads one through a cache.
package buggy

import (
	"context"
	"fmt"

	"github.com/kubevet/kubevet/proofs/internal/pod"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get

// Run reads its settings.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	err = mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		var settings corev1.ConfigMap
		if err := mgr.GetClient().Get(ctx, client.ObjectKey{Namespace: pod.Namespace(), Name: "settings"}, &settings); err != nil {
			return err
		}
		fmt.Println("read the settings")
		return nil
	}))
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}
