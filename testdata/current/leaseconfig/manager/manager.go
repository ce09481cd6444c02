// Package manager configures controller-runtime's election.
package manager

import (
	"flag"
	"os"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
)

func NoID(cfg *rest.Config) {
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true}) // want `has no LeaderElectionID`
}

func NoIDBehindFlag(cfg *rest.Config) {
	on := flag.Bool("leader-elect", false, "")
	flag.Parse()
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: *on}) // want `has no LeaderElectionID`
}

func IDSetWithTheElection(cfg *rest.Config) {
	var opts ctrl.Options
	if os.Getenv("HA") != "" {
		opts.LeaderElection = true
		opts.LeaderElectionID = "demo"
	}
	_, _ = ctrl.NewManager(cfg, opts)
}

func IDFromFlag(cfg *rest.Config) {
	id := flag.String("leader-election-id", "", "")
	flag.Parse()
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: *id})
}

func IDFromOption(cfg *rest.Config, options ...func(*ctrl.Options)) {
	opts := ctrl.Options{LeaderElection: true}
	for _, apply := range options {
		apply(&opts)
	}
	_, _ = ctrl.NewManager(cfg, opts)
}

func Off(cfg *rest.Config) {
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElectionResourceLock: "endpoints", RenewDeadline: ptr.To(time.Hour)})
}

func SuppliedLock(cfg *rest.Config, lock *resourcelock.LeaseLock) {
	_, _ = ctrl.NewManager(cfg, ctrl.Options{
		LeaderElection:                      true,
		LeaderElectionResourceLock:          "configmaps",
		LeaderElectionResourceLockInterface: lock,
	})
}

func RemovedLock(cfg *rest.Config) {
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionResourceLock: "configmapsleases"}) // want `lock type "configmapsleases".*removed`
}

func Leases(cfg *rest.Config) {
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionResourceLock: resourcelock.LeasesResourceLock})
}

func LockFromFlag(cfg *rest.Config) {
	lock := flag.String("lock", "endpoints", "")
	flag.Parse()
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionResourceLock: *lock})
}

func RenewPastDefaultLease(cfg *rest.Config) {
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", RenewDeadline: ptr.To(40 * time.Second)}) // want `LeaseDuration \(15s, the default\) must be greater than RenewDeadline \(40s\)`
}

func RetryNearDefaultRenew(cfg *rest.Config) {
	retry := 9 * time.Second
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", RetryPeriod: &retry}) // want `RenewDeadline \(10s, the default\) must be greater than 1.2 times RetryPeriod \(9s\)`
}

func ShortLease(cfg *rest.Config) {
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaseDuration: new(10 * time.Second)}) // want `LeaseDuration \(10s\) must be greater than RenewDeadline \(10s, the default\)`
}

func LongTimings(cfg *rest.Config) {
	lease, renew := time.Minute, 40*time.Second
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaseDuration: &lease, RenewDeadline: &renew})
}

func TimingsChosenTogether(cfg *rest.Config, slow bool) {
	opts := ctrl.Options{LeaderElection: true, LeaderElectionID: "demo"}
	if slow {
		opts.LeaseDuration, opts.RenewDeadline = ptr.To(time.Minute), ptr.To(40*time.Second)
	}
	_, _ = ctrl.NewManager(cfg, opts)
}

func TimingFromFlag(cfg *rest.Config) {
	renew := flag.Duration("renew", time.Minute, "")
	flag.Parse()
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", RenewDeadline: renew})
}

func electsIfNamed(cfg *rest.Config, id string, lease time.Duration) {
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: id != "", LeaderElectionID: id, LeaseDuration: &lease})
}

func OffForWantOfAnID(cfg *rest.Config) { electsIfNamed(cfg, "", 0) }

func NamedWithAShortLease(cfg *rest.Config) {
	electsIfNamed(cfg, "demo", time.Second) // want `LeaseDuration \(1s\) must be greater`
}

func elects(cfg *rest.Config, on bool, id string) {
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: on, LeaderElectionID: id})
}

func CallerComputesTheSwitch(cfg *rest.Config) {
	elects(cfg, os.Getenv("HA") != "", "") // want `has no LeaderElectionID`
}
