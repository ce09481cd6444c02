// Package asks works only while its elector says that it leads.
package asks

import (
	"context"
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

func Run(ctx context.Context, lock resourcelock.Interface, reconcile func()) (err error) {
	var elector *leaderelection.LeaderElector
	step := func() {
		if elector.IsLeader() {
			reconcile()
		}
	}
	elector, err = leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock: lock, LeaseDuration: time.Minute, RenewDeadline: 30 * time.Second, RetryPeriod: time.Second,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(context.Context) { wait.Until(step, time.Second, ctx.Done()) },
			OnStoppedLeading: func() { log.Print("lease lost") },
		},
	})
	if err != nil {
		return err
	}
	go elector.Run(ctx)
	return nil
}
