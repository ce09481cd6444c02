// Package locks puts kube-system into each kind of lock.
package locks

import (
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"
	election "sigs.k8s.io/controller-runtime/pkg/leaderelection"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/recorder"
)

func Manager(cfg *rest.Config) (ctrl.Manager, error) {
	return ctrl.NewManager(cfg, ctrl.Options{
		LeaderElection:          true,
		LeaderElectionID:        "demo",
		LeaderElectionNamespace: "kube-system", // want `hard-coded to kube-system`
	})
}

func ManagerInOwnNamespace(cfg *rest.Config) (ctrl.Manager, error) {
	return ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionNamespace: ""})
}

func AssignedLater(cfg *rest.Config, elect bool) (manager.Manager, error) {
	opts := manager.Options{LeaderElection: elect, LeaderElectionID: "demo"}
	opts.LeaderElectionNamespace = metav1.NamespaceSystem // want `hard-coded to kube-system`
	return manager.New(cfg, opts)
}

func ResourceLock(cfg *rest.Config, events recorder.Provider) (resourcelock.Interface, error) {
	return election.NewResourceLock(cfg, events, election.Options{
		LeaderElection:          true,
		LeaderElectionID:        "demo",
		LeaderElectionNamespace: "kube-system", // want `hard-coded to kube-system`
	})
}

func New(cs kubernetes.Interface, holder resourcelock.ResourceLockConfig) (resourcelock.Interface, error) {
	return resourcelock.New("leases", "kube-system", "demo", cs.CoreV1(), cs.CoordinationV1(), holder) // want `hard-coded to kube-system`
}

func NamedLikeTheNamespace(cs kubernetes.Interface, own string, holder resourcelock.ResourceLockConfig) (resourcelock.Interface, error) {
	return resourcelock.New("leases", own, "kube-system", cs.CoreV1(), cs.CoordinationV1(), holder)
}

func WithLabels(cs kubernetes.Interface, holder resourcelock.ResourceLockConfig) (resourcelock.Interface, error) {
	return resourcelock.NewWithLabels("leases", "kube-system", "demo", cs.CoreV1(), cs.CoordinationV1(), holder, nil) // want `hard-coded to kube-system`
}

func FromKubeconfig(cfg *rest.Config, holder resourcelock.ResourceLockConfig) (resourcelock.Interface, error) {
	return resourcelock.NewFromKubeconfig("leases", "kube-system", "demo", holder, cfg, time.Minute) // want `hard-coded to kube-system`
}

func Candidate(cs kubernetes.Interface, id string) error {
	_, _, err := leaderelection.NewCandidate(cs, "kube-system", id, "demo", "1.0.0", "1.0.0", coordinationv1.OldestEmulationVersion) // want `hard-coded to kube-system`
	return err
}

func Literal(cs kubernetes.Interface, config leaderelection.LeaderElectionConfig, id string) (*leaderelection.LeaderElector, error) {
	config.Lock = &resourcelock.LeaseLock{
		LeaseMeta:  metav1.ObjectMeta{Name: "demo", Namespace: "kube-system"}, // want `hard-coded to kube-system`
		Client:     cs.CoordinationV1(),
		LockConfig: resourcelock.ResourceLockConfig{Identity: id},
	}
	return leaderelection.NewLeaderElector(config)
}

func SuppliedLock(cfg *rest.Config, id string) (ctrl.Manager, error) {
	lock := &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{Identity: id}}
	lock.LeaseMeta.Namespace = "kube-system" // want `hard-coded to kube-system`
	return ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionResourceLockInterface: lock})
}

// The manager ignores its namespace option where it is given a lock.
func SuppliedLockElsewhere(cfg *rest.Config, id string) (ctrl.Manager, error) {
	lock := &resourcelock.LeaseLock{
		LeaseMeta:  metav1.ObjectMeta{Name: "demo", Namespace: "demo-system"},
		LockConfig: resourcelock.ResourceLockConfig{Identity: id},
	}
	return ctrl.NewManager(cfg, ctrl.Options{
		LeaderElection:                      true,
		LeaderElectionNamespace:             "kube-system",
		LeaderElectionResourceLockInterface: lock,
	})
}
