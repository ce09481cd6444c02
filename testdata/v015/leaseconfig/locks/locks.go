// Package locks uses client-go v0.27, which has removed two lock types of the four.
package locks

import (
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"
)

func Removed(cfg *rest.Config) {
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionResourceLock: "configmaps"}) // want `lock type "configmaps".*removed`
}

func StillThere(cfg *rest.Config) {
	_, _ = ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionID: "demo", LeaderElectionResourceLock: resourcelock.ConfigMapsLeasesResourceLock})
}

// The options of this version can be completed from a file.
func FromFile(cfg *rest.Config) {
	opts := ctrl.Options{LeaderElection: true}.AndFromOrDie(ctrl.ConfigFile())
	_, _ = ctrl.NewManager(cfg, opts)
}
