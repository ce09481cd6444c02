// Package fixed reads one Secret from the server.
package fixed

import (
	"context"
	"fmt"
	"runtime"

	"github.com/kubevet/kubevet/proofs/internal/pod"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Run reads a password, and says whether that has cost it more than 16 MiB. It watches Secrets, but only for their metadata.
func Run(ctx context.Context) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics: server.Options{BindAddress: "0"},
		Client:  client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
	})
	if err != nil {
		return err
	}
	watching := make(chan struct{}, 1)
	err = ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}, builder.OnlyMetadata).Complete(signal(watching))
	if err != nil {
		return err
	}
	go func() { _ = mgr.Start(ctx) }()
	<-watching
	before := heap()
	if err := mgr.GetClient().Get(ctx, client.ObjectKey{Namespace: pod.Namespace(), Name: "password"}, &corev1.Secret{}); err != nil {
		return err
	}
	fmt.Println("the heap has grown by 16 MiB:", heap() > before+16<<20)
	return nil
}

func signal(watching chan<- struct{}) reconcile.Func {
	return func(context.Context, ctrl.Request) (ctrl.Result, error) {
		select {
		case watching <- struct{}{}:
		default:
		}
		return ctrl.Result{}, nil
	}
}

func heap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
