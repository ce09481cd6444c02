// Package refused has the names and callbacks that client-go or the server refuses.
package refused

import (
	"context"
	"time"

	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"
)

func manage(lock, id string) {
	_, _ = ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: lock, LeaderElectionID: id})
}

func Names() {
	manage("leases", "demo.example.com")
	manage("lease", "demo")              // want `lock type "lease" .* does not exist`
	manage("leases", "My_Operator/lock") // want "no valid name for a Lease"
}

func elect(identity string, stopped func()) {
	_, _ = leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock:          &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{Identity: identity}},
		LeaseDuration: 15 * time.Second, RenewDeadline: 10 * time.Second, RetryPeriod: 2 * time.Second,
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: func(context.Context) {}, OnStoppedLeading: stopped},
	})
}

func Electors(pod string) {
	elect(pod, func() {})
	elect(pod, nil)      // want "OnStoppedLeading is nil"
	elect("", func() {}) // want "has no Identity"
}
