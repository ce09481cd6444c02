// Package buggy only logs the loss of its lease, and works on.
package buggy

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/kubevet/kubevet/proofs/internal/pod"
)

// Run campaigns in the background, and works once it is elected.
func Run(ctx context.Context) error {
	clientset, err := kubernetes.NewForConfig(ctrl.GetConfigOrDie())
	if err != nil {
		return err
	}
	go leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock: &resourcelock.LeaseLock{
			LeaseMeta:  metav1.ObjectMeta{Namespace: pod.Namespace(), Name: "operator"},
			Client:     clientset.CoordinationV1(),
			LockConfig: resourcelock.ResourceLockConfig{Identity: pod.Name()},
		},
		LeaseDuration: 5 * time.Second,
		RenewDeadline: 4 * time.Second,
		RetryPeriod:   500 * time.Millisecond,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(context.Context) { work(ctx, clientset) },
			OnStoppedLeading: func() {
				// The bug: the work runs on the program's context, which nothing cancels.
				fmt.Println("stopped leading")
			},
		},
	})
	<-ctx.Done()
	return nil
}

// work writes a ConfigMap several times a second.
func work(ctx context.Context, clientset kubernetes.Interface) {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		record := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{GenerateName: "work-"}}
		if _, err := clientset.CoreV1().ConfigMaps(pod.Namespace()).Create(ctx, record, metav1.CreateOptions{}); err != nil {
			fmt.Println(err)
		}
	}, 200*time.Millisecond)
}
