package locks

import (
	"context"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

func WhoLeadsTheScheduler(ctx context.Context, cs kubernetes.Interface) (string, error) {
	lock, err := resourcelock.New("leases", "kube-system", "kube-scheduler", cs.CoreV1(), cs.CoordinationV1(), resourcelock.ResourceLockConfig{})
	if err != nil {
		return "", err
	}
	record, _, err := lock.Get(ctx)
	if err != nil {
		return "", err
	}
	return record.HolderIdentity, nil
}

func LooksAndCampaigns(ctx context.Context, cs kubernetes.Interface, holder resourcelock.ResourceLockConfig, config leaderelection.LeaderElectionConfig) {
	config.Lock, _ = resourcelock.New("leases", "kube-system", "demo", cs.CoreV1(), cs.CoordinationV1(), holder) // want `hard-coded to kube-system`
	_, _, _ = config.Lock.Get(ctx)
	leaderelection.RunOrDie(ctx, config)
}
