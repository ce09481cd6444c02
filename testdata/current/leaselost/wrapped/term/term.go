// Package term hides an elector behind two hooks and a flag.
package term

import (
	"context"
	"log"
	"sync/atomic"
	"time"

	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

type Term struct {
	Begin   func(context.Context)
	End     func()
	leading atomic.Bool
}

func (t *Term) IsLeading() bool { return t.leading.Load() }

func (t *Term) Stand(ctx context.Context, lock resourcelock.Interface) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock: lock, LeaseDuration: time.Minute, RenewDeadline: 30 * time.Second, RetryPeriod: time.Second,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(ctx context.Context) {
				t.leading.Store(true)
				t.Begin(ctx)
			},
			OnStoppedLeading: func() {
				t.leading.Store(false)
				log.Print("lease lost")
				if t.End != nil {
					t.End()
				}
			},
		},
	})
}
