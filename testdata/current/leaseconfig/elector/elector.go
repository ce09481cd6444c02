// Package elector configures client-go's election.
package elector

import (
	"context"
	"os"
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

func RemovedLock(cs kubernetes.Interface, holder resourcelock.ResourceLockConfig) (resourcelock.Interface, error) {
	return resourcelock.New("endpoints", "demo", "demo", cs.CoreV1(), cs.CoordinationV1(), holder) // want `lock type "endpoints".*removed`
}

func ConstantIdentity(cs kubernetes.Interface) (resourcelock.Interface, error) {
	return resourcelock.New("leases", "demo", "demo", cs.CoreV1(), cs.CoordinationV1(), resourcelock.ResourceLockConfig{Identity: "demo"}) // want `every replica has the identity "demo"`
}

func ConstantIdentityInLiteral(ctx context.Context, config leaderelection.LeaderElectionConfig) {
	config.Lock = &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{Identity: "leader"}}
	leaderelection.RunOrDie(ctx, config) // want `every replica has the identity "leader"`
}

func IdentityWithSuffix(cs kubernetes.Interface) (resourcelock.Interface, error) {
	host, _ := os.Hostname()
	return resourcelock.New("leases", "demo", "demo", cs.CoreV1(), cs.CoordinationV1(), resourcelock.ResourceLockConfig{Identity: host + "-demo"})
}

func IdentityWithFallback(cs kubernetes.Interface) (resourcelock.Interface, error) {
	id := os.Getenv("POD_NAME")
	if id == "" {
		id = "local"
	}
	return resourcelock.New("leases", "demo", "demo", cs.CoreV1(), cs.CoordinationV1(), resourcelock.ResourceLockConfig{Identity: id})
}

func Swapped(ctx context.Context, lock resourcelock.Interface, callbacks leaderelection.LeaderCallbacks) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{ // want `LeaseDuration \(10s\) must be greater than RenewDeadline \(15s\)`
		Lock:          lock,
		Callbacks:     callbacks,
		LeaseDuration: 10 * time.Second,
		RenewDeadline: 15 * time.Second,
		RetryPeriod:   2 * time.Second,
	})
}

// client-go has no defaults.
func NoRetry(lock resourcelock.Interface, lease, renew time.Duration) (*leaderelection.LeaderElector, error) {
	return leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{Lock: lock, LeaseDuration: lease, RenewDeadline: renew}) // want `RetryPeriod \(0s\) must be greater than zero`
}

func AtTheJitterBound(lock resourcelock.Interface) (*leaderelection.LeaderElector, error) {
	return leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{Lock: lock, LeaseDuration: time.Minute, RenewDeadline: 12 * time.Second, RetryPeriod: 10 * time.Second}) // want `RenewDeadline \(12s\) must be greater than 1.2 times RetryPeriod \(10s\)`
}

func PastTheJitterBound(lock resourcelock.Interface, callbacks leaderelection.LeaderCallbacks) (*leaderelection.LeaderElector, error) {
	return leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{Lock: lock, LeaseDuration: time.Minute, RenewDeadline: 13 * time.Second, RetryPeriod: 10 * time.Second, Callbacks: callbacks})
}

func Computed(lock resourcelock.Interface, callbacks leaderelection.LeaderCallbacks, lease time.Duration) (*leaderelection.LeaderElector, error) {
	return leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{Lock: lock, LeaseDuration: lease, RenewDeadline: lease / 2, RetryPeriod: lease / 8, Callbacks: callbacks})
}

func Observer(ctx context.Context, cs kubernetes.Interface) {
	lock, _ := resourcelock.New("leases", "demo", "demo", cs.CoreV1(), cs.CoordinationV1(), resourcelock.ResourceLockConfig{Identity: "observer"})
	_, _, _ = lock.Get(ctx)
}
