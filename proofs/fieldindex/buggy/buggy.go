// Package buggy lists by a field that its cache has no index for.
package buggy

import (
	"context"
	"fmt"

	"github.com/kubevet/kubevet/proofs/internal/pod"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Run counts the Pods of one account.
func Run(ctx context.Context) error {
	mgr, err := pod.NewManager()
	if err != nil {
		return err
	}
	go func() { _ = mgr.Start(ctx) }()
	<-mgr.Elected()
	var pods corev1.PodList
	if err := mgr.GetClient().List(ctx, &pods, client.MatchingFields{"spec.serviceAccountName": "worker"}); err != nil {
		return err
	}
	fmt.Println("pods of the account:", len(pods.Items))
	return nil
}
