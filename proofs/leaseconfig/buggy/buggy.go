// Package buggy campaigns under the same identity in every replica.
package buggy

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run campaigns, and returns when it leads no more.
func Run(ctx context.Context) error {
	clientset, err := kubernetes.NewForConfig(ctrl.GetConfigOrDie())
	if err != nil {
		return err
	}
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock: &resourcelock.LeaseLock{
			LeaseMeta: metav1.ObjectMeta{Namespace: pod.Namespace(), Name: "operator"},
			Client:    clientset.CoordinationV1(),
			// The bug: each replica finds its own identity in the lease.
			LockConfig: resourcelock.ResourceLockConfig{Identity: "operator"},
		},
		LeaseDuration: 10 * time.Minute,
		RenewDeadline: 5 * time.Minute,
		RetryPeriod:   200 * time.Millisecond,
		Callbacks: leaderelection.LeaderCallbacks{
			OnNewLeader:      func(identity string) { fmt.Println("the leader is", identity) },
			OnStartedLeading: func(context.Context) { fmt.Println("working as the leader") },
			OnStoppedLeading: func() { fmt.Println("stopped leading") },
		},
	})
	return nil
}
